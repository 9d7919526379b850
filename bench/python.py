"""Python's two benchmarks: a fused expression against NumPy, and a call against one by ctypes.

From the build directory: t/run --python ../bench/python.py
"""

import ctypes
import runpy
import timeit
from pathlib import Path
from typing import Any

import numpy

import gate
from gate import capi, i64

ROUNDS = 15


def best_times(statements: list[str], names: dict[str, Any], number: int) -> list[float]:
    """The least time that each statement takes. They take turns, so that noise hits all alike."""
    timers = [timeit.Timer(statement, globals=names) for statement in statements]
    rounds = [[timer.timeit(number) / number for timer in timers] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds)]


def fused_expression() -> None:
    example = runpy.run_path(str(Path(__file__).resolve().parents[1] / "examples/fused.py"))
    plain = example["rosenbrock"]
    fused = example["fuse"](plain)
    x, y = numpy.random.default_rng(1).uniform(-2, 2, (2, 10_000_000))
    if not numpy.array_equal(plain(x, y), fused(x, y)):
        raise SystemExit("the fused loop differs from NumPy")
    theirs, ours = best_times(["plain(x, y)", "fused(x, y)"], locals(), 1)
    print("Rosenbrock's function over 10 million doubles, into a new array, on one thread")
    print(f"  NumPy {numpy.__version__:14} {theirs * 1e3:7.1f} ms")
    print(f"  fused loop           {ours * 1e3:7.1f} ms   {theirs / ours:.2f}x faster (target: 3)")


def call() -> None:
    @gate.jit
    def add(a: i64, b: i64) -> i64:
        return a + b

    compiled = add.compiled
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
    foreign = prototype(capi.function_address(compiled))
    if not add(1000, 2) == compiled(1000, 2) == foreign(1000, 2) == 1002:
        raise SystemExit("a call gives the wrong sum")
    statements = ["foreign(1000, 2)", "add(1000, 2)", "compiled(1000, 2)"]
    theirs, *ours = best_times(statements, locals(), 100_000)
    print("A call of the same machine code, with two integers; each releases the GIL")
    print(f"  ctypes               {theirs * 1e9:7.0f} ns")
    for name, time in zip(["@gate.jit function", "its .compiled"], ours):
        print(f"  {name:20} {time * 1e9:7.0f} ns   {time / theirs:.2f} of ctypes (target: 1)")


if __name__ == "__main__":
    fused_expression()
    call()
