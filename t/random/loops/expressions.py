"""Random expressions, in the shapes that LLVM's select, minimum and cast patterns look for.

Nothing here has a flag or can trap. A subclass says where the leaves come from.
"""

import contextlib
import itertools
import random

from program import FLOATS, INTEGERS, Statement, Value, width

INTEGER_TESTS = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_TESTS = "flt fle fgt fge fult fule fugt fuge".split() * 2 + \
    "feq fne ford funo fone fueq".split()
INTEGER_UNARY = "neg not abs abs popcnt clz ctz bitrev".split()
INTEGER_BINARY = "add sub mul and or xor".split() * 3 + \
    "smin smax umin umax sadd_sat uadd_sat ssub_sat usub_sat smulh umulh".split()
SHIFTS = "shl lshr ashr shl lshr ashr rotl rotr".split()
FLOAT_UNARY = "sqrt floor ceil ftrunc nearest round".split()
FLOAT_BINARY = "fadd fsub fmul".split() * 2 + ["fdiv"]
FLOAT_EXTREMA = "fmin fmax fminnum fmaxnum".split()
FLOAT_LITERALS = "0.0 0.0 0.0 -0.0 -0.0 1.0 1.0 -1.0 2.0 0.5 255.0 -128.0 inf -inf nan".split()


