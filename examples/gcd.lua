-- Builds Euclid's algorithm as a circuit, compiles it and calls it.
local gate = require "gate"

local m = gate.module_new("demo", nil)
local i64 = gate.type_int(m, 64)
local c = gate.circuit_new(m, "gcd", gate.type_function(m, i64, {i64, i64}))

local a = gate.var_new(c, "a", gate.arg(c, 0))
local b = gate.var_new(c, "b", gate.arg(c, 1))
local test = gate.label_new(c, "test")
local step = gate.label_new(c, "step")
local done = gate.label_new(c, "done")
gate.jump(c, test)

gate.bind(c, test)
gate.branch(c, gate.eq(c, gate.get(c, b), gate.int(c, i64, 0)), done, step)

gate.bind(c, step)
local rest = gate.urem(c, gate.get(c, a), gate.get(c, b))
gate.set(c, a, gate.get(c, b))
gate.set(c, b, rest)
gate.jump(c, test)

gate.bind(c, done)
gate.return_(c, gate.get(c, a))

local jit = gate.jit_new()
gate.jit_add(jit, m, nil)
local gcd = gate.jit_function(jit, "gcd")
print(gcd(1071, 462))
