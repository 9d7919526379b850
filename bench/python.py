"""From Python: a fused expression against NumPy's own, and a call against one through ctypes."""

import ctypes
import os
import runpy
import sys
import timeit
from collections.abc import Callable
from functools import partial

import numpy

import bench

sys.path.insert(0, os.environ["GATE_BUILD"] + "/bindings/stage")
import gate  # noqa: E402

CALLS = 500_000


def fused_expression() -> None:
    example = runpy.run_path(os.environ["GATE_SOURCE"] + "/examples/fused.py")
    plain = example["rosenbrock"]
    fused = example["fuse"](plain)
    x, y = numpy.random.default_rng(1).uniform(-2, 2, (2, 10_000_000))
    bench.check(numpy.array_equal(plain(x, y), fused(x, y)), "the fused loop differs from NumPy")
    best = bench.race({"numpy": partial(plain, x, y), "fused": partial(fused, x, y)})
    bench.compare("The fused expression", best["fused"], "s",
                  f"NumPy {numpy.__version__}", best["numpy"], most=1 / 3)


def call() -> None:
    @gate.jit
    def add(a: gate.i64, b: gate.i64) -> gate.i64:
        return a + b

    handle = gate.capi.jit_function(add.module.compile().handle, "add")
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
    callables: dict[str, Callable[..., object]] = {
        "ctypes": prototype(gate.capi.function_address(handle)),
        "A call of a `@gate.jit` function": add,
        "A call of a `gate.capi` function handle": handle,
    }
    bench.check(all(f(1000, 2) == 1002 for f in callables.values()), "a call gives the wrong sum")
    add.optimize()
    best = bench.race({name: partial(timeit.Timer("f(1000, 2)", globals={"f": f}).timeit, CALLS)
                       for name, f in callables.items()})
    peer = best.pop("ctypes")
    for name, seconds in best.items():
        bench.compare(name, seconds / CALLS, "s", "ctypes", peer / CALLS, most=1)


bench.begin("From Python",
            "The expression is Rosenbrock's function from `examples/fused.py`, over 10 million\n"
            "doubles into a new array, on one thread, with equal results. The calls add two\n"
            "integers. That of a `@gate.jit` function is so brief that it keeps the GIL.")
fused_expression()
call()