class Expressions:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.statements = []
        self.known = []  # values that the current block may use again
        self.numbers = itertools.count()

    def leaf(self, kind):
        raise NotImplementedError

    # Choices.

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def weighted(self, weights):
        return self.random.choices(list(weights), weights.values())[0]

    def either_order(self, a, b):
        return (a, b) if self.chance(0.5) else (b, a)

    # Statements.

    def fresh(self, kind, loose=False):
        return Value(f"%v{next(self.numbers)}", kind, loose and kind in FLOATS)

    def label(self, name):
        return f"{name}{next(self.numbers)}"

    def line(self, form, *operands, **properties):
        self.statements.append(Statement(form, operands, **properties))

    def start_block(self, label, *parameters):
        typed = ", ".join(f"{value.kind} {value}" for value in parameters)
        self.line(f"{label}({typed}):" if parameters else f"{label}:")

    def define(self, kind, form, *operands, loose=False, optional=True, arithmetic=None):
        result = self.fresh(kind, loose or any(value.loose for value in operands))
        self.line(form, *operands, result=result, optional=optional, arithmetic=arithmetic)
        return result

    def apply(self, opcode, *operands, kind=None, **properties):
        form = f"{opcode} {operands[-1].kind} " + ", ".join(["{}"] * len(operands))
        return self.define(kind or operands[-1].kind, form, *operands, **properties)

    def cast(self, opcode, value, kind, **properties):
        return self.define(kind, f"{opcode} {value.kind} {{}} to {kind}", value, **properties)

    def arithmetic(self, opcode, *operands):
        return self.apply(opcode, *operands, loose=True, arithmetic=opcode)

    @contextlib.contextmanager
    def scope(self):
        """Forgets the values of blocks that do not dominate what follows."""
        count = len(self.known)
        yield
        del self.known[count:]

    # Values of any type.

    def number(self, kind, value):
        return Value(str(value if -128 <= value < 0 else value % (1 << width(kind))), kind)

    def constant(self, kind):
        if kind in FLOATS:
            return Value(self.pick(*FLOAT_LITERALS), kind)
        top = 1 << width(kind) - 1
        return self.number(kind, self.pick(0, 0, 1, 1, -1, 2, 3, 7, 15, 100, 127, 128, 255, top,
                                           top - 1, self.random.getrandbits(64)))

    def value(self, kind, depth):
        if depth <= 0:
            return self.leaf(kind)
        makers = self.float_makers() if kind in FLOATS else self.integer_makers()
        value = self.weighted(makers)(kind, depth - 1)
        self.known.append(value)
        return value

    def operand(self, kind, depth):
        if self.chance(0.35):
            return self.constant(kind)
        return self.value(kind, self.random.randint(0, max(depth, 0)))

    def convert(self, value, kind):
        if value.kind == kind:
            return value
        wider = width(kind) > width(value.kind)
        if value.kind in FLOATS and kind in FLOATS:
            opcode = "fpromote" if wider else "fdemote"
            return self.cast(opcode, value, kind, loose=True, arithmetic=opcode)
        if value.kind in FLOATS:
            return self.cast(self.pick("ftos", "ftou"), value, kind)
        if kind in FLOATS:
            return self.cast(self.pick("stof", "utof"), value, kind)
        return self.cast(self.pick("zext", "sext") if wider else "trunc", value, kind)

    def converted(self, kind, depth):
        return self.convert(self.value(self.pick(*INTEGERS, *FLOATS), depth), kind)

    def compare(self, a, b):
        tests = FLOAT_TESTS if a.kind in FLOATS else INTEGER_TESTS
        return self.apply(self.pick(*tests), a, b, kind="i1")

    def condition(self, kind, depth):
        test = self.compare(self.value(kind, depth), self.operand(kind, 0))
        if self.chance(0.15):
            return self.apply(self.pick("and", "or", "xor"), test, self.condition(kind, 0))
        return test

    def choose(self, test, make_a, make_b):
        """One of two values, by a select or by a branch that LLVM can turn into one."""
        if self.chance(0.75):
            return self.apply("select", test, make_a(), make_b())
        labels, join, arms = (self.label("then"), self.label("else")), self.label("join"), []
        self.line(f"branch {{}}, {labels[0]}, {labels[1]}", test, diamond=join)
        for label, make in zip(labels, (make_a, make_b)):
            self.line(f"{label}:", diamond=join)
            with self.scope():
                arms.append(make())
                self.line(f"jump {join}({{}})", arms[-1], diamond=join)
        result = self.fresh(arms[0].kind, arms[0].loose or arms[1].loose)
        self.line(f"{join}({result.kind} {result}):", *arms, result=result, optional=True,
                  diamond=join)
        return result

    def choose_between(self, test, a, b):
        a, b = self.either_order(a, b)
        return self.choose(test, lambda: a, lambda: b)

    def any_select(self, kind, depth):
        test = self.condition(self.pick(kind, kind, "i32", "f32"), depth)
        return self.choose(test, lambda: self.operand(kind, depth), lambda: self.operand(kind, 0))

    def extremum(self, a, b):
        if self.chance(0.7):
            return self.choose_between(self.compare(a, b), a, b)
        if a.kind in FLOATS:
            return self.arithmetic(self.pick(*FLOAT_EXTREMA), a, b)
        return self.apply(self.pick("smin", "smax", "umin", "umax"), a, b)

    def clamp(self, kind, depth):
        value = self.extremum(self.value(kind, depth), self.operand(kind, 0))
        return self.extremum(value, self.constant(kind)) if self.chance(0.5) else value

    def select_across_cast(self, kind, depth):
        """Compares in one type, and chooses between the same two values in another."""
        family = FLOATS if (kind in FLOATS) == self.chance(0.85) else INTEGERS
        source = self.pick(*(other for other in family if other != kind))
        a, b = self.value(source, depth), self.operand(source, 0)
        same_literal = b.literal and source in FLOATS and kind in FLOATS
        other = Value(b.text, kind) if same_literal else self.convert(b, kind)
        return self.choose_between(self.compare(a, b), self.convert(a, kind), other)

    def select_of_relatives(self, kind, depth):
        """Tests a value, and chooses between things made of it: magnitudes, signs and the like."""
        value = self.value(kind, depth)
        zero = Value(self.pick("0.0", "0.0", "-0.0") if kind in FLOATS else "0", kind)
        bound = zero if self.chance(0.6) else self.operand(kind, 0)
        relative = self.float_relative if kind in FLOATS else self.integer_relative

        def changed():
            return relative(value, bound)

        arms = self.either_order(changed, (lambda: value) if self.chance(0.65) else changed)
        return self.choose(self.compare(value, bound), *arms)

    # Integers.

    def integer_makers(self):
        return {self.integer_binary: 8, self.integer_unary: 1, self.shift: 2, self.division: 1,
                self.widened: 2, self.converted: 2, self.any_select: 2, self.clamp: 2,
                self.select_of_relatives: 2, self.select_across_cast: 1, self.truth: 1,
                self.float_bits: 0.5}

    def integer_unary(self, kind, depth):
        return self.apply(self.pick(*INTEGER_UNARY), self.value(kind, depth))

    def integer_binary(self, kind, depth):
        operands = self.either_order(self.value(kind, depth), self.operand(kind, depth))
        return self.apply(self.pick(*INTEGER_BINARY), *operands)

    def shift(self, kind, depth):
        count = self.number(kind, self.random.randrange(width(kind) + 2))
        return self.apply(self.pick(*SHIFTS), self.value(kind, depth),
                          count if self.chance(0.7) else self.leaf(kind))

    def division(self, kind, depth):
        value = self.value(kind, depth)
        if self.chance(0.8):
            divisor = self.number(kind, self.pick(2, 3, 7, 8, 10, 127, -3, -128))
            return self.apply(self.pick("udiv", "urem", "sdiv", "srem"), value, divisor)
        divisor, opcode = self.leaf(kind), self.pick("udiv", "urem", "srem")
        divisor = self.apply("umax", divisor, self.number(kind, 1), optional=False)
        return self.apply(opcode, value, divisor)

    def widened(self, kind, depth):
        """Works at twice the width, as averages, high products and saturation are written."""
        if kind == "i64":
            return self.apply("mul", *(self.convert(self.leaf("i32"), kind) for _ in range(2)))
        wide, extend = f"i{2 * width(kind)}", self.pick("zext", "sext")
        a, b = (self.cast(extend, self.value(kind, deep), wide) for deep in (depth, 0))
        value = self.apply(self.pick("add", "sub", "mul"), a, b)
        if self.chance(0.5):
            value = self.apply("add", value, self.number(wide, self.pick(0, 1)))
            count = self.number(wide, self.pick(1, width(kind) - 1, width(kind)))
            value = self.apply(self.pick("lshr", "ashr"), value, count)
        else:
            half = 1 << width(kind) - 1
            low, high = self.pick((-half, half - 1), (0, 2 * half - 1))
            value = self.apply("smax", value, self.number(wide, low))
            value = self.apply("smin", value, self.number(wide, high))
        return self.cast("trunc", value, kind)

    def truth(self, kind, depth):
        return self.convert(self.condition(self.pick(kind, *FLOATS), depth), kind)

    def float_bits(self, kind, depth):
        return self.convert(self.bits_of(self.value(self.pick(*FLOATS), depth)), kind)

    def integer_relative(self, value, bound):
        return self.pick(lambda: self.apply(self.pick("neg", "not"), value),
                         lambda: self.apply("sub", *self.either_order(value, bound)),
                         lambda: self.apply(self.pick(*INTEGER_BINARY), value, bound),
                         lambda: self.constant(value.kind))()

    # Floats.

    def float_makers(self):
        return {self.select_of_relatives: 7, self.select_across_cast: 3, self.clamp: 4,
                self.any_select: 2, self.float_binary: 4, self.float_unary: 1, self.signed: 2,
                self.select_by_sign: 1, self.converted: 1.5, self.fused: 0.2}

    def exact(self, value):
        """The value, or 1 for a NaN whose bits are open."""
        if not value.loose:
            return value
        is_nan = self.apply("funo", value, value, kind="i1", optional=False)
        result = self.fresh(value.kind)
        self.line(f"select {value.kind} {{}}, 1.0, {{}}", is_nan, value, result=result)
        return result

    def bits_of(self, value):
        return self.cast("bitcast", self.exact(value), f"i{width(value.kind)}")

    def float_unary(self, kind, depth):
        return self.arithmetic(self.pick(*FLOAT_UNARY), self.value(kind, depth))

    def float_binary(self, kind, depth):
        operands = self.either_order(self.value(kind, depth), self.operand(kind, depth))
        return self.arithmetic(self.pick(*FLOAT_BINARY), *operands)

    def fused(self, kind, depth):
        return self.arithmetic("fma", self.value(kind, depth), self.operand(kind, 0),
                               self.operand(kind, 0))

    def signed(self, kind, depth):
        value = self.value(kind, depth)
        if self.chance(0.6):
            return self.apply(self.pick("fneg", "fabs"), value)
        magnitude, sign = self.either_order(value, self.operand(kind, 0))
        return self.apply("copysign", magnitude, self.exact(sign))

    def select_by_sign(self, kind, depth):
        """Tests the sign bit as an integer, as C's signbit does."""
        value = self.value(kind, depth)
        bits = self.bits_of(value)
        test = self.apply(self.pick("slt", "sge"), bits, self.number(bits.kind, 0), kind="i1")
        magnitude = self.pick(value, self.constant(kind))
        return self.choose_between(test, magnitude, self.apply("fneg", magnitude))

    def float_relative(self, value, bound):
        kind = value.kind
        return self.weighted({
            lambda: self.apply("fneg", value): 3,
            lambda: self.arithmetic("fsub", Value(self.pick("0.0", "0.0", "-0.0"), kind), value): 3,
            lambda: self.apply("fabs", value): 1,
            lambda: self.apply("copysign", self.constant(kind), self.exact(value)): 1,
            lambda: self.arithmetic(self.pick(*FLOAT_BINARY), value, self.operand(kind, 0)): 3,
            lambda: self.arithmetic(self.pick(*FLOAT_BINARY), self.leaf(kind), value): 1,
            lambda: self.constant(kind): 2,
            lambda: bound: 1,
        })()
