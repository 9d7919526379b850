"""Python's own statements, compiled. Expected values are Python's own, from the same source."""

import collections
import contextlib
import importlib
import io
import itertools
import math
import random
import sys

import gate
import tap
from oracle import agree_on, agrees, python, refused

PAIRS = list(itertools.product([-7, 0, 1, 12], repeat=2))
PRIMES = [2, 3, 5, 7, 11]
Point = collections.namedtuple("Point", "x y")
calls = 0


@agree_on(-5, 0, 5, 50)
def if_and_early_return(x):
    if x < 0:
        return -1
    elif x == 0:
        y = 10
    else:
        y = x * 2
        if y > 20:
            return y
    return y + 1


@agree_on(*PAIRS)
def and_or_not_and_chains(a, b):
    return a and b, a or b, not a, 0 < a <= b, b and a // b, a if a > b else b, a in (1, 12)


@agree_on(0, 1, 30, 97)
def loops_with_break_continue_and_else(limit):
    count = 0
    for n in range(2, limit):
        if n % 2 == 0 and n > 2:
            continue
        d = 3
        while d * d <= n:
            if n % d == 0:
                break
            d += 2
        else:
            count += 1
    else:
        count += 1000
    return count


@agree_on(*itertools.product([-3, 0, 9], [-3, 0, 9], [-4, -1, 0, 1, 2]), (2**63 - 3, 2**63 - 1, 5),
          (-(2**63), 2**63 - 1, 2**62))
def any_range(start, stop, step):
    total = 0
    for i in range(start, stop, step):
        total = total * 3 + i % 1000
    for k, i in enumerate(reversed(range(start, stop, step)), 5):
        total += k * (i % 7)
    return total, len(range(start, stop, step))


@agree_on(2, 9)
def an_integer_that_becomes_a_float(n):
    guess, total = n, 0
    while abs(guess * guess - n) > 1e-9:
        total, guess = total + guess, (guess + n / guess) / 2
    return guess, total + 0.0


@agree_on(0, 1, 4)
def a_variable_that_may_be_unset(n):
    total = 0
    for i in range(n):
        if i > 0:
            total += before  # noqa: F821
        before = i  # noqa: F841
    return total, i


@agree_on(3, 30)
def a_result_that_may_be_none(x):
    for i in range(9):
        if i == x:
            return i, 0.5


@agree_on((2**62, 1), (2**62 + 1, 0), (5, 1))
def an_arm_that_is_not_taken_does_not_overflow(n, is_halved):
    if n < 9:
        n *= 4
    return n // 2 if is_halved else n + 1, 3 * n if n < 99 else n


@agree_on(1, 27)
def an_endless_loop_and_the_walrus(n):
    steps = 0
    while True:
        if (odd := n % 2) and (n := n + 0) == 1:
            return steps + odd
        n, steps = 3 * n + 1 if odd else n // 2, steps + 1


@agree_on(3, 0)
def known_values_unroll(x):
    table = {"double": lambda v: v * 2, "raise": lambda v: v + 1}
    terms = [x**k for k in range(4)]
    for name in sorted(table):
        x = table[name](x)
    for k in range(40):
        if x > 100:
            break
        x += len("ab" * k)
    size = 1
    while size < 5:
        size *= 2
    return x, sum(terms), len([0] * size)


@gate.jit
def long_known_loop():
    total = 0
    for i in range(10**8):
        total += i & 3
    return total


tap.equal(long_known_loop(), 150_000_000, "a long loop over a known range is not unrolled")


@agree_on(-6, -5, -1, 0, 4, 5)
def a_known_list_with_a_run_time_index(i):
    return PRIMES[i], (i, 2 * i, 3, 4, 5)[i], [[1, 2], [3, 4]][i % 2][1]


@agree_on(0, 1, 5)
def a_known_failure_waits_until_it_is_reached(n):
    for k in range(3):
        if n > k + 1:
            n += 1 // (2 - k)
    return n


def clamp(x, low=0, *, high=9):
    if x < low:
        return low
    return min(x, high)


@agree_on(-3, 4, 20)
def helpers_and_nonlocals(n):
    total = 0

    def step(amount):
        nonlocal total
        if amount > 2:
            total += amount

    for i in range(n):
        step(clamp(i, high=7))
    return total, (lambda v: v if v > 0 else -v)(n)


@agree_on((Point(1, 2.5), (3, (4, 5))))
def tuples_in_and_out(point, rest):
    a, (b, c) = rest
    for _ in range(a):
        point = Point(point.x + b, point.y * c)
    return point, (a, None, "text"), rest == (3, (4, 5))


