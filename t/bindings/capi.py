"""gate.capi, the C API in Python."""

import array
import gc
import inspect
import itertools
import os
import random
import re
import sys
import threading
import weakref

import tap
from gate import Error, Trap, capi

SAMPLE = tap.SOURCE / "t/bindings/sample.gate"
FUNCTIONS = {name: item for name, item in vars(capi).items() if inspect.isbuiltin(item)}


def new_circuit():
    m = capi.module_new("test", None)
    i64 = capi.type_int(m, 64)
    return m, i64, capi.circuit_new(m, "f", capi.type_function(m, i64, [i64, i64]))


def sample(callback=abs, engine=capi.ENGINE_LLVM):
    jit, options = capi.jit_new(), capi.options_new()
    capi.options_set_engine(options, engine)
    capi.options_set_level(options, 0)
    capi.jit_define_callback(jit, "callback", callback)
    capi.jit_add(jit, capi.module_parse_file(SAMPLE, None, 0), options)
    return jit


def test_whole_api():
    listed = re.findall(r"gate_(\w+);", (tap.SOURCE / "libgate/libgate.map").read_text())
    bound = {name.removesuffix("_") for name in FUNCTIONS}
    tap.equal(bound ^ set(listed), set(), "the functions are those of the version script")
    frozen = dict(map(str.split, (tap.SOURCE / "t/abi/enumerators").read_text().splitlines()))
    expected = {name[5:]: int(value) for name, value in frozen.items()
                if not name.startswith(("GATE_FRAME_", "GATE_LINK_"))}
    tap.equal({name: getattr(capi, name, None) for name in expected}, expected, "so are constants")
    tap.equal([name for name, item in FUNCTIONS.items() if not item.__doc__], [], "docstrings")
    tap.equal(str(inspect.signature(capi.type_struct)), "(m, items, /)", "signatures")


def test_conversions():
    m, i64, _ = new_circuit()
    i8 = capi.type_int(m, 8)
    for items in ([i8, i64], (i8, i64), iter([i8, i64])):
        tap.equal(capi.type_size(m, capi.type_struct(m, items)), 16, f"{type(items)} is an array")
    tap.equal(capi.type_count(m, capi.type_struct(m, [])), 0, "so is an empty list")
    for value in (2**53 + 1, 2**63 - 1, -(2**63), 2**64 - 1):
        tap.equal(capi.constant_low_bits(m, capi.constant_int(m, i64, value)), value % 2**64,
                  f"{value} is exact")
    for value in (2**64, -(2**63) - 1, 10**5000):
        tap.raises(OverflowError, "argument 3", "an integer past 64 bits is refused",
                   capi.constant_int, m, i64, value)
    tap.raises(OverflowError, "unsigned", "so is a negative width", capi.type_int, m, -1)
    tap.raises(TypeError, "expected an integer, got float", "and a float", capi.type_int, m, 8.0)
    tap.equal(capi.literal_bytes(m, capi.literal_string(m, b"a\0\xff")), b"a\0\xff", "bytes")
    tap.equal(capi.module_name(capi.module_new("回路", None)), "回路", "names in any script")
    tap.raises(TypeError, "zero byte", "a name is not cut short", capi.module_new, "a\0b", None)
    tap.equal(capi.module_find_symbol(m, "nothing"), None, "NULL without an error is None")


def test_errors():
    m, i64, c = new_circuit()
    real = capi.float(c, capi.type_f64(m), 1)
    error = tap.raises(Error, "f: add: operand 2 is f64, expected i64", "libgate's message",
                       capi.add, c, capi.arg(c, 0), real)
    tap.equal(error.code, capi.ERROR_TYPE, "and its code")
    capi.return_(c, capi.arg(c, 0))
    tap.ok(capi.object_bytes(capi.compile(m, None)).startswith(b"\x7fELF"), "the module goes on")
    tap.raises(Error, "vax", "a constructor raises", capi.module_new, "m", "vax")
    tap.raises(Error, "bad:1:1", "so does the parser", capi.module_parse, "bad", "?", None, 0)
    tap.raises(Error, "nothing", "and a JIT", capi.jit_function, capi.jit_new(), "nothing")
    tap.raises(Error, "9", "and options", capi.options_set_level, capi.options_new(), 9)
    tap.raises(TypeError, "argument 2: expected gate_ref, got gate_type",
               "a handle of another type",
               capi.neg, c, i64)
    tap.raises(TypeError, "expected gate_type, got int", "in a list", capi.type_struct, m, [i64, 1])
    tap.raises(TypeError, "expected gate_module", "None as an owner", capi.type_int, None, 8)
    tap.raises(Error, "", "a foreign handle", capi.type_size, new_circuit()[0], i64)


