"""Runs the example VM's programs while its collector moves every object at every collecting call.

Each program gives its output in `; =` comments. With words as arguments, only the ways to run
whose names hold them all are tried.
"""

import collections
import functools
import re
import sys

import tap

HERE = tap.SOURCE / "examples" / "vm"
VM = tap.BUILD / "examples" / "vm" / "vm"
PROGRAMS = sorted((HERE / "programs").glob("*.vm"))
FLAGS = ["-O1", "-fPIE", "-ffunction-sections", "-D_GNU_SOURCE", f"-I{HERE}"]
FLAGS += [f"-I{tap.SOURCE}/include", f"-I{tap.SOURCE}/libgate"]


@functools.cache
def all_programs():
    """One file of them all, so that the stubs are compiled once for each way to run."""
    path = tap.directory() / "all.vm"
    path.write_text("".join(program.read_text() for program in PROGRAMS))
    return path


def check(name, command, program, wanted, unwanted=()):
    """The output is right, and the report counts some of each thing wanted and none of the rest."""
    result = tap.run(*command, "--report")
    seen = collections.Counter(
        {what: int(count) for what, count in re.findall(r"^(.*): (\d+)$", result.stderr, re.M)}
    )
    faults = [f"no {what}" for what in wanted if not seen[what]]
    faults += [f"some {what}" for what in unwanted if seen[what]]
    if result.returncode or result.stdout.split() != re.findall(r"; = (.*)", program.read_text()):
        faults.append("the output is wrong")
    tap.ok(not faults, name, "\n".join([*faults, tap.describe(result)]))


def check_modes(name, handlers, compiled, maps, engines=()):
    """Runs on the handlers alone, and then with compiled functions. Without `engines`, those are
    compiled ahead of time, and so have no feedback."""
    always = ["minor collections", "major collections", "remembered fields", "nested entries"]
    always += [f"circuits by {engine}" for engine in engines[:1]]
    never = [f"circuits by {engine}" for engine in ("llvm", "interp", "fast")
             if engine not in engines]
    never += [] if maps else ["mapped frames"]
    optimized = ["function frames", "failed guards", *(["mapped frames"] if maps else [])]
    optimized += [f"loops by {engine}" for engine in engines]
    optimized += ["invalidated calls"] if engines else []
    if engines and "-O2" in name:
        optimized += ["inlined frames", "rebuilt records"]
    optimized += ["promoted frames"] if len(engines) > 1 else []
    check(f"{name}, handlers", [*handlers, "--stress"], all_programs(), always, never + optimized)
    check(f"{name}, compiled functions", [*compiled, "--stress"], all_programs(),
          always + optimized, never)


def in_jit(engine, name, level, maps):
    command = [VM, level, *maps, "--engine", engine, all_programs(), "--hot"]
    engines = ("fast", "llvm") if engine == "fast" else (engine,)
    check_modes(name, [*command, "0"], [*command, "2"], maps, engines)


@functools.cache
def runtime_object(target):
    """The VM's C runtime and libgate-rt."""
    sources = [HERE / name for name in ("deoptimize.c", "heap.c", "parse.c", "runtime.c")]
    sources += sorted((tap.SOURCE / "libgate" / "rt").glob("*.c"))
    output = tap.directory() / f"runtime-{target.name}.o"
    tap.succeeds(f"the runtime builds for {target.name}", *target.cc, *FLAGS, "-r", *sources,
                 "-o", output)
    return output


def ahead_of_time(target, name, level, maps):
    code, header, program = (tap.directory() / f"program{end}" for end in (".o", ".h", ""))
    build = [VM, level, *maps, "--target", target.triple, "--object", code, "--header", header]
    link = [*target.cc, *FLAGS, "-Wall", "-Wextra", "-Werror", f"-I{tap.directory()}", "-pie"]
    link += ["-Wl,-z,text,--gc-sections,--fatal-warnings", HERE / "precompiled.c"]
    if not (
        tap.succeeds(f"{name} compiles", *build, all_programs())
        and tap.succeeds(f"{name} links", *link, runtime_object(target), code, "-lm", "-o", program)
    ):
        return
    dynamic = tap.run("readelf", "--dynamic", program).stdout
    libraries = set(re.findall(r"Shared library: \[(lib\w+)", dynamic))
    tap.ok("PIE" in dynamic and libraries <= {"libc", "libm"}, f"{name} needs only the C library",
           dynamic)
    command = [*target.runner, program]
    check_modes(name, [*command, "--handlers"], command, maps)


def ways():
    for engine in ("llvm", "interp", "fast"):
        yield engine, functools.partial(in_jit, engine), engine != "interp", None
    for target in tap.TARGETS:
        yield (f"{target.name} object", functools.partial(ahead_of_time, target),
               target.has_stack_maps, target.skip_reason or tap.missing("readelf"))


for place, run, has_maps, skip_reason in ways():
    for maps in ([], ["--stack-maps"])[: 1 + has_maps]:
        for level in ("-O0", "-O2"):
            name = " ".join([place, level, *maps])
            if not all(word in name for word in sys.argv[1:]):
                continue
            if skip_reason:
                tap.skip(skip_reason, name)
            else:
                run(name, level, maps)

if len(sys.argv) == 1:
    for program in PROGRAMS:
        check(f"{program.name} with the defaults", [VM, program], program, [])
tap.done()
