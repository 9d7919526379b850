"""Random functions of integers, floats and arrays must give what NumPy gives for the same source.

    random_functions.py [--first SEED] [--count N] [--show]

Each is called three times on the fast engine, and every fourth again once LLVM has it. It may raise
where NumPy does not, but only for a number that does not fit or an integer divisor of zero.
Each variable keeps one type, or starts as a literal and becomes a 64-bit number: on paths with
other types, compiled code widens where NumPy would not.
"""

import argparse
import collections
import linecache
import math
import random
import warnings

import gate
import tap

try:
    import numpy as np
except ImportError:
    tap.skip_all("NumPy is not installed")

INTEGERS = [f"np.{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
TYPES = [*INTEGERS, *["np.int64", "np.float64"] * 4, "np.float32", "np.bool_", "int", "int",
         "float"]
EDGES = [0, 1, -1, 2, 7, 63, 64, 100, 127, -128, 255, 2**31 - 1, -(2**31), 2**53 + 1, 2**63 - 1,
         -(2**63), 2**64 - 1]
REALS = [0.0, -0.0, 0.5, -2.5, 0.1, 3.0, 1e-310, 1e18, 1e300, math.inf, -math.inf, math.nan]
FUNCTIONS = ["abs({})", "-{}", "~{}", "+{}", "(not {})", "np.sqrt({} * 1.0)", "np.floor({} * 1.0)",
             "np.rint({} * 1.0)", "np.isnan({})", "np.sign({})", "np.square({})", "round({} * 1.0)",
             *[f"math.{name}({{}})"
               for name in ("sin", "atan", "tanh", "fabs", "isfinite", "floor")],
             "math.sqrt(abs({}))", "math.log1p(abs({}))", "math.exp({} % 9)"]
OPERATORS = ["+", "-", "*"] * 3 + ["/", "//", "%", "&", "|", "^", "<", "<=", "==", "!=", ">"]
NAMES = {"np": np, "math": math}
IS_NUMPY_1 = np.__version__.startswith("1.")


def type_name(value):
    name = type(value).__name__
    return f"np.{'bool_' if name == 'bool' else name}" if isinstance(value, np.generic) else name


def number(choose, name):
    kind = eval(name, NAMES)
    if "float" in name:
        return kind(choose.choice(REALS) if choose.random() < 0.15 else choose.uniform(-9, 9))
    value = choose.choice(EDGES) if choose.random() < 0.15 else choose.randint(-3, 9)
    return int(np.uint64(value % 2**64).astype(np.int64)) if kind is int else (
        np.uint64(value % 2**64).astype(kind))


def array(choose, name, rank):
    """Contiguous, strided, reversed or transposed."""
    shape = [choose.choice([0, 1, 3, 4, 5, 5, 8, 9, 40 // rank**2]) for _ in range(rank)]
    items = [number(choose, name) for _ in range(math.prod(shape))]
    step, order = choose.choice([1, 1, 1, 2, -1]), choose.choice("CCF")

    def make():
        room = np.zeros([*shape[:-1], shape[-1] * abs(step)], eval(name, NAMES), order)[..., ::step]
        room[...] = np.array(items, room.dtype).reshape(shape)
        return room

    return make


class Writer:
    """It learns an expression's type by evaluating it on a sample of each variable."""

    def __init__(self, seed):
        self.choose = choose = random.Random(seed)
        self.scalars = {name: choose.choice(TYPES) for name in "xyz"}
        self.arrays = {name: (choose.choice(TYPES[:-3]), rank)
                       for name, rank in zip("abm", (1, 1, 2))}
        self.samples = {name: eval(kind, NAMES)(1) for name, kind in self.scalars.items()}
        self.samples |= {name: np.ones((5,) * rank, eval(kind, NAMES))
                         for name, (kind, rank) in self.arrays.items()}
        self.lines, self.fresh, self.loops = [], 0, 0
        self.counters = []

    def evaluate(self, text):
        with warnings.catch_warnings():
            # NumPy 2 refuses the + of a boolean, of which NumPy 1 only warns.
            warnings.filterwarnings("error", r"Applying '\+'", DeprecationWarning)
            return eval(text, NAMES | self.samples)

    def named(self, rank):
        return [name for name, value in self.samples.items() if np.ndim(value) == rank]

    def index(self, length):
        choose = self.choose
        if self.counters and choose.random() < 0.6:
            return choose.choice(self.counters) + choose.choice(["", "", "", " - 1", " + 1",
                                                                 " // 2"])
        return choose.choice(["0", "-1", "2", f"int({self.integer(1)}) % {length}",
                              f"int({self.integer(0)}) % {length} - {length}"])

    def item(self):
        name = self.choose.choice(self.named(1) + self.named(2))
        lengths = [f"{name}.shape[{axis}]" for axis in range(self.samples[name].ndim)]
        return f"{name}[{', '.join(map(self.index, lengths))}]"

    def integer(self, depth):
        return self.expression(depth, lambda value: "int" in type_name(value))

    def draft(self, depth):
        choose = self.choose
        if depth == 0:
            return choose.choice([lambda: choose.choice(self.named(0))] * 5 + [
                lambda: str(choose.choice([1, 2, 3, 5, 8, 100])),
                lambda: choose.choice(["0.5", "1.75"]),
                lambda: f"len({choose.choice(self.named(1))})"])()
        a, b = self.expression(depth - 1), self.expression(choose.randrange(depth))
        alike = f"{type_name(self.evaluate(a))}({b})"
        return choose.choice([lambda: f"({a} {choose.choice(OPERATORS)} {b})"] * 8 + [
            self.item, self.item,
            lambda: choose.choice(FUNCTIONS).format(f"({a})"),
            lambda: choose.choice(FUNCTIONS).format(f"({a})"),
            lambda: f"{choose.choice(TYPES)}({a})",
            lambda: f"({a} {choose.choice(['<<', '>>'])} ({b} % 70))",
            lambda: f"(({a}) ** {choose.choice(['3', '0', f'(int({b}) % 3 * 3)'])})",
            # Of an integer, NumPy takes this as for an array, and not as its floats or Python do.
            lambda: f"(abs({a} * 1.0) ** {choose.choice(['0.5', '-1.5'])})",
            lambda: f"{choose.choice(['min', 'max'])}({a}, {alike})",
            lambda: f"({a} if {self.condition(depth - 1)} else {alike})",
            lambda: f"({a} {choose.choice(['and', 'or'])} {alike})",
        ])()

    def expression(self, depth, is_wanted=lambda value: True):
        for _ in range(20):
            try:
                text = self.draft(depth)
                value = self.evaluate(text)
                if type_name(value) in [*TYPES, "bool"] and is_wanted(value):
                    return text
            except (ArithmeticError, TypeError, ValueError, IndexError, DeprecationWarning):
                pass
        return "len(a)"

    def condition(self, depth):
        choose = self.choose
        comparison = choose.choice(["<", ">", "!=", "<="])
        test = f"{self.expression(depth)} {comparison} {self.expression(0)}"
        return choose.choice([test] * 3 + [f"not {test}", f"{test} < {self.expression(0)}",
                                           f"{test} and {self.expression(depth)}",
                                           f"{self.expression(0)} or {test}"])

    def add(self, indent, line):
        self.lines.append("    " * indent + line)

    def define(self, indent, text):
        self.fresh += 1
        self.samples[name := f"v{self.fresh}"] = self.evaluate(text)
        self.add(indent, f"{name} = {text}")
        return name

    def assign(self, indent):
        name = self.choose.choice([name for name in self.named(0) if name not in self.counters])
        kind, value = type_name(self.samples[name]), self.expression(2)
        operator = self.choose.choice("+-*")
        try:
            keeps_type = type_name(self.evaluate(f"{name} {operator} {value}")) == kind
        except (ArithmeticError, TypeError):
            keeps_type = False
        self.add(indent,
                 f"{name} {operator}= {value}" if keeps_type else f"{name} = {kind}({value})")

    def store(self, indent):
        choose = self.choose
        target = choose.choice([self.item(), self.item(),
                                f"{choose.choice(self.named(1))}[{self.part()}]"])
        kind = type_name(self.samples[target.partition("[")[0]].dtype.type(0))
        value = self.expression(2)
        self.add(indent, f"{target} = {value if 'int' not in kind else f'{kind}({value})'}")

    def part(self):
        bounds = [self.choose.choice(["", "", "1", "-2", f"int({self.integer(0)})"])
                  for _ in range(2)]
        return ":".join(bounds + self.choose.choice([[], [], ["2"], ["-1"], ["-3"]]))

    def view(self, indent):
        self.define(indent, self.choose.choice([
            f"a[{self.choose.choice(['::-1', '1:', ':-1', '::2'])}]", "m[-1]", "m[:, 0]", "m.T",
            "m[1:, ::-1]", "np.zeros_like(b)", "np.ones(len(a), np.int64)"]))

    def loop(self, indent, depth):
        choose, saved = self.choose, dict(self.samples)
        self.fresh += 1
        name, items = f"i{self.fresh}", choose.choice(self.named(1))
        self.samples[name] = 1
        head = choose.choice([
            f"range(len({items}))", f"range(len({items}))", f"range(1, len({items}) - 1)",
            f"range(len({items}) - 1, -1, -1)", "range(3)", "range(1, 40, 2)",
            "range(len(m) % 5, -4, -2)", "while", "items"])
        if head == "while":
            self.add(indent, f"{name} = len(a) * 0")
            self.add(indent, f"while {name} < 6 and ({self.condition(1)}):")
            self.add(indent + 1, f"{name} += 1")
        elif head == "items":
            self.samples[f"e{name}"] = self.samples[items].dtype.type(1)
            self.add(indent, f"for {name}, e{name} in enumerate({items}):")
        else:
            self.add(indent, f"for {name} in {head}:")
        self.counters.append(name)
        self.loops += 1
        self.block(indent + 1, depth - 1)
        self.loops -= 1
        self.counters.pop()
        self.samples = saved
        if choose.random() < 0.1:
            self.add(indent, "else:")
            self.block(indent + 1, 0)

    def choice(self, indent, depth):
        choose = self.choose
        for head in ["if", *["elif"] * choose.choice([0, 0, 1]), *["else"] * choose.randrange(2)]:
            self.add(indent, "else:" if head == "else" else f"{head} {self.condition(1)}:")
            self.block(indent + 1, depth - 1)
            if choose.random() < 0.3:
                self.add(indent + 1,
                         choose.choice([self.result] + ["break", "continue"] * 2 * self.loops))

    def block(self, indent, depth):
        saved = dict(self.samples)
        simple = [self.assign, self.assign, self.store, self.view,
                  lambda indent: self.define(indent, self.expression(3))]
        compound = [lambda indent: self.loop(indent, depth),
                    lambda indent: self.choice(indent, depth)]
        for _ in range(self.choose.randint(1, 3)):
            self.choose.choice(simple + compound * 3 * bool(depth))(indent)
        self.samples = saved

    def function(self):
        self.add(0, "def f(x, y, z, a, b, m):")
        for name, literal, sample in (("s", "0", np.int64(1)), ("t", "0", np.float64(1))):
            self.add(1, f"{name} = {literal}")
            self.add(1, "for e in a:")
            term = self.expression(1) if name == "t" else "e > 0"
            self.add(2, f"{name} += {type_name(sample)}({term})")
            self.add(1, f"{name} = {type_name(sample)}({name})")
            self.samples[name] = sample
        self.result = f"return x, y, z, s, t, {self.define(1, self.expression(3))}"
        self.block(1, 2)
        self.add(1, self.result)
        return "\n".join(self.lines) + "\n"

    def inputs(self):
        """A function that gives equal arguments each time."""
        scalars = [number(self.choose, kind) for kind in self.scalars.values()]
        arrays = [array(self.choose, *kind) for kind in self.arrays.values()]
        return lambda: [*scalars, *[make() for make in arrays]]


def outcome(function, arguments):
    """What a call gives or raises, and what it leaves in the arrays. NaNs are all alike."""
    try:
        result = [repr(value.item() if isinstance(value, np.generic) else value)
                  for value in function(*arguments)]
    except (ArithmeticError, ValueError, IndexError) as error:
        result = error
    return result, [repr(items.tolist()) for items in arguments[3:]]


def judge(got, function, inputs):
    """None if the outcome is wrong."""
    result, arrays = got
    if isinstance(result, OverflowError) and "does not fit in 64 bits" in str(result):
        return "raised alone"  # and Python's own integers might grow for hours
    expected = outcome(function, inputs())
    if IS_NUMPY_1 and "Python integer" in str(expected[0]):
        return "that NumPy 1 refuses"  # even to compare or divide, unlike NumPy 2
    if not isinstance(result, Exception):
        return "equal results" if got == expected else None
    if isinstance(result, type(expected[0])) and arrays == expected[1]:
        return "equal exceptions"
    if isinstance(result, ZeroDivisionError):
        with np.errstate(divide="raise"):
            is_right = isinstance(outcome(function, inputs())[0], FloatingPointError)
    else:
        is_right = "does not fit" in str(result) or "cannot convert" in str(result)
    return "raised alone" if is_right else None


def try_seed(seed, verdicts, shows):
    writer = Writer(seed)
    text, file = writer.function(), f"<seed {seed}>"
    if shows:
        tap.note(text)
    linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    exec(compile(text, file, "exec"), names := {"__name__": "generated", **NAMES})
    compiled, cases = gate.jit(names["f"]), [writer.inputs() for _ in range(3)]
    for is_hot in [False, True][:1 + (seed % 4 == 0)]:
        if is_hot:
            compiled.optimize()
        for inputs in cases:
            try:
                got = outcome(compiled, inputs())
            except Exception as error:
                got = error, None
            verdicts[verdict := judge(got, names["f"], inputs)] += 1
            if not verdict:
                tap.note(f"seed {seed}:\n{text}{inputs()}\n     got: {got}\n"
                         f"expected: {outcome(names['f'], inputs())}")
                return
    del linecache.cache[file]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    if IS_NUMPY_1:
        np._set_promotion_state("weak")  # the rules of NumPy 2
    verdicts = collections.Counter()
    for seed in range(options.first, options.first + options.count):
        try_seed(seed, verdicts, options.show)
    tap.equal(verdicts.pop(None, 0), 0,
              f"{options.count} functions agree with NumPy {np.__version__}")
    tap.note(", ".join(f"{count} calls {verdict}" for verdict, count in verdicts.most_common()))
    tap.ok(verdicts["equal results"] > verdicts.total() / 2, "most calls return")
    tap.ok(verdicts["raised alone"] < verdicts.total() / 6, "few raise where NumPy does not")
    tap.done()


main()
