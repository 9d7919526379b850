"""Arrays in compiled code. Expected values are NumPy's own, from the same source."""

import array
import gc
import itertools
import resource
import runpy
import sys

import gate
import oracle
import tap
from oracle import agree_on, agrees, refused

np = oracle.numpy()

LINE = np.arange(5) * 10
LARGE = np.zeros(100_000)
GRID = np.arange(12.0).reshape(3, 4)
PARTICLE = np.dtype([("size", "u1"), ("mass", "f8"), ("place", "f4", (2,)),
                     ("tag", [("id", "i2")])])
PARTICLES = np.array([(1, 2.5, (1, 2), (7,)), (3, 0.5, (3, 4), (8,))], PARTICLE).view(np.recarray)

agrees(lambda a, i: a[i], *[(LINE, i) for i in (-6, -5, -1, 0, 4, 5, 2**62, np.int8(-2))])
agrees(lambda a, i, j: (a[i, j], a[i][j], a[-1, 0]),
       *[(GRID, i, j) for i in (-4, 2, 3) for j in (-4, 4)])
agrees(lambda a, i, j, k: (a[i:j:k], a[i:], a[:j], a[::k]),
       *[(LINE, *three)
         for three in itertools.product([-9, -2, 0, 3, 9], [-9, -1, 2, 9], [-2, -1, 0, 1, 3])])
agrees(lambda a: (len(a), a.shape, a.size, a.ndim, a.strides, a.T, a[None, ..., 1], a[1:, ::-2]),
       GRID, np.ones((2, 3, 2), np.int8))
tap.raises(IndexError, "18446744073709551615", "an unsigned index is never negative",
           gate.jit(lambda a, i: a[i]), LINE, np.uint64(2**64 - 1))


def test_layouts():
    def checksum(a):
        total = 0
        for i, row in enumerate(a):
            for j in range(len(row)):
                total += (3 * i + j) * row[j].real
        return total + 0.0

    packed = np.zeros((3, 4), "u1,f8")["f1"]
    packed[:] = GRID
    cases = [GRID, GRID.T, GRID[::-1, ::2], GRID[:0], np.broadcast_to(GRID[1], (2, 4)), packed,
             *[GRID.astype(name) for name in "? i2 u4 f4 c8 c16".split()]]
    agrees(checksum, *cases, name="any strides, alignment and element", duplicate=tuple)
    first = gate.jit(lambda a: a[0] + a[-1])
    tap.equal([first(items) for items in (b"\xc8\xc8", bytearray(b"ab"), array.array("d", [1, 2]),
                                          memoryview(b"abc")[::2])], [400, 195, 3.0, 196],
              "other buffers hold Python's own numbers")
    for wrong, part in [(LINE.astype(">i8"), "astype"), (LINE.astype(object), "astype"),
                        (LINE.astype("f2"), "astype"), (np.ma.array(LINE), "asarray")]:
        tap.raises(TypeError, part, f"refused: {type(wrong).__name__} of {wrong.dtype}", first,
                   wrong)


@agree_on((GRID, 0), (GRID, 1), (GRID, 2), (GRID, -1), (GRID, -5))
def checks_that_leave_a_loop_fail_in_their_round(a, shift):
    for i in range(len(a)):
        for j in range(a.shape[1] - 1):
            a[i, j + shift] += a[i - 1, 2 * j - j] + 1


@agree_on(*[(LINE, n, np.int64(step)) for n in (2, 5) for step in (0, 1, 2, -1, 2**62)])
def an_index_that_wraps_to_where_it_began_is_still_checked(a, n, step):
    for i in range(n):
        a[i * step] += 1


@agree_on((GRID,), (GRID.astype(np.int16),))
def views_write_through(a):
    row = a[1]
    row[::2] = -1
    a[:, 3] = a[:, 0]
    a[0, 1:] = a[0, :-1]
    a[2] += 2
    for x, y in zip(reversed(row), a[2]):
        a[0, 0] += x * y
    return row


@agree_on((PARTICLES,))
def records(items):
    total = 0.0
    for item in items:
        item.mass *= 2
        item["size"] += 1
        total += item.mass * item.place[1] + item["tag"]["id"]
    items[0] = items[1]
    items[1] = (9, 1.5, 0, (4,))
    return total, items["mass"], items.place[:, 0], np.zeros(2, items.dtype)["size"], items[0]


