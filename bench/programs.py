"""Compile time and run time of real programs, beside clang."""

import dataclasses
import os
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

import bench
import compilers
from compilers import BACK_END, BASELINE, FAST, LLVM, Program, Times

SOURCE = Path(os.environ["GATE_SOURCE"])
HERE = SOURCE / "bench" / "programs"
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
DUKTAPE = Program("Duktape", SOURCE / "t/programs/duktape/shell.c", (HERE / "duktape.js",),
                  ((HERE / "arithmetic.js",), (HERE / "text.js",)))
PROGRAMS = [
    DUKTAPE,
    Program("Lua", HERE / "lua.c", (HERE / "arithmetic.lua",),
            ((HERE / "objects.lua",), (HERE / "text.lua",))),
    Program("Images", HERE / "images.c"),
    Program("Fonts", HERE / "fonts.c", (FONT,)),
    Program("Textures", HERE / "textures.c"),
    Program("Formats", HERE / "formats.c"),
    Program("Lexer", HERE / "lexer.c"),
    Program("Hashes", HERE / "hashes.c"),
    Program("QOI", HERE / "qoi.c"),
    Program("JSON", HERE / "json.c"),
    Program("Tables", HERE / "tables.c"),
    Program("Enough", Path("/usr/share/doc/zlib1g-dev/examples/enough.c"), (200, 9, 14)),
    Program("Numeric", HERE / "numeric.c"),
]

# The most that each may take of the baseline's time: to compile, to run, and in its worst run.
TARGETS = {
    FAST[0]: (0.005, 1.6, 0),
    FAST[1]: (0.008, 1.3, 0),
    FAST[2]: (0.018, 1.1, 1.3),
    LLVM[1]: (0.25, 1.05, 1.2),
    LLVM[2]: (0.4, 1.0, 1.08),
}

METHOD = """\
The programs are Duktape and Lua, with three scripts each; stb's image codecs, TrueType rasteriser,
texture compressor, `sprintf` and C lexer; xxHash, QOI, jsmn, uthash and zlib's `enough`; and
numeric loops of our own. Their drivers are in `bench/programs`. clang and libgate start from the
same bitcode (`clang -O2 -Xclang -disable-llvm-passes -emit-llvm`). Times are geometric means over
the programs, and a program's run over its scripts. The fast engine compiles in a JIT, on one
thread, from a module that has been read. clang and LLVM are whole processes that write an object,
LLVM's being gatec on every core. Vectorised bitcode is that of `clang -O3 -march=x86-64-v3`."""

Results = dict[str, dict[str, Times]]


def mean(results: Results, name: str, figure: Callable[[Times], float]) -> float:
    return statistics.geometric_mean(figure(times[name]) for times in results.values())


def mean_compile(results: Results, name: str) -> float:
    return mean(results, name, lambda times: times.compile)


def mean_run(results: Results, name: str) -> float:
    return mean(results, name, lambda times: times.run)


def show_targets(results: Results) -> None:
    for name, (compile_most, run_most, worst_most) in TARGETS.items():
        bench.compare(f"{name}: compile", mean_compile(results, name), "s",
                      BASELINE, mean_compile(results, BASELINE), compile_most)
        bench.compare("... run", mean_run(results, name), "s",
                      BASELINE, mean_run(results, BASELINE), run_most)
        _, worst = max((times[name].run / times[BASELINE].run, program)
                       for program, times in results.items())
        bench.compare(f"... worst run: {worst}", results[worst][name].run, "s",
                      BASELINE, results[worst][BASELINE].run, worst_most)
    bench.compare("Reading bitcode", mean(results, FAST[0], lambda times: times.read), "s",
                  "LLVM's parser", mean(results, FAST[0], lambda times: times.parse), 2)


def show_vectorised(vectorised: Results, scalar: Results) -> None:
    def per_gate(results: Results) -> float:
        return mean(results, FAST[2], lambda times: times.compile / times.gates)

    bench.compare(f"{FAST[2]}, vectorised bitcode: run", mean_run(vectorised, FAST[2]), "s",
                  "clang -O3", mean_run(vectorised, BACK_END), 1.15)
    bench.compare("... compile, for each gate", per_gate(vectorised), "s",
                  "not vectorised", per_gate(scalar))


def show_ratios(title: str, results: Results, peer: str,
                figures: Callable[[Times], list[float]]) -> None:
    """A row for each program: the peer's times, and the others' as ratios to them."""
    names = [name for name in next(iter(results.values())) if name != peer]
    rows = [[program, ", ".join(bench.amount(base, "s") for base in figures(times[peer])),
             *(", ".join(bench.amount(own / base, "x")
                         for own, base in zip(figures(times[name]), figures(times[peer])))
               for name in names)]
            for program, times in results.items()]
    print("", *bench.table([title, peer, *names], rows), sep="\n")


def plot(results: Results, picture: Path) -> None:
    with tempfile.NamedTemporaryFile("w") as points:
        for name in (BASELINE, *TARGETS):
            print(name, mean_compile(results, name) / mean_compile(results, BASELINE),
                  mean_run(results, name) / mean_run(results, BASELINE), int(name != BASELINE),
                  sep="\t", file=points, flush=True)
        bench.execute("gnuplot", "-c", SOURCE / "bench" / "plot.gnuplot", points.name, picture)


def race_optimised(names: list[str], flags: list[str]) -> Results:
    """A shorter race, on bitcode that clang has optimised."""
    return {program.name: compilers.race(dataclasses.replace(program, other_inputs=()), names,
                                         flags, min(bench.ROUNDS, 3))
            for program in PROGRAMS}


def main() -> None:
    results = {program.name: compilers.race(program, [BASELINE, *TARGETS]) for program in PROGRAMS}
    vectorised = race_optimised([BACK_END, FAST[2]], compilers.VECTORISED)
    scalar = race_optimised([FAST[2]], compilers.NOT_VECTORISED)
    bench.begin("Real programs", METHOD)
    plot(results, (Path() if bench.IS_TRIAL else SOURCE / "docs") / "performance.svg")
    show_targets(results)
    show_vectorised(vectorised, scalar)
    show_ratios("Compile time", results, BASELINE, lambda times: [times.compile])
    show_ratios("Run time", results, BASELINE, lambda times: times.runs)
    show_ratios("Run time, vectorised", vectorised, BACK_END, lambda times: times.runs)


if __name__ == "__main__":
    main()
