"""What each operation gives, worked out with Python's unbounded integers and exact fractions."""

import functools
import math
import operator
from fractions import Fraction

from .values import (DIGITS, Choice, either, from_float, infinity, is_nan, mask, quiet_bit, signed,
                     to_float)


class Trap(int):
    """A trap code, in place of results."""


DIVIDE_BY_ZERO, DIVIDE_OVERFLOW = Trap(1), Trap(2)


def clamp(value, least, most):
    return max(least, min(value, most))


def clamp_signed(w, value):
    return clamp(value, -(1 << w - 1), mask(w - 1))


def quotient(a, b):
    return math.trunc(Fraction(a, b))


def signed_division(w, a, b):
    if b == 0:
        return DIVIDE_BY_ZERO
    return DIVIDE_OVERFLOW if quotient(a, b) == 1 << w - 1 else quotient(a, b)


def digits(w, value):
    return format(value, f"0{w}b")


def places(mask_):
    return [at for at in range(mask_.bit_length()) if mask_ >> at & 1]


def carryless(a, b):
    return functools.reduce(operator.xor, (a << at for at in places(b)), 0)


def crc32c(w, data, crc):
    """The remainder of a long division by Castagnoli's polynomial, with every bit reflected."""
    rest = int(digits(w, data)[::-1], 2) << 32 ^ int(digits(32, crc)[::-1], 2) << w
    while rest >> 32:
        rest ^= 0x11EDC6F41 << rest.bit_length() - 33
    return int(digits(32, rest)[::-1], 2)


ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
RING = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}

