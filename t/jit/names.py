"""gdb and perf learn the names of JIT code, gdb its lines too, and gdb forgets a removed unit."""

import re
from pathlib import Path

import tap

COMMANDS = [
    "set environment ASAN_OPTIONS detect_leaks=0",
    "handle SIGWINCH stop nopass",
    "set breakpoint pending on",
    "break demo.js:2",
    "run",
    "continue",
    "backtrace",
    "continue",
    "info address outer_circuit",
    "continue",
]

tap.require("gdb")
for way in ("llvm", "fast", "object"):
    words = [word for command in COMMANDS for word in ("-ex", command)]
    result = tap.run("gdb", "-nx", "-batch", *words, "--args", tap.BUILD / "t/jit/debugged", way)
    found = re.search(r"process (\d+) has (\w+ \w+)", result.stdout)
    if not found and "ptrace" in result.stderr:
        tap.skip_all("gdb cannot trace a process here")
    if not tap.ok(found, f"{way}: the program runs", tap.describe(result)):
        continue
    frames = re.findall(r"^#\d+ .*?(\w+) \(", result.stdout, re.MULTILINE)
    tap.contains(" ".join(frames), "inner_circuit outer_circuit main", f"{way}: gdb's backtrace")
    tap.ok(re.search(r"Breakpoint 1, .*inner_circuit .* at .*demo.js:2$", result.stdout, re.M),
           f"{way}: gdb stops on a line", result.stdout)
    tap.equal(re.findall(r"^#\d+ .* at .*demo.js:(\d+)$", result.stdout, re.MULTILINE),
              ["2", "11"], f"{way}: and has the line of each frame")
    tap.contains(result.stderr, 'No symbol "outer_circuit"', f"{way}: gdb forgets a removed unit")

    path = Path(f"/tmp/perf-{found[1]}.map")
    lines = path.read_text().splitlines()
    path.unlink()
    tap.ok(f"{found[2]} outer_circuit" in lines, f"{way}: perf has the address and size", lines)
    tap.equal(sorted(line.split(" ", 2)[2] for line in lines),
              ["inner_circuit", "outer_circuit", "two?lines"], f"{way}: and a line for each name")
tap.done()
