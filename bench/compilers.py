"""The compilers that take whole C programs, and a race between them on one program."""

import dataclasses
import functools
import math
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import bench

BUILD = Path(os.environ["GATE_BUILD"])
CLANG = os.environ["GATE_CLANG"]
# libtool's wrapper script would be timed too.
GATEC = ["env", f"LD_LIBRARY_PATH={BUILD}/.libs", str(BUILD / ".libs" / "gatec")]
# Without contraction, every compiler's floats must agree to the bit.
C_FLAGS = ["-w", "-fPIE", "-ffp-contract=off", "-I/usr/share/duktape"]

BASELINE = "clang -O2"
OWN_PASSES = "gatec -O2 --no-llvm-passes"
FAST = "fast engine"
LLVM_JIT = "LLVM JIT, no passes"

FROM_BITCODE = {
    BASELINE: [CLANG, "-O2", "-fPIE", "-c"],
    "gatec -O2": [*GATEC, "-O2"],
    "gatec -O1": [*GATEC, "-O1"],
    "gatec -O0": [*GATEC, "-O0"],
    OWN_PASSES: [*GATEC, "-O2", "--no-llvm-passes"],
}
FROM_SOURCE = {"gcc -O2": ["gcc", "-O2", *C_FLAGS, "-c"], "tcc": ["tcc", *C_FLAGS, "-c"]}
ENGINES = {FAST: "fast", LLVM_JIT: "llvm"}
# No target depends on it, and five rounds of it would take as long as all the rest.
COMPILED_ONCE = "gcc -O2"


@dataclasses.dataclass
class Program:
    name: str
    source: Path
    arguments: tuple[object, ...] = ()


@dataclasses.dataclass
class Times:
    compile: float = math.inf
    run: float = math.inf
    engine: float = math.inf  # in the JIT: the part of the compile after libgate's passes
    fallbacks: float = 0  # how many circuits that engine left to another


class Race:
    def __init__(self, program: Program, directory: Path) -> None:
        self.program = program
        self.directory = directory
        self.bitcode = directory / "program.bc"
        self.outputs: dict[str, str] = {}
        bench.execute(CLANG, "-O2", "-Xclang", "-disable-llvm-passes", *C_FLAGS, "-emit-llvm", "-c",
                      program.source, "-o", self.bitcode)

    def compile(self, name: str) -> None:
        command = ([*FROM_BITCODE[name], self.bitcode] if name in FROM_BITCODE else
                   [*FROM_SOURCE[name], self.program.source])
        bench.execute(*command, "-o", self.directory / f"{name}.o")

    def link(self, name: str) -> None:
        bench.execute("tcc" if name == "tcc" else "gcc", self.directory / f"{name}.o", "-lm",
                      "-o", self.directory / name)

    def check(self, name: str, output: str) -> None:
        self.outputs[name] = output
        bench.check(output and len(set(self.outputs.values())) == 1,
                    f"{self.program.name}: the outputs differ: {self.outputs}")

    def run(self, name: str) -> None:
        self.check(name, bench.execute(self.directory / name, *self.program.arguments))

    def run_in_jit(self, name: str, best: Times) -> None:
        *lines, last = bench.execute(BUILD / "bench" / "stopwatch", ENGINES[name], self.bitcode,
                                     *self.program.arguments).splitlines(keepends=True)
        self.check(name, "".join(lines))
        whole, engine, run, best.fallbacks = map(float, last.split())
        best.compile, best.engine = min(best.compile, whole), min(best.engine, engine)
        best.run = min(best.run, run)

    def measure(self, names: list[str]) -> dict[str, Times]:
        times = {name: Times() for name in names}
        objects = [name for name in names if name not in ENGINES]
        for turn in range(bench.ROUNDS):
            for name in objects:
                if not turn or name != COMPILED_ONCE:
                    seconds = bench.seconds(functools.partial(self.compile, name))
                    times[name].compile = min(times[name].compile, seconds)
        for name in objects:
            self.link(name)
        for _ in range(bench.ROUNDS):
            for name in names:
                if name in ENGINES:
                    self.run_in_jit(name, times[name])
                else:
                    seconds = bench.seconds(functools.partial(self.run, name))
                    times[name].run = min(times[name].run, seconds)
        return times


def race(program: Program, more: Iterable[str] = ()) -> dict[str, Times]:
    """Each compiler's best times on a program. All must give the same output."""
    with tempfile.TemporaryDirectory(prefix="gate-") as directory:
        return Race(program, Path(directory)).measure([*FROM_BITCODE, FAST, *more, *FROM_SOURCE])
