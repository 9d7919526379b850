-- gate, the C API in Lua.
local gate = require "gate"

local SOURCE = os.getenv("GATE_SOURCE")
local results, failures = 0, 0

local function is(got, expected, name)
    local passed = got == expected and math.type(got or "") == math.type(expected or "")
    results = results + 1
    print(("%s %d - %s"):format(passed and "ok" or "not ok", results, name))
    if not passed then
        failures = failures + 1
        print(("#      got: %s\n# expected: %s"):format(got, expected))
    end
end

local function raises(part, name, ...)
    local returned, message = pcall(...)
    is(not returned and message:find(part, 1, true) and part or message, part, name)
end

local function new_circuit()
    local m = gate.module_new("test", nil)
    local i64 = gate.type_int(m, 64)
    return m, i64, gate.circuit_new(m, "f", gate.type_function(m, i64, {i64, i64}))
end

local function sample(name, callback)
    local jit = gate.jit_new()
    gate.jit_define_callback(jit, "callback", callback or math.abs)
    gate.jit_add(jit, gate.module_parse_file(SOURCE .. "/t/bindings/sample.gate", nil, 0), nil)
    return gate.jit_function(jit, name)
end

do
    local listed, bound = {"buffer"}, {}
    for line in io.lines(SOURCE .. "/libgate/libgate.map") do
        listed[#listed + 1] = line:match("gate_([%w_]+);")
    end
    for name, item in pairs(gate) do
        bound[#bound + 1] = type(item) == "function" and name:gsub("_$", "") or nil
    end
    table.sort(listed)
    table.sort(bound)
    is(table.concat(bound, " "), table.concat(listed, " "),
        "the functions are those of the version script, and buffer")
    is(gate.OP_ADD, 40, "constants")
end

do
    local m, i64, c = new_circuit()
    is(gate.type_size(m, gate.type_struct(m, {gate.type_int(m, 8), i64})), 16, "tables are lists")
    local function bits(value)
        return gate.constant_low_bits(m, gate.constant_int(m, i64, value))
    end
    for _, value in ipairs {(1 << 53) + 1, math.maxinteger, math.mininteger, -1} do
        is(bits(value), value, value .. " is exact")
    end
    is(bits("18446744073709551615"), -1, "so is a string of digits")
    raises("does not fit in 64 bits", "one past 64 bits", bits, "18446744073709551616")
    raises("expected an integer", "a fraction", bits, 1.5)
    is(gate.literal_bytes(m, gate.literal_string(m, "a\0\xff")), "a\0\xff", "bytes")
    is(gate.module_find_symbol(m, "nothing"), nil, "NULL without an error is nil")

    local real = gate.float(c, gate.type_f64(m), 1)
    raises("f: add: operand 2 is f64, expected i64", "libgate's message",
        gate.add, c, gate.arg(c, 0), real)
    raises("expected gate_ref, got gate_type", "another type of handle", gate.neg, c, i64)
    raises("expected gate_type, got number", "in a list", gate.type_struct, m, {i64, 1})
    raises("expected gate_module, got userdata", "other userdata", gate.type_int, io.stdout, 8)
    raises("vax", "a constructor raises", gate.module_new, "m", "vax")
    gate.return_(c, gate.arg(c, 0))
    is(gate.object_bytes(gate.compile(m, nil)):sub(1, 4), "\x7fELF", "the module goes on")

    is(i64 == gate.type_int(m, 64) and i64 ~= gate.type_int(m, 32), true, "handles compare by value")
    is(({[i64] = "found"})[gate.type_int(m, 64)], "found", "and are keys by value")
    m = nil
    collectgarbage()
    is(gate.module_name(gate.circuit_module(c)), "test", "a circuit keeps its module alive")
    gate.module_free(gate.circuit_module(c))
    raises("has been freed", "unless that is freed by name", gate.arg, c, 0)

    local late
    setmetatable({gate.module_new("late", nil)}, {__gc = function(holder) late = holder[1] end})
    collectgarbage()
    raises("expected gate_module", "a handle that comes back from the dead", gate.module_name, late)
end

do
    local divide = sample("divide")
    collectgarbage()
    is(divide(-7, 2), -3, "a function outlives its JIT and its module")
    raises("division by zero", "a trap raises", divide, 1, 0)
    is(divide(6, 3), 2, "and does no harm")
    raises("expected 2 arguments, got 1", "too few arguments", divide, 1)
    is(sample("same")((1 << 53) + 1), (1 << 53) + 1, "64 bits are exact in a call")
    is(sample("double")(math.maxinteger), "18446744073709551614", "wider results are digits")
    is(sample("half")(3), 1.5, "floats")
    is(sample("is_negative")(-1), true, "booleans")
    local to = gate.buffer("xy")
    is(sample("copy_byte")(to, "A"), 65, "strings are pointers")
    raises("argument 1: it is read-only", "but not to write to", sample("copy_byte"), "hello", "A")
    is(("hello"):byte(1), 104, "and the shared string is as it was")
    is(tostring(to), "Ay", "and buffers are written")
end

do
    is(sample("call_back", function(x) return x * 2 end)(20), 41, "a function is an import")
    local thrown = {}
    is(select(2, pcall(sample("call_back", function() error(thrown) end), 0)), thrown,
        "its error passes through")
    raises("expected an integer", "its result is checked", sample("call_back", function() end), 0)
    raises("yield", "it cannot yield", coroutine.wrap(function()
        return sample("call_back", coroutine.yield)(0)
    end))
    local nested
    nested = sample("call_back", function(x) return x > 0 and nested(x - 1) or 0 end)
    is(nested(5), 6, "it may call compiled code again")

    local watched = setmetatable({}, {__mode = "v"})
    local kept = coroutine.wrap(function()
        local offset = 1
        local function callback(x) return x + offset end
        watched[1] = callback
        return sample("call_back", callback)
    end)()
    collectgarbage()
    is(kept(1), 3, "it outlives the coroutine that gave it")
    kept = nil
    collectgarbage()
    collectgarbage()
    is(watched[1], nil, "and goes with the last function that can call it")
end

print("1.." .. results)
os.exit(failures == 0, true)
