"""Under the defaults, a mistake is an exception at the user's line, and the process lives on."""

import array
import ctypes
import math
import signal
import threading
import traceback

import gate
import tap
from gate import Address, ConstPointer, Pointer, f32, f64, i8, i64, u8, u64
from oracle import agrees, prints


def test_pointers():
    @gate.jit
    def get(p: ConstPointer[i64], moved: i64, index: i64) -> i64:
        return pick(p + moved, index) if moved else pick(p, index)

    @gate.jit
    def pick(p: ConstPointer[i64], index: i64) -> i64:
        return p[index]

    items = memoryview(array.array("q", [111, 1, 2, 3, 222]))[1:4]
    tap.equal([get(items, *pair) for pair in [(0, 2), (0, -1), (0, -3), (2, -1), (3, -3), (-1, 1)]],
              [3, 3, 1, 2, 1, 1],
              "a negative index counts from the end, or back from a moved pointer")
    for pair in [(0, 3), (0, -4), (1, 2), (1, -2), (0, 2**61), (0, -(2**63)), (2**61, 0)]:
        tap.raises(IndexError, "out of bounds", f"{pair} is outside", get, items, *pair)
    for wrong in (None, 3, 2.5, "text"):
        tap.raises(TypeError, "argument 1: expected a buffer", f"{wrong!r} is no buffer", pick,
                   wrong, 0)

    @gate.jit
    def fill(out: Pointer[i64], count: i64) -> None:
        with gate.for_(count) as i:
            out[i] = 7

    @gate.jit
    def fill_bytes(out: Pointer[i64], count: i64) -> None:
        for i in range(8 * count):
            Pointer[u8](out)[i] = 7 * (i % 8 == 0)

    for function in (fill, fill_bytes, gate.Module(fill).compile(engine="interp")["fill"]):
        memory = array.array("q", [0] * 4)
        tap.raises(IndexError, "buffer of", f"{function} stops", function, memoryview(memory)[:2],
                   4)
        tap.equal(memory.tolist(), [7, 7, 0, 0], "after what was in range")

    @gate.jit
    def deface(text: ConstPointer[u8]) -> None:
        Pointer[u8](text)[0] = 0

    tap.raises(TypeError, "read-only", "no conversion makes bytes writable", deface, b"text")
    tap.raises(ValueError, "read-only", "and no inferred type", gate.jit(lambda b: b.fill(0)),
               b"text")

    @gate.jit
    def before(p: Address[i64]) -> i64:
        return p[-1] if p else -1

    tap.equal([before(memory.buffer_info()[0] + 8), before(None)], [7, -1],
              "a raw address has a type")
    unchecked = gate.jit(checks=False)(pick.python)
    tap.equal([unchecked(items, 3), unchecked(items, -1)], [222, 3],
              "one option removes the checks")


