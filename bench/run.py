"""Runs benchmarks, and prints all that they measure, with each target and whether it is met. Where
a page under docs/ has marks for a benchmark, its first table goes there too, without the targets.

    make bench                     all of them
    make bench BENCH="tiny scale"  those named; the page's other tables stay as they are
    BENCH_ROUNDS=1 BENCH_CPU_TIME=1 make bench BENCH=tiny
                                   a trial, for a busy machine: with either, the page is left alone

A benchmark is a program that prints its section and fails if a result is wrong. A line with tabs is
a row of figures, as bench.h and bench.py print it; any other line is Markdown. To add one:

    C_BENCHMARKS += bench/NAME                  built from bench/NAME.c, which includes "bench.h"
    bench_NAME_LDADD = $(BENCH_LIBS)
    SCRIPT_BENCHMARKS += bench/NAME.py          or in Python, with `import bench`

It runs in the build directory, in the environment of t/run.
"""

import itertools
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path

import bench

PAGE = Path(os.environ["GATE_SOURCE"]) / "docs" / "performance.md"


def row_cells(line: str) -> dict[str, str]:
    work, value, unit, peer, peer_value, most = line.split("\t")
    cells = {"Work": work, "Measured": bench.amount(float(value), unit)}
    judged, judged_unit = float(value), unit
    if peer:
        judged, judged_unit = judged / float(peer_value), "x"
        cells["Against"] = f"{peer}: {bench.amount(float(peer_value), unit)}"
        cells["Ratio"] = bench.amount(judged, "x")
    if float(most):
        verdict = "met" if judged <= float(most) else "**missed**"
        cells["At most"] = f"{bench.amount(float(most), judged_unit)}, {verdict}"
    return cells


def table(lines: list[str], has_targets: bool = True) -> list[str]:
    rows = [row_cells(line) for line in lines]
    heads = [head for head in ("Work", "Measured", "Against", "Ratio", "At most")
             if any(head in row for row in rows) and (has_targets or head != "At most")]
    return bench.table(heads, [[row.get(head, "") for head in heads] for row in rows])


def headline(output: str) -> str:
    lines = itertools.dropwhile(lambda line: "\t" not in line, output.splitlines())
    return "\n".join(table(list(itertools.takewhile(lambda line: "\t" in line, lines)), False))


def render(output: str) -> str:
    lines: list[str] = []
    for are_rows, group in itertools.groupby(output.splitlines(), lambda line: "\t" in line):
        lines += ["", *table(list(group)), ""] if are_rows else group
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = bench.execute(*os.environ["CC"].split(), "--version").splitlines()[0]
    facts = {
        "Processor": f"{model[1] if model else platform.machine()}, "
                     f"{len(os.sched_getaffinity(0))} cores",
        "System": platform.freedesktop_os_release()["PRETTY_NAME"],
        "LLVM": bench.execute(os.environ["GATE_CLANG"], "-dumpversion").strip(),
        "libgate": f"{os.environ['GATE_VERSION']}, built by {compiler} "
                   f"with `{os.environ['BENCH_CFLAGS']}`",
    }
    return "\n".join(f"- {name}: {fact}" for name, fact in facts.items())


def write_section(name: str, text: str) -> list[Path]:
    """Replaces what stands between a section's two marks, and gives the pages that have them."""
    first, last = f"<!-- {name}: written by make bench -->", f"<!-- end of {name} -->"
    paths = [path for path in PAGE.parent.glob("*.md") if first in path.read_text()]
    for path in paths:
        page = path.read_text()
        before, after = page[:page.index(first)], page[page.index(last):]
        path.write_text(f"{before}{first}\n\n{text}\n\n{after}")
    return paths


def run_benchmark(path: Path) -> bool:
    start = time.monotonic()
    command = [sys.executable, PAGE.parents[1] / path] if path.suffix == ".py" else [path]
    result = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True)
    text = render(result.stdout)
    outcome = "FAILED after" if result.returncode else "took"
    print(f"{text}\n\n({path.stem} {outcome} {time.monotonic() - start:.0f} s)\n", flush=True)
    if not result.returncode and not bench.IS_TRIAL and "\t" in result.stdout:
        if PAGE in write_section(path.stem, headline(result.stdout)):
            write_section("machine", describe_machine())
    return not result.returncode


def main() -> None:
    benchmarks = {Path(path).stem: Path(path) for path in sys.argv[1:]}
    names = os.environ.get("BENCH", "").split() or list(benchmarks)
    for name in names:
        bench.check(name in benchmarks, f"no benchmark {name}; there are: {' '.join(benchmarks)}")
    failed = [name for name in names if not run_benchmark(benchmarks[name])]
    bench.check(not failed, f"failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
