"""The instructions that the real programs execute on AArch64, counted under qemu."""

import statistics
import subprocess
import tempfile
from pathlib import Path

import bench
import compilers
from compilers import BASELINE, CLANG, FAST, GATEC, Program
from programs import PROGRAMS, SOURCE

TRIPLE = "aarch64-linux-gnu"
COMMANDS = {BASELINE: [CLANG, f"--target={TRIPLE}", "-O2", "-fPIE", "-c"],
            FAST[2]: [*GATEC, "--engine", "fast", "--no-fallback", "-O2"]}

METHOD = """\
The real programs, each on its first input, compiled from the same bitcode to objects for ARMv8.0.
A plugin of qemu's counts the instructions of the whole process, the C library's included."""


def count(program: Program, plugin: Path) -> dict[str, int]:
    bitcode, code, linked = (plugin.with_name(f"program{end}") for end in (".bc", ".o", ""))
    compilers.make_bitcode(program, [f"--target={TRIPLE}", *compilers.UNOPTIMISED,
                                     "-idirafter", "/usr/include"], bitcode)
    counts, outputs = {}, set()
    for name, command in COMMANDS.items():
        bench.execute(*command, bitcode, "-o", code)
        bench.execute(f"{TRIPLE}-gcc", "-static", code, "-lm", "-o", linked)
        words = ["qemu-aarch64", "-plugin", plugin, linked, *program.arguments]
        result = subprocess.run([str(word) for word in words], capture_output=True, text=True)
        bench.check(not result.returncode, f"{program.name} by {name}: {result.stderr}")
        counts[name] = int(result.stderr)
        outputs.add(result.stdout)
    bench.check(len(outputs) == 1 and all(outputs), f"{program.name}: outputs differ: {outputs}")
    return counts


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="gate-") as directory:
        plugin = Path(directory) / "counter.so"
        bench.execute("gcc", "-O2", "-shared", "-fPIC", SOURCE / "bench/counter.c", "-o", plugin)
        results = {program.name: count(program, plugin) for program in PROGRAMS}
    ours, theirs = (statistics.geometric_mean(counts[name] / 1e6 for counts in results.values())
                    for name in (FAST[2], BASELINE))
    bench.begin("Instructions on AArch64", METHOD)
    bench.compare(f"{FAST[2]}: geometric mean", ours, "million", BASELINE, theirs, 1.25)
    rows = [[program, *(bench.amount(counts[name] / 1e6, "") for name in COMMANDS),
             bench.amount(counts[FAST[2]] / counts[BASELINE], "x")]
            for program, counts in results.items()]
    print("", *bench.table(["Millions", *COMMANDS, "Ratio"], rows), sep="\n")


if __name__ == "__main__":
    main()
