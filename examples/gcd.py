"""Builds Euclid's algorithm as a circuit, compiles it and calls it."""

import gate
from gate import u64


@gate.jit
def gcd(x: u64, y: u64) -> u64:
    a, b = gate.Var(x), gate.Var(y)
    with gate.while_(lambda: b.value != 0):
        a.value, b.value = b.value, a.value % b.value
    return a.value


print(gcd(1071, 462))
