"""Each folder of libgate/ includes only from those above it in docs/architecture.md."""

import os
import re
from pathlib import Path

import tap

SOURCE = Path(os.environ["GATE_SOURCE"])
ENGINES = {"llvm", "interp", "fast"}

page = (SOURCE / "docs/architecture.md").read_text(encoding="utf-8")
layers = re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE)
folders = {path.parent.name for path in SOURCE.glob("libgate/*/*.c")}
tap.equal(sorted(layers), sorted(folders), "the page lists every folder")

for index, layer in enumerate(layers):
    allowed = set(layers[:index]) - (ENGINES if layer in ENGINES else set())
    allowed |= {layer, "gate", "sys"} | ({"llvm-c", "llvm"} if layer == "llvm" else set())
    allowed |= {"linux"} if layer == "host" else set()
    strays = [
        f"{path.name} includes from {folder}/"
        for path in sorted(SOURCE.glob(f"libgate/{layer}/**/*.[ch]"))
        for folder in re.findall(r'^#include ["<]([\w-]+)/', path.read_text("utf-8"), re.MULTILINE)
        if folder not in allowed
    ]
    tap.equal(strays, [], f"{layer}/ keeps to its layer")

includes = {
    include
    for path in SOURCE.glob("tools/gatec/*.[ch]")
    for include in re.findall(r'^#include "(.*)"', path.read_text("utf-8"), re.MULTILINE)
}
tap.equal(includes, {"gatec.h"}, "gatec uses the public API only")
tap.done()
