"""Runs the circuits of t/runtime in its host, on every engine, level and target.

    runtime.py [--seeds FIRST COUNT] [--long] [--keep DIRECTORY] [WORD...]

With words, only the ways whose names hold them all are tried. t/runtime/README.md has the rest.
"""

import argparse
import functools
import os
import re
from pathlib import Path

import generated
import random_roots
import tap

HERE = tap.SOURCE / "t" / "runtime"
CALL = re.compile(r"^; call: (.*?) => (.*(?:\n;  +.*)*)", re.MULTILINE)
NATIVE = next(target for target in tap.TARGETS if target.native)
BATCH = 100


def written_cases(target, engine):
    """Interpreted and emulated code dispatches less often, unless the run is to be long."""
    paths = sorted(set(HERE.glob("*.gate")) - {HERE / "prelude.gate"})
    is_slow = engine == "interp" or not target.native
    count = 10**6 if is_slow and not ARGUMENTS.long else 10**8
    text = "".join(path.read_text() for path in paths).replace("DISPATCHES", str(count))
    return text + generated.cases(target.name, engine != "interp")


@functools.cache
def random_cases(seeds):
    return random_roots.HELPERS + "".join(map(random_roots.circuit, seeds))


@functools.cache
def host_objects(target):
    """The host and libgate-rt, as one object."""
    sources = [HERE / "host.c", HERE / "probe.c", HERE / "linked.c"]
    sources += sorted((tap.SOURCE / "libgate" / "rt").glob("*.c"))
    output = DIRECTORY / f"host-{target.name}.o"
    flags = ["-O1", "-fPIE", "-D_GNU_SOURCE", f"-I{tap.SOURCE}/include", f"-I{tap.SOURCE}/libgate"]
    tap.succeeds(f"the host builds for {target.name}", *target.cc, *flags, "-r", *sources,
                 "-o", output)
    return output


def in_jit(engine, path, level, maps):
    return [[tap.BUILD / "t" / "runtime" / "jit", path, engine, level, *maps]]


def ahead_of_time(target, path, level, maps, is_fast=False):
    code, program = path.with_suffix(".o"), path.with_suffix("")
    options = [*maps, *(target.fast_options(level) if is_fast else [])]
    return [
        [tap.GATEC, "-j1", f"-O{level}", "--target", target.triple, *options, path, "-o", code],
        [*target.cc, "-rdynamic", host_objects(target), code, "-lm", "-o", program],
        [*target.runner, program],
    ]


def check(name, text, commands, maps, **options):
    calls = [(call, re.sub(r"\n; +", " ", shown)) for call, shown in CALL.findall(text)]
    path = DIRECTORY / "module.gate"
    path.write_text((HERE / "prelude.gate").read_text() + text)
    for command in commands(path):
        result = tap.run(*command, input="".join(f"{call}\n" for call, _ in calls), **options)
        if result.returncode:
            break
    calls.append(("all the walks", f"{'some' if maps else 'no'} mapped frames"))
    output = result.stdout.splitlines()
    faults = [f"{call}\n     got: {got}\nexpected: {shown}"
              for (call, shown), got in zip(calls, output) if got != shown]
    if result.returncode or len(output) != len(calls):
        faults.append(f"status {result.returncode} in {calls[min(len(output), len(calls) - 1)][0]}")
    tap.ok(not faults, f"{name}: {len(calls) - 1} calls", "\n".join([*faults[:10], result.stderr]))


def ways():
    """The name, target, engine and commands of each way to run a module, and if it has maps."""
    places = [(engine, NATIVE, engine, functools.partial(in_jit, engine))
              for engine in ("llvm", "interp", "fast")]
    places += [(f"{target.name} object", target, "llvm", functools.partial(ahead_of_time, target))
               for target in tap.TARGETS]
    places += [(f"fast {target.name} object", target, "fast",
                functools.partial(ahead_of_time, target, is_fast=True))
               for target in tap.TARGETS if target.fast_cpus]
    for place, target, engine, commands in places:
        has_maps = engine != "interp" and target.has_stack_maps
        for maps in ([], ["--stack-maps"])[: 1 + has_maps]:
            for level in "02":
                name = " ".join([place, f"-O{level}", *maps])
                way = functools.partial(commands, level=level, maps=maps)
                yield name, target, engine, way, maps


def main():
    first, count = ARGUMENTS.seeds
    seeds = range(first, first + count)
    batches = [seeds[start:start + BATCH] for start in range(0, count, BATCH)]
    for name, target, engine, commands, maps in ways():
        if not all(word in name for word in ARGUMENTS.words):
            continue
        if reason := target.skip_reason:
            tap.skip(reason, name)
            continue
        check(name, written_cases(target, engine), commands, maps)
        for batch in batches:
            title = f"{name}, seeds {batch[0]} to {batch[-1]}"
            check(title, random_cases(batch), commands, maps)
            if name == "interp -O0":
                check(f"{title}, moving nothing", random_cases(batch), commands, maps,
                      env={**os.environ, "HOST_NEVER_MOVES": "1"})
    tap.done()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", nargs=2, type=int, default=(0, 12), metavar=("FIRST", "COUNT"))
parser.add_argument("--long", action="store_true")
parser.add_argument("--keep", type=Path, metavar="DIRECTORY")
parser.add_argument("words", nargs="*")
ARGUMENTS = parser.parse_args()
DIRECTORY = ARGUMENTS.keep or tap.directory()
main()
