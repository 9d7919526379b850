"""@gate.jit against numba.njit, on the kernels of python_kernels.py, in one Python.

That Python must have Numba: docs/python.md says how to get a build for one.
"""

import importlib.util
import os
import statistics
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import bench

if not importlib.util.find_spec("numba"):
    print(f"{sys.executable} has no Numba to compare with.")
    sys.exit()

STAGE = os.environ["GATE_BUILD"] + "/bindings/stage"
sys.path.insert(0, STAGE)
import gate  # noqa: E402
import numpy  # noqa: E402
import python_kernels  # noqa: E402

numba = importlib.import_module("numba")

Times = dict[str, tuple[float, float]]  # gate's and Numba's

CALLS = 200_000
NEW_PROCESS = """
import os, time
clock = time.{clock}
start = clock()
import numpy
print(clock() - start, flush=True)
import {module}, python_kernels
kernel = python_kernels.{kernel}
{module}.{decorator}(kernel)(*python_kernels.CASES[kernel](0))
os._exit(0)
"""


def first_result(module: str, decorator: str, kernel: str) -> float:
    script = NEW_PROCESS.format(clock="process_time" if bench.CPU_TIME else "perf_counter",
                                module=module, decorator=decorator, kernel=kernel)
    start = bench.now()
    numpys = float(bench.execute(sys.executable, "-c", script))
    return bench.now() - start - numpys


def first_results() -> Times:
    contenders = [("gate", "jit"), ("numba", "njit")]
    times = {}
    with tempfile.TemporaryDirectory() as bytecode:
        # Both packages are as if installed, with their bytecode, once each has been imported.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=bytecode, OPENBLAS_NUM_THREADS="1",
                          PYTHONPATH=f"{STAGE}:{os.path.dirname(python_kernels.__file__)}")
        for contender in contenders:
            first_result(*contender, "stencil")
        for kernel in python_kernels.CASES:
            rounds = [[first_result(*contender, kernel.__name__) for contender in contenders]
                      for _ in range(bench.ROUNDS)]
            times[kernel.__name__] = min(own for own, _ in rounds), min(peer for _, peer in rounds)
    return times


def race(function: Callable[..., Any], arguments: tuple[Any, ...], calls: int) -> tuple[float,
                                                                                        float]:
    own, peer = gate.jit(function), numba.njit(function)
    expected = peer(*arguments)
    for _ in ("on the fast engine", "on LLVM"):
        bench.check(numpy.array_equal(own(*arguments), expected), f"{function.__name__} differs")
        own.optimize()
    names = {f"x{index}": argument for index, argument in enumerate(arguments)}
    timers = [timeit.Timer(f"f({', '.join(names)})", globals={"f": f, **names})
              for f in (own, peer)]
    best = bench.race({timer: partial(timer.timeit, calls) for timer in timers})
    return best[timers[0]] / calls, best[timers[1]] / calls


def hot_code() -> Times:
    return {kernel.__name__: race(kernel, case(1), 3)
            for kernel, case in python_kernels.CASES.items()}


def calls() -> Times:
    def dot(a: Any, b: Any, scale: Any) -> Any:
        total = 0.0
        for i in range(len(a)):
            total += a[i] * b[i]
        return total * scale

    items = numpy.ones(4)
    return {"two integers": race(lambda a, b: a + b, (1000, 2), CALLS),
            "two arrays and a float": race(dot, (items, items, 0.5), CALLS),
            "a new array": race(lambda n: numpy.zeros(n), (4,), CALLS)}


def main() -> None:
    peer = f"Numba {numba.__version__}"
    bench.begin("Against Numba",
                f"Python {sys.version.split()[0]} and NumPy {numpy.__version__}. Both decorators "
                "have their defaults: gate checks, and Numba does not.\nA first result is timed "
                "from the start of a process, less NumPy's import, on a small input.")
    tables = [("First result", first_results(), 0.1), ("Hot code", hot_code(), 1),
              ("A call", calls(), 1)]
    for title, times, most in tables:
        own, others = map(statistics.geometric_mean, zip(*times.values()))
        bench.compare(f"{title}, geometric mean of {len(times)}", own, "s", peer, others, most)
    for title, times, _ in tables:
        print(f"\n### {title}\n")
        for name, (own, others) in times.items():
            bench.compare(name.replace("_", " "), own, "s", peer, others)


main()
