"""The typed layer, `import gate`. Expected values are Python's own."""

import array
import doctest
import gc
import inspect
import itertools
import math
import operator
import threading
import time
from xml.etree import ElementTree

import gate
import tap
from gate import ConstPointer, Pointer, Var, boolean, f32, f64, i8, i32, i64, i128, u8, u32, u64

quick = gate.jit(level=0)


def binary(operation, kind, result=None):
    def function(a: kind, b: kind) -> result or kind:
        return operation(a, b)

    return quick(function)


def agrees(got, expected, cases, name):
    faults = [(case, got(*case), expected(*case)) for case in cases
              if repr(got(*case)) != repr(expected(*case))]
    tap.equal(faults, [], name)


def test_integers(kind):
    lowest = -(2 ** (kind.bits - 1)) if kind.signed else 0
    highest = lowest + 2**kind.bits - 1
    values = [n for n in (lowest, -7, -1, 0, 1, 2, 7, highest) if n >= lowest]
    pairs = list(itertools.product(values, values))
    divisions = [(a, b) for a, b in pairs if b and a // b <= highest]
    shifts = [(a, b) for a, b in pairs if 0 <= b < kind.bits]
    for names, cases in [("add sub mul and_ or_ xor", pairs), ("floordiv mod", divisions),
                         ("lshift rshift", shifts)]:
        for operation in map(vars(operator).get, names.split()):
            agrees(binary(operation, kind),
                   lambda a, b: (operation(a, b) - lowest) % 2**kind.bits + lowest,
                   cases, f"{kind.__name__} {operation.__name__}")
    for operation in map(vars(operator).get, "lt le gt ge eq ne".split()):
        agrees(binary(operation, kind, boolean), operation, pairs,
               f"{kind.__name__} {operation.__name__}")
    agrees(binary(gate.minimum, kind), min, pairs, f"{kind.__name__} minimum")
    tap.raises(OverflowError, "does not fit", f"{kind.__name__} takes only its own range",
               binary(operator.add, kind), highest + 1, 0)


def test_floats():
    values = [-2.5, -0.0, 0.1, 3.0, math.inf, math.nan]
    pairs = list(itertools.product(values, values))
    for operation in map(vars(operator).get, "add sub mul truediv".split()):
        agrees(binary(operation, f64), operation, [(a, b) for a, b in pairs if b],
               f"f64 {operation.__name__}")
    for operation in map(vars(operator).get, "lt le gt ge eq ne".split()):
        agrees(binary(operation, f64, boolean), operation, pairs, f"f64 {operation.__name__}")


def test_constants_and_conversions():
    for kind, expression in [
        (i64, lambda a, b: (100 - a) * 3 + 50 // b - 50 % b + (1 << b) + (-64 >> b) + (6 & ~a)),
        (i64, lambda a, b: abs(-a) + a**5 + (+b) ** 0),
        (f64, lambda a, b: 1 / a - (2 - b) * -a + abs(b) + a**2),
    ]:
        agrees(binary(expression, kind), expression, [(7.0, 3.0) if kind is f64 else (7, 3)],
               f"{kind.__name__}: constants on either side, and unary operators")
    for source, target, value, expected in [
        (i8, i64, -1, -1), (u8, i64, 255, 255), (i32, u8, 0x1F0, 240), (i32, i8, 0x1F0, -16),
        (u64, f64, 2**64 - 1, 2.0**64), (f64, i32, -2.7, -2), (f64, u8, 255.9, 255),
        (f64, f32, 0.1, array.array("f", [0.1])[0]), (i64, boolean, 2, True),
        (boolean, i8, True, 1),
    ]:
        tap.equal(binary(lambda a, _: target(a), source, target)(value, value), expected,
                  f"{target.__name__}({source.__name__} {value})")


def test_control():
    @gate.jit
    def grade(x: i64) -> i64:
        result = Var(i64(0))
        with gate.if_(x < 0):
            gate.return_(-1)
        with gate.elif_(lambda: 100 // (x + 1) > 9):
            result.value = 1
            with gate.if_(x == 5):
                result.value = 5
        with gate.elif_(lambda: x < 50):
            result.value = 2
        with gate.else_():
            result.value = 3
        return result.value

    tap.equal([grade(x) for x in (-1, 0, 5, 20, 99)], [-1, 1, 5, 2, 3], "if_, elif_ and else_")

    @gate.jit
    def sign(x: f64) -> i32:
        with gate.if_(x < 0):
            gate.return_(-1)
        with gate.else_():
            gate.return_(1)

    tap.equal((sign(-2), sign(2)), (-1, 1), "every arm may return")

    @gate.jit
    def count_primes(limit: u32) -> i64:
        count = Var(i64(0))
        with gate.for_(2, limit) as n:
            divisor = Var(u32(2))
            with gate.while_(lambda: divisor.value < n):
                with gate.if_(n % divisor.value == 0):
                    gate.break_()
                divisor.value += 1
            with gate.if_(divisor.value < n):
                gate.continue_()
            count.value += 1
        return count.value

    tap.equal(count_primes(100), 25, "nested loops with break_ and continue_")

    for kind, step in [(i8, 1), (i8, 100), (i8, -1), (i8, -128), (u8, 100), (u8, -100)]:
        def total(start, stop):
            result = Var(i64(0))
            with gate.for_(start, stop, step) as i:
                result.value += i64(i) + 1000
            return result.value

        ends = (-128, 0, 5, 127) if kind.signed else (0, 5, 255)
        agrees(binary(total, kind, i64), lambda a, b: sum(i + 1000 for i in range(a, b, step)),
               itertools.product(ends, ends), f"for_ over {kind.__name__} by {step} is range")

    @quick
    def stop() -> None:
        gate.trap(300)

    tap.equal(tap.raises(gate.Trap, "300", "a trap raises", stop).code, 300, "with its code")


def test_calls():
    @gate.jit
    def fibonacci(n: int) -> int:
        with gate.if_(n < 2):
            gate.return_(n)
        return fibonacci(n - 1) + fibonacci(n - 2)

    tap.equal(fibonacci(20), 6765, "recursion, with Python's own annotations")
    seen = []

    @gate.host
    def record(n: i8, x: f32) -> f64:
        seen.append((n, x))
        return 1 / n

    @gate.extern
    def cbrt(x: f64) -> f64:
        ...

    @gate.jit
    def mixed(n: i8) -> f64:
        return record(n, 0.5) + cbrt(f64(fibonacci(6)))

    tap.equal((mixed(-2), seen), (1.5, [(-2, 0.5)]), "calls of circuits, of C and of Python")
    tap.raises(ZeroDivisionError, "", "an import's exception passes through", mixed, 0)
    for engine in ("interp", "fast"):
        tap.equal(gate.Module(mixed).compile(engine=engine)["mixed"](4), 2.25, f"on {engine}")
    tap.raises(ValueError, "record", "an object cannot call Python",
               gate.Module(mixed).write_object, tap.directory() / "never.o")

    def constant(value):
        @gate.host
        def same_name() -> int:
            return value
        return same_name

    first, second = constant(1), constant(20)
    tap.equal(binary(lambda a, b: first() + second(), i64)(0, 0), 21, "imports may share a name")

    compiled = gate.Module(fibonacci).compile()["fibonacci"]
    gc.collect()
    tap.equal(compiled(10), 55, "only the callable is kept, and it still runs")


def test_buffers():
    @gate.jit
    def scale(out: Pointer[f64], values: ConstPointer[f64], count: i64) -> Pointer[f64]:
        with gate.for_(count) as i:
            out[i] = values[i] * 2
        return out

    out, values = array.array("d", [0, 0]), array.array("d", [1, 2])
    tap.equal(scale(out, values, 2), out.buffer_info()[0], "a buffer is passed uncopied")
    tap.equal(list(out), [2, 4], "and written")
    tap.raises(TypeError, "buffer of f64, got one of f32", "its element is checked",
               scale, out, array.array("f", [1]), 1)
    tap.raises(TypeError, "read-only", "and its permission",
               scale, memoryview(out).toreadonly(), values, 1)
    tap.raises(TypeError, "raw address), got list", "a list is no buffer", scale, out, [1.0], 1)
    try:
        import numpy
    except ImportError:
        tap.skip("NumPy is not installed", "NumPy's arrays")
        return
    grid = numpy.arange(6.0).reshape(2, 3)
    tap.equal(scale(grid[1], grid[0], numpy.int64(3)), grid[1].ctypes.data, "so is NumPy's array")
    tap.equal(grid.tolist(), [[0, 1, 2], [0, 2, 4]], "even a view")
    for fault, name in [(grid[:, 0], "strided"), (grid.T, "transposed"),
                        (grid.astype(">f8"), "byte-swapped"), (numpy.float64(1), "scalar")]:
        tap.raises(TypeError, "argument 2", f"a {name} one is refused", scale, out, fault, 1)
    tap.equal(binary(lambda a, b: numpy.float64(2) * a, f64)(4, 0), 8, "NumPy's scalars")


def test_pointers_in_calls():
    @gate.host
    def following(p: ConstPointer[u8]) -> ConstPointer[u8]:
        return p + 1

    @gate.extern
    def strlen(text: ConstPointer[u8]) -> u64:
        ...

    @gate.jit
    def rest(p: ConstPointer[u8], skips: boolean) -> u64:
        place = Var(gate.select(skips, p + 1, p))
        with gate.if_(place.value != p):
            place.value = following(place.value)
        return strlen(place.value)

    tap.equal([rest(b"four\0", False), rest(b"four\0", True)], [4, 2], "pointers go to Python")

    @gate.jit
    def item(p: ConstPointer[i32], index: i32) -> i32:
        return p[index]

    @gate.jit
    def total(p: ConstPointer[i32], count: i32) -> i32:
        result = 0
        for index in range(count):
            result += item(p, index)
        return result

    module = gate.Module(total)
    numbers = array.array("i", [1, 20, 300])
    tap.equal(gate.capi.jit_function(module.compile().handle, "total")(numbers, 3), 321,
              "a module exports C's signatures")
    tap.contains(gate.Module(total, target="armv7-linux-gnueabihf").assembly(), "total:",
                 "for any target")
    symbol = gate.capi.module_find_symbol(module.handle, "total")
    gate.capi.alias_new(module.handle, "alias", symbol, 0)
    tap.equal(module.compile()["alias"](numbers, 2), 21, "and compiles as it was edited")


def test_threads():
    @quick
    def wait(flags: Pointer[i32]) -> boolean:
        flags[0] = 1
        with gate.for_(2**36):
            with gate.if_(read_volatile(flags + 1) != 0):
                gate.return_(True)
        return False

    def read_volatile(pointer):
        c, capi = gate.circuit(), gate.capi
        m = capi.circuit_module(c)
        access = capi.access_with_volatile(m, capi.access_plain(m), True)
        return i32.from_ref(capi.load_at(c, i32.type_in(m), pointer.ref, i64(0).ref, access))

    def answer():
        while not flags[0]:
            time.sleep(0.001)
        flags[1] = 1

    flags = array.array("i", [0, 0])
    threading.Thread(target=answer, daemon=True).start()
    tap.ok(wait(flags), "Python's threads run while compiled code does")


def test_mistakes():
    def python_return(a, b):
        with gate.if_(a < b):
            return a
        return b

    def python_assignment(a, b):
        with gate.if_(a < b):
            b = 0
        return b

    def python_counter(a, b):
        count, last = 0, Var(a)
        with gate.for_(b):
            count += 1
            last.value = count
        return last.value

    def python_list(a, b):
        state = [a]
        with gate.if_(a < b):
            state[0] = a + 1
        return state[0]

    def no_with(a, b):
        gate.if_(a < b)
        return a

    def stray_else(a, b):
        with gate.else_():
            pass

    def temporaries(a, b):
        total = Var(a)
        for _ in range(2):
            with gate.for_(b) as i:
                part = i
                part += 1
                total.value += part
        return total.value

    kept = []
    binary(lambda a, b: kept.append(a) or a, i64)(0, 0)
    for body, kind, part in [
        (python_return, SyntaxError, "gate.return_()"),
        (python_assignment, SyntaxError, "'b' is set once"),
        (python_counter, SyntaxError, "'count' is set once"),
        (python_list, RuntimeError, "made in a `with` block is used after it"),
        (no_with, RuntimeError, "do nothing without `with`"),
        (lambda a, b: i64(Var(a) == 1), TypeError, "use its `.value`"),
        (lambda a, b: i64(Var(a) != 1), TypeError, "use its `.value`"),
        (lambda a, b: a if Var(a) else b, TypeError, "use its `.value`"),
        (lambda a, b: Var(a), TypeError, "use its `.value`"),
        (lambda a, b: setattr(Var(a), "val", 7) or a, AttributeError, "'val'"),
        (lambda a, b: [1, 2] * a, TypeError, "use an array"),
        (stray_else, RuntimeError, "straight after"),
        (lambda a, b: gate.break_(), RuntimeError, "inside while_ or for_"),
        (lambda a, b: a + 0.5, TypeError, "expected i64, got f64"),
        (lambda a, b: a + 2**63, OverflowError, "does not fit in i64"),
        (lambda a, b: a ** -1, ValueError, "exponent"),
        (lambda a, b: None, TypeError, "must return i64"),
        (lambda a, b: a + kept[0], gate.Error, "not one of this circuit"),
    ]:
        tap.raises(kind, part, f"a mistake says: {part}", binary(body, i64), 1, 2)
    tap.equal(binary(temporaries, i64)(100, 3), 112, "Python's names may hold temporaries")
    tap.raises(TypeError, "'x' needs an annotation", "a module's function without annotations",
               gate.Module, gate.jit(lambda x: x))
    tap.raises(RuntimeError, "no circuit is being built", "a value outside a function", i64, 1)


def test_modules():
    @gate.jit
    def square(x: i64) -> i64:
        return x * x

    module = gate.Module(square)
    tap.equal(gate.Module.parse(str(module)).compile()["square"](9), 81, "text goes round")
    tap.raises(KeyError, "cube", "an unknown name", module.compile().__getitem__, "cube")
    tap.contains(module.llvm(), "mul i64", "LLVM IR")
    tap.contains(gate.Module(square, target="aarch64-linux-gnu").assembly(), "x0, x0, x0",
                 "assembly for another target")
    module.write_object(tap.directory() / "square.o")
    tap.contains(tap.run("nm", tap.directory() / "square.o").stdout, "T square", "an object")
    if reason := tap.missing("dot"):
        tap.skip(reason, "a notebook draws a circuit")
    else:
        picture = ElementTree.fromstring(square._repr_svg_())
        tap.ok(picture.tag.endswith("svg") and "mul" in "".join(picture.itertext()),
               "a notebook draws a circuit")


def test_documentation():
    public = [getattr(gate, name) for name in gate.__all__]
    tap.equal([item for item in public if not inspect.getdoc(item)], [], "all have docstrings")
    failed, attempted = doctest.testmod(gate, extraglobs={"__name__": "example"})
    tap.ok(attempted and not failed, "the package's own example runs")


for each in (i8, u32, i64, u64, i128):
    test_integers(each)
test_floats()
test_constants_and_conversions()
test_control()
test_calls()
test_buffers()
test_pointers_in_calls()
test_threads()
test_mistakes()
test_modules()
test_documentation()
tap.done()
