"""Compiles Euclid's algorithm and calls it."""

import gate


@gate.jit
def gcd(a: int, b: int) -> int:
    while b != 0:
        a, b = b, a % b
    return a


print(gcd(1071, 462))
