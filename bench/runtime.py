"""What roots, guards and allocations cost beside code by hand, in instructions and bytes."""

import os
import re
import shlex
import tempfile
from pathlib import Path

import bench

HERE = Path(os.environ["GATE_SOURCE"]) / "bench" / "runtime"
ENGINES = {"llvm": "LLVM", "fast": "fast engine"}
ROUNDS = 100_000
FIB, FIB_CALLS = 22, 57_313
LIVE_VALUES = 32


def kernels() -> str:
    text = (HERE / "kernels.gate").read_text("utf-8")
    for circuit in re.findall(r"^export func @sum_polling.*?^}\n", text, re.M | re.S):
        text += re.sub(r".*; poll\n", "", circuit).replace("_polling", "")
    return text


def compiled(folder: Path, text: str, engine: str, *options: str) -> Path:
    source, code = folder / "module.gate", folder / "module.o"
    source.write_text(text, "utf-8")
    bench.execute(os.environ["GATEC"], "-O2", "--engine", engine, "--cpu", "native", *options,
                  source, "-o", code)
    return code


def count(host: Path, kernel: str, argument: int) -> tuple[str, int]:
    """A kernel's result, and the instructions that ran inside it."""
    profile = host.with_suffix(".out")
    result = bench.execute("valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}",
                           "--dump-line=no", "--compress-strings=no", "--separate-recs=1",
                           host, kernel, argument)
    text = profile.read_text("utf-8")
    own = re.findall(rf"^fn={kernel}\n(.*?)\n\n", text, re.M | re.S)
    without_callees = re.sub(r"^calls=.*\n.*", "", "\n".join(own), flags=re.M)
    costs = re.findall(r"^\d+ (\d+)$", without_callees, re.M)
    return result, sum(map(int, costs))


def compare(hosts: tuple[Path, Path], work: str, kernel: str, argument: int, times: int,
            most: float = 1.15) -> None:
    """The first host runs the kernel, and the second the same by hand."""
    result, ours = count(hosts[0], kernel, argument)
    expected, by_hand = count(hosts[1], f"{kernel}_by_hand", argument)
    bench.check(result == expected, f"{kernel} gives {result}, and by hand {expected}")
    bench.compare(work, ours / times, "instructions", "by hand", by_hand / times, most)


def measure_kernels(folder: Path, engine: str, name: str) -> None:
    plain, mapped = folder / "plain", folder / "mapped"
    for host in plain, mapped:
        options = ["--stack-maps"] if host == mapped else []
        bench.execute(*shlex.split(os.environ["CC"]), "-D_GNU_SOURCE", "-O1", "-rdynamic",
                      HERE / "host.c", compiled(folder, kernels(), engine, *options), "-o", host)
    compare((mapped, plain), f"A call of `fib` with stack maps, {name}", "fib", FIB, FIB_CALLS)
    hosts = plain, plain
    compare(hosts, f"The same with leave frames, {name}", "fib", FIB, FIB_CALLS, 1.35)
    compare(hosts, f"A round of an array sum, {name}", "sum", ROUNDS, ROUNDS)
    compare(hosts, f"The same with a poll, {name}", "sum_polling", ROUNDS, ROUNDS)
    compare(hosts, f"A round that makes a pair, {name}", "pairs", ROUNDS, ROUNDS)


def guards(guard_count: int, has_exits: bool, changes: bool) -> str:
    """Guards on words of memory, each of which may first replace one of the live values. Without
    exits, a failing test goes to one block that needs none of them."""
    live = [f"%v{i}" for i in range(LIVE_VALUES)]
    lines = [kernels().partition("export")[0],
             "export func @guards(ptr %glue, tagged %words) -> i64 collects glue(0) {"]
    lines += [f"{value} = load i64 %words, {8 * i} volatile" for i, value in enumerate(live)]
    for i in range(guard_count):
        lines += [f"%w{i} = load i64 %words, 0 volatile", f"%c{i} = ne i64 %w{i}, 0"]
        if changes:
            lines.append(f"store i64 %words, {live[i % LIVE_VALUES]}, 8 volatile")
            live[i % LIVE_VALUES] = f"%w{i}"
        lines += ([f"%s{i} = frame_state {i}, {', '.join(live)}", f"guard %c{i}, %s{i}"]
                  if has_exits else [f"branch %c{i}, b{i} weight(2000), fail weight(1)", f"b{i}:"])
    lines += [f"store i64 %words, {value}, 0 volatile" for value in live]
    return "\n".join([*lines, "return 0", "fail:", "return 1", "}", ""])


def measure_exits(folder: Path, engine: str, name: str) -> None:
    def size(guard_count: int, has_exits: bool, changes: bool) -> int:
        code = compiled(folder, guards(guard_count, has_exits, changes), engine)
        return int(re.findall(r"(\w+) T guards$", bench.execute("nm", "-S", code), re.M)[0], 16)

    for changes, values in (False, "that stay the same"), (True, "of which one changes"):
        added = [size(256, has_exits, changes) - size(128, has_exits, changes)
                 for has_exits in (True, False)]
        bench.figure(f"A guard's exit with {LIVE_VALUES} values {values}, {name}",
                     (added[0] - added[1]) / 128, "bytes", 16)


bench.begin("The runtime interface",
            "The circuits of `bench/runtime/kernels.gate` at level 2, counted by callgrind. An\n"
            "exit's size is what one more guard adds, less its test and branch.")
with tempfile.TemporaryDirectory() as directory:
    for key, title in ENGINES.items():
        measure_kernels(Path(directory), key, title)
    for key, title in ENGINES.items():
        measure_exits(Path(directory), key, title)