def test_handles():
    m, i64, c = new_circuit()
    tap.ok(i64 == capi.type_int(m, 64) != capi.type_int(m, 32), "handles compare by value")
    tap.equal({i64: "found"}.get(capi.type_int(m, 64)), "found", "and hash by value")
    tap.ok(i64 != new_circuit()[1] and i64 != 0, "those of two modules differ")
    tap.equal({capi.circuit_module(c), m}, {m}, "an owner equals itself, however it was reached")
    del m
    gc.collect()
    tap.equal(capi.module_name(capi.circuit_module(c)), "test", "a circuit keeps its module alive")
    m = capi.circuit_module(c)
    capi.module_free(m)
    tap.raises(Error, "has been freed", "a circuit of a freed module refuses", capi.arg, c, 0)
    tap.raises(Error, "has been freed", "so does a second free", capi.module_free, m)


def test_any_order():
    class Callback:
        def __call__(self, x):
            return x

    answers = set()
    for order in itertools.permutations(range(4)):
        callback = Callback()
        watched = weakref.ref(callback)
        owners = [capi.module_parse_file(SAMPLE, None, 0), capi.jit_new(), capi.options_new()]
        capi.options_set_engine(owners[2], capi.ENGINE_INTERP)
        capi.jit_define_callback(owners[1], "callback", callback)
        capi.jit_add(owners[1], owners[0], owners[2])
        owners.append(capi.jit_function(owners[1], "call_back"))
        del callback
        for index in order:
            owners[index] = None
            answers.add(owners[3](6) if owners[3] else 7)
        answers.add(watched())
    tap.equal(answers, {7, None}, "owners go in any order, and the last lets go of the callback")


def test_functions(engine):
    jit = sample(engine=engine)
    names = ["same", "double", "divide", "half", "is_negative", "copy_byte"]
    same, double, divide, half, is_negative, copy_byte = [capi.jit_function(jit, n) for n in names]
    del jit
    gc.collect()
    on = capi.engine_name(engine)
    tap.equal(divide(-7, 2), -3, f"{on}: a callable still runs once its JIT is collected")
    edges = [2**53 + 1, 2**63 - 1, -(2**63)]
    tap.equal([same(value) for value in edges], edges, f"{on}: 64 bits are exact")
    tap.equal(double(-(2**100) - 1), -(2**101) - 2, f"{on}: and 128")
    tap.equal((half(3), is_negative(-1), is_negative(1)), (1.5, True, False), f"{on}: f32 and i1")
    trap = tap.raises(Trap, "division by zero", f"{on}: a trap raises", divide, 1, 0)
    tap.equal((trap.code, divide(6, 3)), (capi.TRAP_DIVIDE_BY_ZERO, 2), f"{on}: and does no harm")
    tap.raises(TypeError, "expected 2 arguments, got 1", f"{on}: too few", divide, 1)
    tap.raises(OverflowError, "32 bits", f"{on}: too large", divide, 2**32, 1)
    to = array.array("B", [0, 0])
    tap.equal((copy_byte(to, b"A"), to.tobytes()), (65, b"A\0"), f"{on}: buffers are pointers")
    word = "hello".encode()
    for constant in (word, memoryview(word)):
        tap.raises(TypeError, "argument 1: it is read-only", f"{on}: but only some to write to",
                   copy_byte, constant, b"A")
    tap.equal(word.decode(), "hello", f"{on}: and the others stay as they were")
    tap.equal(capi.function_call(same, [258]), bytes([2, 1, 0, 0, 0, 0, 0, 0]), f"{on}: bare words")