def test_numbers():
    for kind, value in [(i8, -100), (u8, 200), (i64, -1000), (i64, 1000), (u64, 2**63)]:
        @gate.jit
        def shifts(x: kind, count: kind):
            return x << count, x >> count

        counts = [kind.bits, kind.bits + 6, *[-1] * kind.signed]
        tap.equal({shifts(value, count) for count in counts}, {(0, -(value < 0))},
                  f"{kind.__name__}: a shift by the width or more leaves nothing")
    for kind, low, high in [(i8, -128.9, 127.9), (u8, -0.9, 255.9),
                            (i64, -(2.0**63), 2.0**63 - 1024)]:
        @gate.jit
        def whole(x: f64) -> kind:
            return kind(x)

        tap.equal([whole(low), whole(high)], [int(low), int(high)],
                  f"floats fit in {kind.__name__}")
        for x in (math.nextafter(math.floor(low), -math.inf), kind.highest + 1.0, math.inf):
            tap.raises(OverflowError, "cannot convert", f"but not {x}", whole, x)
        tap.raises(ValueError, "cannot convert nan", "or NaN", whole, math.nan)
    for function in (lambda x: x + x, lambda x: x * 2, lambda x: -x - x - 1, lambda x: x << 1,
                     lambda x: x**2, lambda x: 2 ** (x % 100 + 60), lambda x: abs(-x - x),
                     lambda x: (-x - x) // -1):
        tap.raises(OverflowError, "does not fit", "Python's integers never wrap",
                   gate.jit(function), 2**62)
    agrees(lambda a, b: (a // b, a % b), (7, 0), (7.0, 0.0), (-7, 2), (-7.5, 2))

    @gate.jit
    def narrow(x: i64) -> u8:
        return x

    tap.raises(OverflowError, "256 does not fit in u8", "nor does a result", narrow, 256)


def test_declarations():
    tap.raises(TypeError, "no signature", "a signature string is refused", gate.jit, "f8(f8)")
    tap.raises(TypeError, "no option 'nopython'", "and so is an option of Numba's",
               lambda: gate.jit(nopython=True))

    def declare(name, kind):
        def function(x: kind) -> kind: ...
        function.__name__ = name
        return gate.extern(function)

    for name, kind in [("exp", f32), ("sinf", f64), ("pow", f64), ("sqrt", i64)]:
        tap.raises(TypeError, "has the signature", f"{name} of {kind.__name__}", declare, name,
                   kind)
    expf = declare("expf", f32)

    @gate.jit
    def exp(x: f32) -> f64:
        return expf(x) + math.exp(x)

    tap.ok(math.isclose(exp(1), 2 * math.e, rel_tol=1e-7),
           "a function may have the name of one in C")


def test_recursion():
    @gate.jit
    def half(n):
        return n - half(n - 1) if n else 0

    def overflow(where):
        tap.raises(RecursionError, "depth", f"recursion ends {where}", half, 10**9)
        tap.equal(half(100), 50, "and later calls work")

    overflow("on the fast engine")
    half.optimize()
    overflow("on LLVM")
    threading.stack_size(256 << 10)
    thread = threading.Thread(target=overflow, args=["on a small stack"])
    thread.start()
    thread.join()
    threading.stack_size(0)


def test_signals():
    @gate.extern
    def usleep(microseconds: gate.u32) -> gate.i32: ...

    def counted(n):
        x = u64(1)
        for _ in range(n):
            x = x * x + 1
        return x

    def endless(n):
        while n:
            pass

    def in_blocks(n: i64) -> None:
        with gate.while_(lambda: n > 0):
            pass

    def recursive(n):
        return 1 if n < 2**60 - 99 else compiled(n - 1) ^ compiled(n - 2)

    def parallel(n):
        for i in gate.prange(2):
            while i == 1:
                pass

    def sleeping(n):
        for _ in range(n):
            usleep(500_000)

    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for function in (counted, endless, in_blocks, recursive, parallel, sleeping):
        for engine in ("fast", "llvm"):
            compiled = gate.jit(engine=engine)(function)
            if function is not parallel:
                compiled(0)
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.5 if function is parallel else 0.01)
                compiled(2**60)
                is_stopped = False
            except KeyboardInterrupt:
                is_stopped = True
            tap.ok(is_stopped, f"Ctrl-C stops a function that is {function.__name__}, on {engine}")


def test_tracebacks():
    def helper(items, i):
        if i > 0:
            return items[i]  # the fault
        return 0

    @gate.host
    def check(x: i64) -> None:
        raise KeyError(x)  # the host's

    @gate.jit
    def total(items, asks):
        result = 0
        if asks:
            check(1)  # the question
        for i in range(len(items) + 1):
            result += helper(items, i)  # the call
        return result

    for asks, kind, expected in [(False, IndexError, [("total", "call"), ("helper", "fault")]),
                                 (True, KeyError, [("total", "question"), ("check", "host's")])]:
        error = tap.raises(kind, "", kind.__name__, total, b"abc", asks)
        frames = traceback.extract_tb(error.__traceback__)
        tap.equal([(frame.name, frame.line.split()[-1]) for frame in frames if "#" in frame.line],
                  expected, "has the user's lines in its traceback")


def test_function_pointers():
    @gate.jit
    def ratio(count: gate.i32, numbers: Address[f64], data: Address) -> f64:
        return numbers[0] + 6 // count

    numbers = (ctypes.c_double * 1)(0.5)
    tap.equal(ratio.ctypes(2, numbers, None), 3.5, "C can call a function")
    prints("import gate, sys\nsys.unraisablehook = lambda error: print(error.exc_value)\n"
           "@gate.jit\ndef f(n: int) -> float:\n    return 1 // n\nprint(f.ctypes(0))\n",
           "f: trap 1: division by zero\nnan\n", "and gets NaN if that raises")

    @gate.jit
    def first(p: ConstPointer[f64]) -> f64:
        return p[0]

    tap.raises(TypeError, "gate.Address", "but has no bounds to give", lambda: first.ctypes)


test_pointers()
test_numbers()
test_declarations()
test_recursion()
test_signals()
test_tracebacks()
test_function_pointers()
tap.done()
