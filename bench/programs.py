"""Compile time and run time of real programs, beside other compilers."""

import os
import statistics
import tempfile
from pathlib import Path

import bench
import compilers
from compilers import BASELINE, FAST, LLVM_JIT, OWN_PASSES, Program, Times

SOURCE = Path(os.environ["GATE_SOURCE"])
HERE = SOURCE / "bench" / "programs"
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
DUKTAPE = Program("Duktape", SOURCE / "t/programs/duktape/shell.c", (HERE / "duktape.js",))
PROGRAMS = [
    DUKTAPE,
    Program("Images", HERE / "images.c"),
    Program("Fonts", HERE / "fonts.c", (FONT,)),
    Program("Hashes", HERE / "hashes.c"),
    Program("Numeric", HERE / "numeric.c"),
]

METHOD = """\
The programs are in `bench/programs`: Duktape, a JavaScript engine; stb's image codecs; stb's
TrueType rasteriser; xxHash; and numeric loops. clang and libgate start from the same bitcode
(`clang -O2 -Xclang -disable-llvm-passes -emit-llvm`), and each time is that of a whole process that
writes an object. gatec uses every core. gcc and tcc start from C, and gcc compiles only once. The
fast engine runs in a JIT on one thread, after libgate's passes at level 2, and is timed from
reading the bitcode."""

Results = dict[str, dict[str, Times]]


def total_compile(results: Results, name: str) -> float:
    return sum(times[name].compile for times in results.values())


def mean_run(results: Results, name: str) -> float:
    return statistics.geometric_mean(times[name].run for times in results.values())


def show_targets(results: Results) -> None:
    for name, compile_most, run_most in (("gatec -O2", 0.6, 1.03), ("gatec -O1", 0.33, 1.15),
                                         ("gatec -O0", 0.1, 0), (FAST, 0, 0)):
        bench.compare(f"{name}: compile, summed", total_compile(results, name), "s",
                      BASELINE, total_compile(results, BASELINE), compile_most)
        bench.compare("... run, geometric mean", mean_run(results, name), "s",
                      BASELINE, mean_run(results, BASELINE), run_most)

    print()
    bench.check(not any(times[FAST].fallbacks for times in results.values()),
                "the fast engine has left some circuits to LLVM")
    duktape = results[DUKTAPE.name]
    bench.compare("Duktape at -O2: compile", duktape["gatec -O2"].compile, "s",
                  BASELINE, duktape[BASELINE].compile, 1.15)
    for work, name, most in (("... run", "gatec -O2", 1.1),
                             ("Duktape at -O0: run", "gatec -O0", 2.6),
                             ("Duktape after libgate's passes alone: run", OWN_PASSES, 2.6),
                             ("Duktape on the fast engine, no fallback: run", FAST, 2)):
        bench.compare(work, duktape[name].run, "s", BASELINE, duktape[BASELINE].run, most)
    bench.compare("... from lowered circuits to loaded code", duktape[FAST].engine, "s",
                  "LLVM at level 0", duktape[LLVM_JIT].engine, 0.1)


def show_times(results: Results, names: list[str], phase: str) -> None:
    rows = [[name, *(bench.amount(getattr(times[name], phase), "s") for times in results.values())]
            for name in names]
    print("", *bench.table([f"{phase.capitalize()} time", *results], rows), sep="\n")


def plot(results: Results, names: list[str], picture: Path) -> None:
    with tempfile.NamedTemporaryFile("w") as points:
        for name in names:
            print(name, total_compile(results, name) / total_compile(results, BASELINE),
                  mean_run(results, name) / mean_run(results, BASELINE),
                  int(name.startswith("gatec") or name == FAST), sep="\t", file=points, flush=True)
        bench.execute("gnuplot", "-c", SOURCE / "bench" / "plot.gnuplot", points.name, picture)


def main() -> None:
    results = {program.name: compilers.race(program, [LLVM_JIT] if program is DUKTAPE else [])
               for program in PROGRAMS}
    names = [name for name in results[DUKTAPE.name] if name != LLVM_JIT]
    bench.begin("Real programs", METHOD)
    plot(results, names, (Path() if bench.IS_TRIAL else SOURCE / "docs") / "performance.svg")
    show_targets(results)
    show_times(results, names, "compile")
    show_times(results, names, "run")


if __name__ == "__main__":
    main()
