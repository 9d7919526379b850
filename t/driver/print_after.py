"""What each pass makes of a small example, as `gatec --print-after` shows it.

t/opt/PASS.gate and t/lower/PASS.gate hold the examples, and PASS.after the first thing that the
pass prints, or with a line `; every circuit` all of it. A line `; gatec: OPTION...` adds options.
To write a new .after file, or to accept a change, run this with --update and read the difference.
"""

import os
import re
import sys
from pathlib import Path

import tap

TESTS = Path(os.environ["GATE_SOURCE"]) / "t"
OPTIONS = {"opt": ["-O2", "--no-llvm-passes"], "lower": ["-O0"]}


def gatec(path, *options):
    command = [os.environ["GATEC"], "--emit", "llvm", "--target", "x86_64-linux-gnu", *options]
    return tap.run(*command, path.name, cwd=path.parent)


def dumps(result):
    """Each pass's name and text, in order."""
    parts = re.split(r"^; after (\S+)\n", result.stderr, flags=re.MULTILINE)
    return [(name, text.removesuffix("\n")) for name, text in zip(parts[1::2], parts[2::2])]


def check_example(path, options):
    own = re.search(r"^; gatec: (.*)", path.read_text("utf-8"), re.MULTILINE)
    options = options + (own[1].split() if own else [])
    result = gatec(path, "--verify-each", "--print-after", path.stem, *options)
    if result.returncode or not dumps(result):
        tap.ok(False, path.stem, tap.describe(result))
        return
    count = None if "; every circuit" in path.read_text("utf-8") else 1
    text = "\n\n".join(text for _, text in dumps(result)[:count])
    expected = path.with_suffix(".after")
    if "--update" in sys.argv:
        expected.write_text(text, "utf-8")
    tap.ok(text == expected.read_text("utf-8"), path.stem, text)


for folder, level in OPTIONS.items():
    for example in sorted((TESTS / folder).glob("*.gate")):
        check_example(example, level)

division = TESTS / "lower/divisions.gate"
names = [name for name, _ in dumps(gatec(division, "-O0", "--print-after", "all"))]
tap.ok(
    "divisions" in names and names.index("divisions") < names.index("traps"),
    "`all` shows the passes that change something, in order",
    names,
)
tap.equal({"roots", "untag", "verify"} & set(names), set(), "and no others")
tap.equal(
    [name for name, _ in dumps(gatec(division, "--print-after", "lower"))],
    ["lower"],
    "a phase is shown once",
)
refused = gatec(division, "--print-after", "nothing")
tap.equal(refused.returncode, 2, "an unknown pass is bad usage")
tap.contains(refused.stderr, "there is no pass named 'nothing'", "and is named")
tap.done()
