"""Numbers in compiled code, and ufuncs. Expected values are Python's and NumPy's own."""

import cmath
import itertools
import math
import operator

import gate
import oracle
import tap
from oracle import agrees

np = oracle.numpy()

REALS = [0.0, -0.0, 0.3, -2.5, 1.0, 7.0, 1e300, math.inf, -math.inf, math.nan]
PAIRS = list(itertools.product(REALS, repeat=2))
KINDS = [np.bool_, np.int8, np.uint8, np.int32, np.uint32, np.int64, np.uint64, np.float32,
         np.float64, np.complex64, np.complex128, bool, int, float, complex]


def test_promotion():
    @gate.jit(level=0)
    def boxed(a, b):
        return np.full(1, a * b)

    faults = [(a, b) for a, b in itertools.combinations_with_replacement(KINDS, 2)
              if oracle.plain(boxed(a(1), b(3))) != oracle.plain(boxed.python(a(1), b(3)))]
    tap.equal(faults, [], "any two types mix as in NumPy")
    agrees(lambda a, b: (a < b, a == b, a / b), (2**53 + 1, 2.0**53), (2**62 + 1, 3),
           (10**18, 10**18 - 1))
    less = gate.jit(lambda a, b: a < b)
    tap.equal([less(np.int64(2**63 - 1), np.uint64(2**63)), less(np.uint8(3), -1),
               less(np.int8(-1), np.uint32(2**32 - 1))], [True, False, True],
              "integers compare by their values")

    @gate.jit
    def total(items):
        result = 0
        for item in items:
            result += item
        return result

    tap.equal(total(np.full(10, 200, np.uint8)), 2000,
              "a sum that starts as Python's 0 is not narrowed")


def test_floats():
    for name in ("mod", "floordiv", "truediv"):
        operation = getattr(operator, name)
        agrees(lambda a, b: operation(a, b), *PAIRS, *map(tuple, np.array(PAIRS)),
               *map(tuple, np.array(PAIRS, np.float32)), name=f"{name} of floats")
    agrees(lambda a, b: a**b, *[(a, b) for a, b in PAIRS if not (a < 0 and b % 1)],
           *map(tuple, np.array(PAIRS)))
    agrees(lambda a, b: (min(a, b), max(a, b, 0.5), abs(a), a**3), *PAIRS)
    agrees(lambda x: (round(x), int(x), math.floor(x), math.ceil(x), math.trunc(x), round(x, 1)),
           0.5, 1.5, -2.5, 0.25, 7, math.inf, math.nan)
    agrees(lambda a, b: (divmod(a, b), pow(a, b, 7), math.gcd(a, b), a**-1, a**b), (12, 5), (-9, 3))


def test_math():
    for name in ("acos acosh asin asinh atan atanh cbrt cos cosh degrees erf erfc exp exp2 "
                 "expm1 fabs isfinite isinf isnan log log10 log1p log2 radians sin sinh sqrt tan "
                 "tanh").split():
        function = getattr(math, name)
        agrees(lambda x: function(x), *REALS, -1.0, name=f"math.{name}")
    for name in ("atan2", "copysign", "fmod", "nextafter", "pow", "log"):
        function = getattr(math, name)
        agrees(lambda x, y: function(x, y), *PAIRS, name=f"math.{name} of two")
    close = gate.jit(lambda x: (math.gamma(x), math.lgamma(x), math.hypot(x, 2, 3)))
    tap.ok(np.allclose(close(4.5), close.python(4.5), rtol=1e-14),
           "Python's own algorithms are close")

    faults = []
    for name in ("sqrt exp log sin cos arctan tanh floor ceil trunc rint absolute sign square "
                 "isnan minimum maximum hypot arctan2 power fmod copysign logical_and less "
                 "heaviside").split():
        function = getattr(np, name)
        compiled = gate.jit(level=0)(lambda x, y: np.full(1, function(*(x, y)[:function.nin])))
        for kind, x in itertools.product((np.float32, np.float64), (0.3, -2.5, math.nan)):
            got, expected = compiled(kind(x), kind(2)), compiled.python(kind(x), kind(2))
            if got.dtype != expected.dtype or not np.allclose(got, expected, 1e-6, 0, True):
                faults.append((name, kind, x))
    tap.equal(faults, [], "NumPy's functions keep their types, and give NaN where math raises")


def test_floor_of_integers():
    floor = gate.jit(lambda n: math.floor(n))
    tap.equal([floor(2**53 + 1), floor(np.int64(-2**53))], [2**53 + 1, -2**53], "floors of ints")
    tap.raises(OverflowError, "does not fit in a float", "unless Python would round one",
               floor, np.int64(2**53 + 1))