def test_read_only_addresses():
    jit = capi.jit_new()
    text = "export func @same(ptr %p) -> ptr {\n return %p\n}\n"
    capi.jit_add(jit, capi.module_parse("text", text, None, 0), None)
    numbers = array.array("B", range(100))
    tap.equal(capi.jit_function(jit, "same")(memoryview(numbers).toreadonly()[3:]),
              numbers.buffer_info()[0] + 3, "an address into a read-only buffer outlasts the call")


def test_callbacks():
    def call_back(callback):
        return capi.jit_function(sample(callback), "call_back")

    tap.equal(call_back(lambda x: x * 2)(20), 41, "a Python function is an import")
    tap.raises(ZeroDivisionError, "", "its exception passes through", call_back(lambda x: 1 // x),
               0)
    tap.raises(TypeError, "got str", "its result is checked", call_back(str), 0)
    nested = call_back(lambda x: nested(x - 1) if x else 0)
    tap.equal(nested(5), 6, "it may call compiled code again")
    freeing = call_back(lambda x: capi.function_free(freeing) or x)
    tap.equal(freeing(1), 2, "or free the function that is running")

    options = capi.options_new()
    m = capi.module_parse_file(SAMPLE, None, 0)
    capi.options_set_progress(options, lambda done, total: False)
    error = tap.raises(Error, "", "a progress callback cancels", capi.compile, m, options)
    tap.equal(error.code, capi.ERROR_CANCELLED, "with that code")
    capi.options_set_progress(options, lambda done, total: {}["key"])
    tap.raises(KeyError, "key", "or raises", capi.compile, m, options)
    capi.options_set_progress(options, None)
    phases = {}
    capi.options_set_timing(options, phases.__setitem__)
    capi.compile(m, options)
    tap.ok(phases and all(seconds >= 0 for seconds in phases.values()), "phases are timed", phases)
    texts = {}
    capi.options_set_print_after(options, "lower", texts.__setitem__)
    capi.compile(m, options)
    tap.contains(texts["lower"], "func @", "a pass's result is shown")


def test_threads():
    """With Python's own switching put off, another thread runs only if the GIL is given up."""
    m = capi.module_parse_file(SAMPLE, None, 0)
    go, refusals = threading.Event(), []

    def intrude():
        go.wait()
        try:
            capi.type_int(m, 8)
        except Error as error:
            refusals.append(str(error))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    thread = threading.Thread(target=intrude)
    thread.start()
    go.set()
    for _ in range(200):
        if thread.is_alive():
            capi.compile(m, None)
    thread.join()
    sys.setswitchinterval(interval)
    tap.contains("".join(refusals), "in use by another thread",
                 "compiling releases the GIL, and keeps other threads from its module")


def test_misuse():
    """Calls every function with values of any type. Each call returns or raises."""
    os.chdir(tap.directory())
    choose = random.Random(1)
    # These would run what was built from nonsense, or write outside the directory.
    names = sorted(FUNCTIONS.keys() - {"function_call", "jit_add", "jit_set_perf"})
    counts = {name: len(inspect.signature(FUNCTIONS[name]).parameters) for name in names}
    returned = 0
    for _ in range(20):
        m, i64, c = new_circuit()
        owners = [m, c, capi.options_new(), capi.jit_new()]
        pool = [None, 0, 1, 2, -1, 2**40, 0.5, "f", b"", [], [i64], abs, i64, capi.arg(c, 0)]
        for name in choose.choices(names, k=3000):
            arguments = [choose.choice(owners), *choose.choices(pool, k=9)][:counts[name]]
            try:
                if not name.endswith("_free") or choose.random() < 0.1:
                    result = FUNCTIONS[name](*arguments)
                    returned += 1
                    pool += [result] if isinstance(result, capi.Handle) else []
            except (Error, TypeError, OverflowError):
                pass
    tap.ok(returned > 1000, "60,000 careless calls do no harm", returned)


test_whole_api()
test_conversions()
test_errors()
test_handles()
test_any_order()
for each in (capi.ENGINE_LLVM, capi.ENGINE_INTERP, capi.ENGINE_FAST):
    test_functions(each)
test_read_only_addresses()
test_callbacks()
test_threads()
test_misuse()
tap.done()