@agree_on((3, GRID), (0, LINE), (-1, LINE))
def new_arrays(n, model):
    filled = np.empty((n, 2), dtype=np.int32)
    filled[:] = 7
    return (filled, np.zeros(n), np.ones((2, n), bool), np.full(n, 2.5), np.zeros_like(model),
            np.ones_like(model, np.float32), np.full_like(model, 3), np.empty_like(model).shape,
            np.zeros(4, model.dtype), np.zeros(n, complex))


@agree_on((GRID, 2))
def what_numpy_does_at_run_time(a, n):
    counts = np.array([1, 2, 3])
    counts[n] += 1
    b = (a * n + 1).copy()
    b.sort()
    return (counts, b @ b.T, a.sum(), np.mean(a, axis=0), np.linalg.norm(a[n]), a[a > 5],
            np.sqrt(a),
            np.arange(n), a.reshape(n, -1), np.nonzero(a), np.array([n, a[0, 1]]), sum(a[0]),
            max(a[1]),
            5 in a[1], a.shape == b.shape)


@agree_on((GRID,), (GRID[:0],), (LINE,))
def every_position(a):
    total = 0.5
    for place, item in zip(np.ndindex(a.shape), a.flat):
        total += total * place[-1] + a[place] * item.item()
    return total


@agree_on(2, 7)
def a_global_array_is_a_constant(i):
    weights = np.ones(3) / 3
    return LINE[i] * weights[1], GRID[1, 2], np.size(GRID), [1, 2][int(weights[0])]


@refused("constant at run time", 1)
def a_store_to_a_global_array(i):
    LINE[i] = 0


@refused("'LINE' is changed once", 1)
def even_at_a_known_index(i):
    LINE[0] += 1
    return i


@refused("'LARGE' is changed once", 1)
def or_by_a_method(i):
    LARGE.fill(1)
    return i


@refused("use // or int()", LINE)
def a_float_as_an_index(a):
    return a[len(a) / 2]


def test_ownership():
    @gate.jit
    def parts(a):
        fresh = np.ones(4)
        return a, a[1:], fresh, fresh[::2]

    given = np.arange(3.0)
    references = sys.getrefcount(given)
    same, tail, fresh, half = parts(given)
    tail[0], fresh[0] = 9, 5
    tap.ok(same is given and given[1] == 9,
           "an argument comes back as itself, and a slice as its view")
    del same, tail, fresh
    gc.collect()
    tap.equal((half.tolist(), sys.getrefcount(given)), ([5, 1], references),
              "views keep their memory")
    given.flags.writeable = False
    tap.ok(not parts(given)[1].flags.writeable, "and their permission")
    tap.raises(ValueError, "read-only", "which is checked", gate.jit(lambda a: a.fill(0)), given)
    for shape in () if tap.SANITIZERS else (2**47, 2**62, (2**40, 2**40)):  # ASan would abort
        tap.raises(MemoryError, "shape", f"no memory for {shape}", gate.jit(lambda n: np.empty(n)),
                   shape)

    @gate.jit
    def following(a):
        scratch, result = np.ones_like(a), np.empty_like(a)
        for i in range(len(a)):
            result[i] = a[i] + scratch[i]
        return result

    @gate.jit
    def tree(depth, size):
        return np.ones(size)[0] + tree(depth - 1, size) + tree(depth - 1, size) if depth else 0.0

    @gate.jit
    def churn(rounds, size):
        a = older = np.zeros(size)
        for _ in range(rounds):
            older, a = a[1:], following(a) + 0
        return a[0], older[0], tree(9, size)

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    tap.equal(churn(500, 2**16), (500, 499, 511), "arrays live as long as variables refer to them")
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    tap.ok(growth < 200_000 or tap.SANITIZERS, "and the gigabyte of others is freed",
           f"{growth} KB")

    @gate.jit
    def last(p: gate.ConstPointer[gate.f64]) -> gate.f64:
        return p[-1]

    tap.equal(gate.jit(lambda a: last(a[1]))(GRID), 7, "a row can be a pointer")


test_layouts()
test_ownership()
for kernel, case in runpy.run_path(tap.SOURCE / "bench/python_kernels.py")["CASES"].items():
    agrees(kernel, case(0), duplicate=tuple)
tap.done()