def test_every_ufunc():
    def differs(compiled, x):
        try:
            expected = compiled.python(x)
        except TypeError:
            return False
        if expected.dtype == np.float16:  # which compiled code lacks
            return False
        try:
            got = compiled(x)
        except TypeError as error:
            return "complex numbers have no order" not in str(error)
        return got.dtype != expected.dtype or not np.allclose(got, expected, 1e-6, 0, True)

    # Before NumPy 2.1, these made floats of integers.
    changed = {np.floor, np.ceil, np.trunc} if np.floor(1).dtype.kind == "f" else set()
    ufuncs = {item for item in vars(np).values() if isinstance(item, np.ufunc)} - changed
    faults = []
    for function in (ufunc for ufunc in ufuncs if ufunc.nout == 1 and not ufunc.signature):
        compiled = gate.jit(level=0)(lambda x: np.full(1, function(*[x] * function.nin)))
        faults += [(function, kind) for kind in KINDS if differs(compiled, kind(3))]
    tap.equal(faults, [], f"{len(ufuncs)} ufuncs give NumPy's value and type for each number")


def test_complex():
    numbers = [1 + 2j, -0.3 + 0.1j, 3j, 0j]
    pairs = list(itertools.product(numbers, repeat=2))
    agrees(lambda a, b: (a + b, a - 1, a * b, -a, a / b, a == b, a.conjugate(), a.imag, a**2),
           *pairs)
    agrees(lambda a, b: (a * b, a / b, abs(a), a**3), *map(tuple, np.array(pairs)))
    close = gate.jit(lambda z: (abs(z), z**z, z**-2, cmath.exp(z), np.sqrt(z), cmath.phase(z),
                                np.exp(np.complex64(z)), complex(z.imag, 2)))
    tap.ok(np.allclose(close(1 + 2j), close.python(1 + 2j), rtol=1e-6),
           "functions of complex numbers")


def test_ufuncs():
    @gate.vectorize(identity=0)
    def larger(a, b):
        """The larger in size."""
        return a if abs(a) > abs(b) else b

    grid = np.array([[1, -5, 2], [-7, 3, 0]])
    tap.ok(isinstance(larger, np.ufunc) and "in size" in larger.__doc__, "a real ufunc")
    tap.equal(larger.types, ["ll->l", "ff->f", "dd->d", "DD->D"], "with the usual loops")
    out = np.zeros((3, 2))
    larger(grid.T, [2.5, 4], out=out, where=grid.T != 3)
    tap.equal((out.tolist(), larger.reduce(grid, axis=None), larger.accumulate(grid[0]).tolist(),
               larger.outer([1, 3], [2]).tolist(), larger(np.float32(1), np.float32(2)).dtype),
              ([[2.5, -7], [-5, 0], [2.5, 4]], -7, [1, -5, -5], [[2], [3]], np.float32),
              "which broadcasts, reduces and accumulates")
    tap.equal(gate.jit(lambda x: larger(x, 2) + 1)(-4), -3, "and compiled code can call")

    @gate.vectorize(["int32(int32, int32)", "f8(f8, f8)"])
    def ratio(a, b):
        return a // b

    tap.equal(ratio.types, ["ii->i", "dd->d"], "signatures choose the loops")
    ones = np.ones((3, 20000), np.int32)
    for call in (lambda: ratio(ones, ones * 0), lambda: ratio(ones.T[::2], np.int8(0)),
                 lambda: ratio.reduce(ones * 0)):
        tap.raises(ZeroDivisionError, "", "an exception comes out of a ufunc", call)
    split = gate.vectorize(lambda n: (n >> 1, n % 2 == 1))
    tap.equal((split.types, split(5)), (["l->l?"], (2, True)),
              "several outputs, and only fit loops")


def test_scipy():
    try:
        from scipy import LowLevelCallable, integrate
    except ImportError:
        tap.skip("SciPy is not installed", "LowLevelCallable")
        return

    @gate.jit
    def bell(x: float) -> float:
        return math.exp(-x * x)

    @gate.jit
    def line(count: gate.i32, xs: gate.Address[gate.f64]) -> float:
        return xs[0] * xs[count - 1]

    areas = [integrate.quad(LowLevelCallable(bell.ctypes), -9, 9)[0],
             integrate.quad(LowLevelCallable(line.ctypes), 0, 1, args=(6,))[0]]
    tap.ok(np.allclose(areas, [math.sqrt(math.pi), 3]), "LowLevelCallable", areas)


test_promotion()
test_floats()
test_math()
test_floor_of_integers()
test_every_ufunc()
test_complex()
test_ufuncs()
test_scipy()
tap.done()