@agree_on(-1, 0, 1, 2)
def raise_and_assert(x):
    if x < 0:
        raise KeyError(x)
    assert x != 0, "zero"
    try:
        y = {}["missing"]
    except KeyError:
        y = 5
    return x + y


def test_messages():
    @gate.jit
    def report(n, x):
        for i in range(n):
            print("round", i, f"{x * i:.2f}|{i!r:>3}", (i, [x]), sep=";")
        raise ValueError("%d is " % n + str(x) + "{}{last}".format(n, last=n))

    def call():
        with contextlib.redirect_stdout(output):
            report(2, 0.5)

    output = io.StringIO()
    tap.raises(ValueError, "2 is 0.522", "an exception has run-time values", call)
    tap.equal(output.getvalue(), "round;0;0.00|  0;(0, [0.5])\nround;1;0.50|  1;(1, [0.5])\n",
              "and so has print, in each round")


def test_calls():
    @gate.jit
    def fibonacci(n):
        return fibonacci(n - 1) + fibonacci(n - 2) if n > 1 else n

    @gate.jit
    def is_even(n):
        return True if n == 0 else is_odd(n - 1)

    @gate.jit
    def is_odd(n):
        return False if n == 0 else is_even(n - 1)

    @gate.jit
    def halves(n):
        if n == 0:
            return 1, 0
        a, b = halves(n - 1)
        return a / 2, b + 1

    tap.equal((fibonacci(20), is_even(7), halves(3)), (6765, False, (0.125, 3)),
              "the results of recursive functions are inferred")

    @gate.jit
    def scaled(x, /, factor=2, *, offset=0.5, how=None):
        return x * factor + offset if how is None else how(x)

    @gate.jit
    def caller(x):
        return scaled(x, offset=1) + scaled(x, 3, how=fibonacci)

    results = [scaled(1), scaled(1), scaled(1, 3), scaled(1, offset=0.25, factor=4), scaled(1.5),
               scaled(10, how=fibonacci), caller(10)]
    tap.equal(results, [2.5, 2.5, 3.5, 4.25, 3.5, 55, 76], "keywords, defaults and functions")
    tap.equal(len(scaled.specializations), 3, "one specialisation for each set of types")
    for arguments, keywords in [((), {}), ((), {"x": 1}), ((1, 2, 3), {}), ((1, 2), {"factor": 2}),
                                ((1,), {"other": 1})]:
        tap.raises(TypeError, "scaled: ", f"a wrong call: {arguments} {keywords}",
                   lambda: scaled(*arguments, **keywords))
    tap.raises(TypeError, "argument 'x': compiled code cannot take list", "a list", scaled, [1])

    def link(inner):
        def outer(x: int) -> int:
            return inner(x) + 1
        return gate.jit(outer)

    chain = abs
    for _ in range(300):
        chain = link(chain)
    tap.equal(chain(-1), 301, "a long chain of annotated calls")


def test_randomness():
    def throws(n):
        return [sum_of_throws(n), random.random()]

    def sum_of_throws(n):
        total = 0
        for _ in range(n):
            total += random.randint(1, 6) * random.random()
        return total

    random.seed(1)
    expected = throws(9)
    sum_of_throws = gate.jit(sum_of_throws)
    random.seed(1)
    tap.equal(throws(9), expected, "random numbers are drawn at run time")


@refused("'counts' is changed once", 3)
def a_count_in_a_list(n):
    counts = [0]
    for _ in range(n):
        counts[0] += 1
    return counts[0]


@refused("'seen' is changed once", 3)
def an_append_after_a_continue(n):
    seen = []
    for k in range(3):
        if n == k:
            continue
        seen.append(k)
    return len(seen)


@refused("'calls' is changed once", 3)
def a_count_in_a_global(n):
    global calls
    calls += 1
    return n + calls


@refused("'source' is changed once", 3)
def an_iterator(n):
    source = itertools.count()
    while n > 0:
        n -= next(source)
    return n


@refused("@gate.host", 3)
def an_effect_in_a_loop(n):
    for _ in range(n):
        sys.stdout.flush()


@refused("'y' is 'a' on one path and int on another", 3)
def two_types(x):
    y = 0
    if x > 0:
        y = "a"
    return y


@refused("cannot be handled in compiled code", 1, 0)
def a_handler(a, b):
    try:
        return a // b
    except Exception:
        return 0


@refused("no key of a dict", 3)
def a_suppressed_refusal(n):
    with contextlib.suppress(Exception):
        return {3: 1}[n]
    return 0


