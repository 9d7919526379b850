"""The example VM beside Lua and LuaJIT, on programs that are written alike in both languages."""

import functools
import os
import statistics
from pathlib import Path

import bench

HERE = Path(os.environ["GATE_SOURCE"]) / "bench" / "lua"
VM = Path(os.environ["GATE_BUILD"]) / "examples" / "vm" / "vm"
PROGRAMS = {"calls": "Calls", "nbody": "N-body", "sieve": "Sieve", "trees": "Binary trees",
            "fannkuch": "Fannkuch", "spectral": "Spectral norm"}
PEERS = {"Lua 5.4": ("lua5.4", 0.25), "LuaJIT": ("luajit", 1.25)}


def times(program: str) -> dict[str, float]:
    outputs = set()

    def run(*command: object) -> None:
        outputs.add(bench.execute(*command))

    contenders = {name: functools.partial(run, command, HERE / f"{program}.lua")
                  for name, (command, _) in PEERS.items()}
    contenders["ours"] = functools.partial(run, VM, "--stack-maps", HERE / f"{program}.vm")
    best = bench.race(contenders)
    bench.check(len(outputs) == 1, f"{program} prints different things: {outputs}")
    return best


bench.begin("A dynamic language",
            "The example VM with stack maps, on the programs of `bench/lua`. Each time is that of\n"
            "a whole process, so it includes loading LLVM and compiling, on a second thread.")
results = {title: times(program) for program, title in PROGRAMS.items()}
for peer, (_, most) in PEERS.items():
    for title, best in results.items():
        bench.compare(title, best["ours"], "s", peer, best[peer])
    ours, theirs = (statistics.geometric_mean(best[name] for best in results.values())
                    for name in ("ours", peer))
    bench.compare("Geometric mean", ours, "s", peer, theirs, most)
