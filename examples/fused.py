"""Fuses a NumPy expression into one loop, which makes no temporary arrays.

The same Python function runs on arrays, one operation at a time, and on gate's values, to build the
loop's body. Both round alike, so the results are equal bit for bit.
"""

from collections.abc import Callable
from typing import Any

import numpy
from numpy.typing import NDArray

import gate


def fuse(expression: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    @gate.jit
    def fused(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
        if x.shape != y.shape:
            raise ValueError(f"the shapes {x.shape} and {y.shape} differ")
        out = numpy.empty_like(x)
        for i in range(len(x)):
            out[i] = expression(x[i], y[i])
        return out

    return fused


def rosenbrock(x: Any, y: Any) -> Any:
    """Rosenbrock's function, which tests optimisers."""
    return (1 - x) * (1 - x) + 100 * (y - x * x) * (y - x * x)


def main() -> None:
    x, y = numpy.random.default_rng(1).uniform(-2, 2, (2, 100_003))
    equal = numpy.array_equal(fuse(rosenbrock)(x, y), rosenbrock(x, y))
    print("the fused loop", "agrees with" if equal else "differs from", "NumPy")


if __name__ == "__main__":
    main()