@refused("`finally`", 1)
def a_jump_past_finally(a):
    try:
        if a > 0:
            return 1
    finally:
        a += 1
    return a


@refused("use a `for` statement", 3)
def a_comprehension(n):
    return sum([i for i in range(n)])


def a_generator(n):
    yield n


tap.raises(TypeError, f"statements.py:{a_generator.__code__.co_firstlineno}: ",
           "refused: a generator, at its line", gate.jit(a_generator), 3)


def factorial(n):
    return n * factorial(n - 1) if n else 1


@refused("decorate it with @gate.jit", 3)
def a_plain_function_that_recurses(n):
    return factorial(n)


@refused("no key of a dict", 3)
def a_dict(n):
    return {3: 1}[n]


@refused("can only be printed or raised", 121)
def a_string(n):
    return str(n) == str(n)[::-1]


@refused("use ==", True)
def identity(flag):
    return flag is True


@refused("use isinstance", 1)
def a_type(x):
    return type(x) is int


@refused("return numbers, arrays", 3)
def a_returned_list(n):
    return [n]


def test_sources():
    names = {}
    exec("def sign(x):\n    return 1 if x > 0 else -1\ndef twice(x):\n    return 2 * x", names)
    tap.raises(TypeError, "<string>:2: a value is not known", "without source, a choice is refused",
               gate.jit(names["sign"]), 1)
    tap.equal(gate.jit(names["twice"])(4), 8, "but arithmetic is not")

    path = tap.directory() / "edited.py"
    text = "def знак(x):\n\tif x > 0:\n\t\treturn 1\n\treturn -1\n"
    path.write_text(text, "utf-8-sig", newline="\r\n")
    sys.path.insert(0, str(tap.directory()))
    function = importlib.import_module("edited").знак
    early, late = gate.jit(function), type(function)(function.__code__, function.__globals__)
    path.write_text(text.replace("return 1", "return 2"), "utf-8")
    tap.equal(early(5), 1,
              "a file may have a BOM, CRLF and tabs, and be edited after the decorator")
    tap.raises(TypeError, "source", "source that has changed is not used", gate.jit(late), 5)
    first, second = (lambda x: 1 if x else 2), (lambda x: 3 if x else 4)
    tap.equal([gate.jit(first)(0), gate.jit(second)(0)], [2, 4], "two lambdas on one line")

    typed = "import gate\n@gate.jit\ndef f(n: int) -> int:\n    count = 0\n{}\n    return count\n\n"
    for body, answer in [
        ("    with gate.for_(n):\n        count += 1", "'count' is set once"),
        ("    with gate.if_(n < 0):\n        return 5", "gate.return_()"),
        ("    for k in (1, 2):\n        with gate.if_(n < 0):\n            break", "gate.break_()"),
        ("    for k in (1, 2):\n        with gate.for_(n) as i:\n            t = i + k\n"
         "            with gate.if_(t > 3):\n                gate.return_(t)", "is 4"),
    ]:
        result = python(typed.format(body) + "print('is', f(9))\n", "-q", "-i")
        tap.contains(result.stdout + result.stderr, answer, f"at the prompt: {answer}")


def test_with_blocks():
    class Tally:
        count = 0

    def changing(change):
        def rounds(n: int) -> int:
            with gate.for_(n):
                change()
            return 0
        return gate.jit(rounds)

    items, table, tally, data = [], {}, Tally(), bytearray(1)
    for name, change in {
        "items": lambda: items.append(1), "table": lambda: table.update(count=1),
        "tally": lambda: setattr(tally, "count", 1), "Tally": lambda: setattr(Tally, "count", 1),
        "data": lambda: data.insert(0, 1), "clamp": lambda: setattr(clamp, "count", 1),
    }.items():
        tap.raises(RuntimeError, f"'{name}' is changed once", f"a `with` block changes {name}",
                   changing(change), 3)

    def meant():
        with gate.once():
            items.clear()

    tap.equal((changing(meant)(3), items), (0, []), "unless that is meant")

    @gate.jit
    def wide_masks(x: gate.u64) -> gate.u64:
        result = 0
        for k in range(64):
            result = result | (x >> k & 1) * (1 << 63 - k)
        return result

    tap.equal(wide_masks(6), 3 << 61, "without run-time statements, known loops always unroll")


agrees(lambda x: (isinstance(x, int), isinstance(x, float), math.pi * 0), 1, 1.5)
test_messages()
test_calls()
test_randomness()
test_sources()
test_with_blocks()
tap.done()
