"""The compilers that take whole C programs, and a race between them on one program."""

import dataclasses
import functools
import math
import os
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bench

BUILD = Path(os.environ["GATE_BUILD"])
CLANG = os.environ["GATE_CLANG"]
STOPWATCH = BUILD / "bench" / "stopwatch"
# libtool's wrapper script would be timed too.
GATEC = ["env", f"LD_LIBRARY_PATH={BUILD}/.libs", str(BUILD / ".libs" / "gatec")]
# Without contraction, every compiler's floats must agree to the bit.
C_FLAGS = ["-w", "-fPIE", "-ffp-contract=off", "-I/usr/share/duktape",
           "-I/usr/share/cargo/registry/lua52-sys-0.1.2/lua/src"]

# How clang makes the bitcode that a race starts from.
UNOPTIMISED = ["-O2", "-Xclang", "-disable-llvm-passes"]
VECTORISED = ["-O3", "-march=x86-64-v3"]
NOT_VECTORISED = [*VECTORISED, "-fno-vectorize", "-fno-slp-vectorize"]

BASELINE = "clang -O2"
BACK_END = "clang's back end"
FAST = [f"fast engine -O{level}" for level in range(3)]
LLVM = [f"LLVM -O{level}" for level in range(3)]

FROM_BITCODE = {
    BASELINE: [CLANG, "-O2", "-fPIE", "-c"],
    BACK_END: [CLANG, *VECTORISED, "-Xclang", "-disable-llvm-passes", "-fPIE", "-c"],
    **{name: [*GATEC, f"-O{level}"] for level, name in enumerate(LLVM)},
}
FROM_SOURCE = {"gcc -O2": ["gcc", "-O2", *C_FLAGS, "-c"], "tcc": ["tcc", *C_FLAGS, "-c"]}
# A compile to an object takes so long that few rounds tell its time.
OBJECT_ROUNDS = min(bench.ROUNDS, 2)

Arguments = tuple[object, ...]


@dataclasses.dataclass
class Program:
    name: str
    source: Path
    arguments: Arguments = ()
    other_inputs: tuple[Arguments, ...] = ()


@dataclasses.dataclass
class Times:
    runs: list[float]  # by input
    compile: float = math.inf
    # The rest is known only of the fast engine, whose compile starts after the reading.
    read: float = math.inf
    parse: float = math.inf  # by LLVM alone
    gates: float = 0

    @property
    def run(self) -> float:
        return statistics.geometric_mean(self.runs)


def make_bitcode(program: Program, flags: Sequence[str], path: Path) -> None:
    bench.execute(CLANG, *flags, *C_FLAGS, "-emit-llvm", "-c", program.source, "-o", path)


class Race:
    def __init__(self, program: Program, flags: Sequence[str], directory: Path) -> None:
        self.program = program
        self.inputs = [program.arguments, *program.other_inputs]
        self.directory = directory
        self.bitcode = directory / "program.bc"
        self.outputs: list[dict[str, str]] = [{} for _ in self.inputs]
        make_bitcode(program, flags, self.bitcode)

    def compile(self, name: str) -> None:
        command = ([*FROM_BITCODE[name], self.bitcode] if name in FROM_BITCODE else
                   [*FROM_SOURCE[name], self.program.source])
        bench.execute(*command, "-o", self.directory / f"{name}.o")

    def link(self, name: str) -> None:
        bench.execute("tcc" if name == "tcc" else "gcc", self.directory / f"{name}.o", "-lm",
                      "-o", self.directory / name)

    def check(self, name: str, index: int, output: str) -> None:
        outputs = self.outputs[index]
        outputs[name] = output
        bench.check(output and len(set(outputs.values())) == 1,
                    f"{self.program.name}: the outputs differ: {outputs}")

    def run_linked(self, name: str, index: int) -> float:
        return bench.seconds(lambda: self.check(
            name, index, bench.execute(self.directory / name, *self.inputs[index])))

    def run_in_jit(self, name: str, index: int, best: Times) -> float:
        *lines, last = bench.execute(STOPWATCH, self.bitcode, FAST.index(name),
                                     *self.inputs[index]).splitlines(keepends=True)
        self.check(name, index, "".join(lines))
        read, compiled, run, best.gates = map(float, last.split())
        best.read, best.compile = min(best.read, read), min(best.compile, compiled)
        return run

    def measure(self, names: Sequence[str], rounds: int) -> dict[str, Times]:
        times = {name: Times([math.inf] * len(self.inputs)) for name in names}
        objects = [name for name in names if name not in FAST]
        for name in objects * min(rounds, OBJECT_ROUNDS):
            seconds = bench.seconds(functools.partial(self.compile, name))
            times[name].compile = min(times[name].compile, seconds)
        for name in objects:
            self.link(name)
        for _ in range(rounds):
            parse = float(bench.execute(STOPWATCH, self.bitcode))
            for name, best in times.items():
                best.parse = min(best.parse, parse)
                for index, before in enumerate(best.runs):
                    best.runs[index] = min(before, self.run_in_jit(name, index, best)
                                           if name in FAST else self.run_linked(name, index))
        return times


def race(program: Program, names: Sequence[str], flags: Sequence[str] = tuple(UNOPTIMISED),
         rounds: int = bench.ROUNDS) -> dict[str, Times]:
    """Each compiler's best times on a program. All must give the same output."""
    with tempfile.TemporaryDirectory(prefix="gate-") as directory:
        return Race(program, flags, Path(directory)).measure(names, rounds)