# These take the width and their operands as unsigned numbers. The result is wrapped afterwards.
UNSIGNED = {
    **{name: lambda w, a, b, f=f: f(a, b) for name, f in RING.items()},
    **{f"u{name}": lambda w, a, b, f=f: f(a, b) for name, f in ORDERS.items()},
    "eq": lambda w, a, b: a == b,
    "ne": lambda w, a, b: a != b,
    "udiv": lambda w, a, b: a // b if b else DIVIDE_BY_ZERO,
    "urem": lambda w, a, b: a % b if b else DIVIDE_BY_ZERO,
    "umulh": lambda w, a, b: a * b >> w,
    "neg": lambda w, a: -a,
    "not": lambda w, a: ~a,
    "and": lambda w, a, b: a & b,
    "or": lambda w, a, b: a | b,
    "xor": lambda w, a, b: a ^ b,
    "shl": lambda w, a, n: a << n % w,
    "lshr": lambda w, a, n: a >> n % w,
    "ashr": lambda w, a, n: signed(w, a) >> n % w,
    "rotl": lambda w, a, n: (a << w | a) << n % w >> w,
    "rotr": lambda w, a, n: (a << w | a) >> n % w,
    "fshl": lambda w, a, b, n: (a << w | b) << n % w >> w,
    "fshr": lambda w, a, b, n: (a << w | b) >> n % w,
    "clz": lambda w, a: w - a.bit_length(),
    "ctz": lambda w, a: w - len(digits(w, a).rstrip("0")),
    "popcnt": lambda w, a: digits(w, a).count("1"),
    "bswap": lambda w, a: int.from_bytes(a.to_bytes(w // 8, "little"), "big"),
    "bitrev": lambda w, a: int(digits(w, a)[::-1], 2),
    "pext": lambda w, a, b: sum((a >> at & 1) << i for i, at in enumerate(places(b))),
    "pdep": lambda w, a, b: sum((a >> i & 1) << at for i, at in enumerate(places(b))),
    "clmul": lambda w, a, b: carryless(a, b),
    "clmulh": lambda w, a, b: carryless(a, b) >> w,
    "umin": lambda w, a, b: min(a, b),
    "umax": lambda w, a, b: max(a, b),
    "uadd_sat": lambda w, a, b: min(a + b, mask(w)),
    "usub_sat": lambda w, a, b: max(a - b, 0),
}

# These take signed numbers.
SIGNED = {
    **{f"s{name}": lambda w, a, b, f=f: f(a, b) for name, f in ORDERS.items()},
    "sdiv": signed_division,
    "srem": lambda w, a, b: a - b * quotient(a, b) if b else DIVIDE_BY_ZERO,
    "smulh": lambda w, a, b: a * b >> w,
    "abs": lambda w, a: abs(a),
    "smin": lambda w, a, b: min(a, b),
    "smax": lambda w, a, b: max(a, b),
    "sadd_sat": lambda w, a, b: clamp_signed(w, a + b),
    "ssub_sat": lambda w, a, b: clamp_signed(w, a - b),
}


def integer_operation(op, w, *operands):
    if op in SIGNED:
        result = SIGNED[op](w, *(signed(w, operand) for operand in operands))
    else:
        result = UNSIGNED[op](w, *operands)
    return result if isinstance(result, Trap) else result & mask(w)


def checked_operation(op, w, a, b):
    """The wrapped result and the flag."""
    read = functools.partial(signed, w) if op[0] == "s" else int
    exact = RING[op[1:4]](read(a), read(b))
    return exact & mask(w), int(read(exact & mask(w)) != exact)


def nearest(w, exact):
    """The bits of the float nearest to a fraction, ties to even."""
    size = abs(exact)
    if not size:
        return 0
    bias = infinity(w) >> DIGITS[w] + 1
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = max(exponent - (size < Fraction(2)**exponent), 1 - bias)
    units = round(size / Fraction(2)**(exponent - DIGITS[w]))
    return min((exponent + bias - 1 << DIGITS[w]) + units, infinity(w)) | (exact < 0) << w - 1


def some_nan(w, *operands):
    """A quiet NaN of either sign, with no payload or that of an operand."""
    canonical = infinity(w) | quiet_bit(w)
    allowed = [x | canonical for x in operands if is_nan(w, x)] + [canonical]
    return Choice(allowed[0], lambda got: any((got ^ x) & mask(w - 1) == 0 for x in allowed))


def divide(x, y):
    if y:
        return x / y
    return math.copysign(math.inf, x) * math.copysign(1, y) if x else math.nan


def square_root(x):
    """Close enough to round as the true root does: it is inexact only where that is."""
    scaled = int(x * 4**1200)
    root = math.isqrt(scaled)
    return Fraction(2 * root + (root * root != scaled), 2**1201)


def round_away(x):
    return math.floor(abs(x) + Fraction(1, 2)) * (1 if x > 0 else -1)


def keeping_sign(x):
    return x if math.isinf(x) else math.copysign(0, x)


def multiply_add(x, y, z):
    return z if math.isinf(z) and math.isfinite(x) and math.isfinite(y) else x * y + z


def zero_aware(choose):
    return lambda x, y: choose(x, y, key=lambda number: (number, math.copysign(1, number)))


# The exact result of finite operands, or 0 where there is none. Then the result for the rest, which
# needs no rounding: where that is a zero, or an operand is infinite.
FLOAT = {
    "fadd": (operator.add, operator.add),
    "fsub": (operator.sub, operator.sub),
    "fmul": (operator.mul, operator.mul),
    "fdiv": (lambda x, y: y and x / y, divide),
    "frem": (lambda x, y: y and x - y * math.trunc(x / y),
             lambda x, y: math.fmod(x, y) if y and math.isfinite(x) else math.nan),
    "sqrt": (lambda x: x > 0 and square_root(x), lambda x: x if x >= 0 else math.nan),
    "fma": (lambda x, y, z: x * y + z, multiply_add),
    "fmin": (min, zero_aware(min)),
    "fmax": (max, zero_aware(max)),
    "floor": (math.floor, keeping_sign),
    "ceil": (math.ceil, keeping_sign),
    "ftrunc": (math.trunc, keeping_sign),
    "nearest": (round, keeping_sign),
    "round": (round_away, keeping_sign),
}


def float_arithmetic(op, w, *operands):
    if any(is_nan(w, x) for x in operands):
        return some_nan(w, *operands)
    numbers = [to_float(w, x) for x in operands]
    exactly, otherwise = FLOAT[op]
    if all(map(math.isfinite, numbers)) and (exact := exactly(*map(Fraction, numbers))):
        return nearest(w, Fraction(exact))
    result = otherwise(*numbers)
    return some_nan(w) if math.isnan(result) else from_float(w, result)


def passing_over_nan(op, w, a, b):
    if is_nan(w, a) == is_nan(w, b):
        return float_arithmetic(op[:4], w, a, b)
    return b if is_nan(w, a) else a


def float_comparison(op, w, a, b):
    x, y = to_float(w, a), to_float(w, b)
    unordered = math.isnan(x) or math.isnan(y)
    relations = {**ORDERS, "eq": operator.eq, "ne": operator.ne}
    if op in ("ford", "funo"):
        return unordered == (op == "funo")
    if op == "fone":
        return not unordered and x != y
    return (unordered and op[1] == "u") or relations[op[-2:]](x, y)


@functools.cache
def float_operation(op, w, *operands):
    sign = 1 << w - 1
    a = operands[0]
    if op in ("fneg", "fabs", "copysign"):
        return a & ~sign | {"fneg": ~a, "fabs": 0, "copysign": operands[-1]}[op] & sign
    if op == "fmuladd":
        product = float_arithmetic("fmul", w, *operands[:2])
        return either(float_arithmetic("fadd", w, product, operands[2]),
                      float_arithmetic("fma", w, *operands))
    if op in ("fminnum", "fmaxnum"):
        return passing_over_nan(op, w, *operands)
    if op in FLOAT:
        return float_arithmetic(op, w, *operands)
    return int(float_comparison(op, w, *operands))


def float_to_float(source, w, a):
    number = to_float(source, a)
    if math.isnan(number):
        payload = (a & mask(DIGITS[source])) << DIGITS[w] >> DIGITS[source]
        return some_nan(w, a >> source - 1 << w - 1 | infinity(w) | quiet_bit(w) | payload)
    if number and math.isfinite(number):
        return nearest(w, Fraction(number))
    return from_float(w, number)


def integer_range(op, w):
    return (-(1 << w - 1), mask(w - 1)) if op == "ftos" else (0, mask(w))


def conversion(op, source, w, a):
    """From a lane of `source` bits to one of `w`."""
    if op in ("fpromote", "fdemote"):
        return float_to_float(source, w, a)
    if op in ("ftos", "ftou"):
        number = to_float(source, a)
        return 0 if math.isnan(number) else int(clamp(number, *integer_range(op, w))) & mask(w)
    if op in ("sext", "stof"):
        a = signed(source, a)
    return nearest(w, Fraction(a)) if op in ("stof", "utof") else a & mask(w)


def keeps_promise(flag, op, w, operands):
    """Whether integer operands are such as a flag says that they are."""
    a, b = operands[0], operands[-1]
    if flag == "unchecked":
        if op in ("shl", "lshr", "ashr"):
            return b < w
        return b != 0 and not (op in ("sdiv", "srem") and (a, b) == (1 << w - 1, mask(w)))
    if flag == "exact":
        if op in ("lshr", "ashr"):
            return a & mask(b % w) == 0
        return b == 0 or integer_operation(op[0] + "rem", w, a, b) == 0
    read = functools.partial(signed, w) if flag == "nsw" else int
    if op == "shl":
        exact = read(a) << b % w
    else:
        exact = {**RING, "neg": operator.neg, "abs": abs}[op](*map(read, operands))
    return read(exact & mask(w)) == exact
