"""Walks through code that was compiled in pieces: units of a JIT, shared libraries, objects with
both kinds of roots, and objects of release 0.1. Also sees what inlining leaves of its callers."""

import functools
import re

import tap

HERE = tap.SOURCE / "t" / "runtime"
STORED = HERE / "release-0.1"
DIRECTORY = tap.directory()
CALL = re.compile(r"^; call: (.*?) => (.*(?:\n;  +.*)*)", re.MULTILINE)
PRELUDE = (HERE / "prelude.gate").read_text()
INCLUDES = ["-D_GNU_SOURCE", f"-I{tap.SOURCE}/include", f"-I{tap.SOURCE}/libgate"]
MAPS = ["--stack-maps"]

LIBRARY = """
export func @inner(ptr %glue) collects noinline glue(0) frame_kind(2) {
    call_stub show_frames(%glue)
    return
}

; call: outer() => frames call:2@1 call:1@2; <8>
export func @outer(ptr %glue) -> tagged collects glue(0) frame_kind(1) {
    %object = call @new(%glue, 8)
    call @inner(%glue)
    return %object
}
"""

# Taking these addresses makes the host's PLT entries the functions' own.
TAKES_ADDRESSES = """
void inner(void), outer(void);
void *address_of(int which) { return which ? inner : outer; }
"""

# Only the library can name its own section.
EXPORTS_MAPS = """
#include <stddef.h>
extern const char __start_gate_stack_maps[], __stop_gate_stack_maps[];
int host_run(void *(*find)(const char *name), const void *stack_maps, size_t size);
int run_library(void *(*find)(const char *name))
{
    const char *start = __start_gate_stack_maps;
    return host_run(find, start, __stop_gate_stack_maps - start);
}
"""

RUNS_LIBRARY = """
#include <dlfcn.h>
int run_library(void *(*find)(const char *name));
static void *find(const char *name) { return dlsym(RTLD_DEFAULT, name); }
int main(void) { return run_library(find); }
"""

CALLS_OTHER_OBJECT = """
import func @outer(ptr) -> tagged collects

func @middle(ptr %glue) collects noinline glue(0) frame_kind(3) {
    call @outer(%glue)
    return
}

; call: outermost() => frames call:2@1 call:1@2 call:3@1 call:4@2; <9>
export func @outermost(ptr %glue) -> tagged collects glue(0) frame_kind(4) {
    %object = call @new(%glue, 9)
    call @middle(%glue)
    return %object
}
"""

REFUSED = """
import func @jumps(ptr) -> i32 returns_twice
import func @elsewhere() always_inline
weak func @replaceable() always_inline {
    return
}
func @twice(ptr %p) always_inline {
    call @jumps(%p)
    return
}
func @variadic(ptr %list, ...) always_inline {
    va_start %list
    return
}
func @recursive(ptr %p) always_inline {
    store i8 %p, 0 volatile
    call @recursive(%p)
    return
}
func @on_glue(ptr %glue) collects always_inline glue(0) {
    call_stub collect(%glue)
    return
}
export func @caller(ptr %glue, ptr %p) collects glue(0) {
    call @elsewhere()
    call @replaceable()
    call @twice(%p)
    call @variadic(%p, 1)
    call @on_glue(%p)
    call @recursive(%p)
    return
}
"""


def write(name, text):
    path = DIRECTORY / name
    path.write_text(text)
    return path


def build(*command):
    result = tap.run(*command)
    assert not result.returncode, tap.describe(result)
    return result


@functools.cache
def host_object(target):
    sources = [HERE / "host.c", HERE / "probe.c", *(tap.SOURCE / "libgate" / "rt").glob("*.c")]
    output = DIRECTORY / f"host-{target.name}.o"
    build(*target.cc, "-fPIE", *INCLUDES, "-r", *sources, "-o", output)
    return output


def compiled(target, name, text, *options):
    output = DIRECTORY / f"{name}.o"
    build(tap.GATEC, "--target", target.triple, *options, write(f"{name}.gate", PRELUDE + text),
          "-o", output)
    return output


def check(name, target, text, inputs, has_maps):
    program = DIRECTORY / "program"
    build(*target.cc, "-rdynamic", *INCLUDES, host_object(target), *inputs, "-o", program)
    calls = [(call, re.sub(r"\n; +", " ", shown)) for call, shown in CALL.findall(text)]
    result = tap.run(*target.runner, program, input="".join(f"{call}\n" for call, _ in calls))
    expected = [*(shown for _, shown in calls), f"{'some' if has_maps else 'no'} mapped frames"]
    tap.equal(result.stdout.splitlines(), expected, f"{target.name}: {name}")


def check_stored(target, maps):
    text = (STORED / "caller.gate").read_text()
    stored = STORED / f"{target.name}-{'maps' if maps else 'frames'}.elf"
    inputs = [HERE / "linked.c", compiled(target, "caller", text, *maps), stored]
    check(f"{stored.name} of release 0.1", target, text, inputs, maps)


def check_shared_library(target):
    library = DIRECTORY / "libcircuits.so"
    build(*target.cc, "-shared", "-fPIC", write("maps.c", EXPORTS_MAPS),
          compiled(target, "library", LIBRARY, *MAPS), "-o", library)
    inputs = ["-fno-pie", "-no-pie", write("main.c", RUNS_LIBRARY + TAKES_ADDRESSES), library]
    check("a shared library in a host that is no PIE", target, LIBRARY, inputs, True)
    inputs = [write("main.c", RUNS_LIBRARY + "void inner(void) {}"), library]
    check("a host that has a function of a mapped callee's name", target, LIBRARY, inputs, True)


def check_two_objects(target):
    for name, options in ("with stack maps", MAPS), ("with leave frames", []):
        inputs = [HERE / "linked.c", compiled(target, "first", CALLS_OTHER_OBJECT, *MAPS),
                  compiled(target, "second", LIBRARY, *options)]
        check(f"stack maps call an object {name}", target, CALLS_OTHER_OBJECT, inputs, True)


def inlining_cases():
    names = ["inlining.gate", "frames.gate", "tail_calls.gate"]
    return "".join((HERE / name).read_text() for name in names).replace("DISPATCHES", "2")


def check_always_inline():
    text = inlining_cases()
    path = write("inlining.gate", PRELUDE + text)
    forced = re.findall(r"func @(\w+).* always_inline", text)
    for options in ["-O0"], ["-O2"], ["-O2", *MAPS], ["-O2", "--no-llvm-passes"], ["-O1", "-g"]:
        code = build(tap.GATEC, *options, "--emit", "asm", path, "-o", "-").stdout
        left = [name for name in ["three_deep", *forced] if f"\n{name}:" in code]
        tap.equal(left, ["three_deep"], f"always_inline leaves nothing with {' '.join(options)}")


def check_optimised_text(target):
    """Sites are kept in the text of a module that has been optimised in place."""
    text = inlining_cases()
    printed, code = DIRECTORY / "printed.gate", DIRECTORY / "printed.o"
    build(tap.GATEC, "-O2", "--emit", "gate", write("whole.gate", PRELUDE + text), "-o", printed)
    build(tap.GATEC, "-O0", printed, "-o", code)
    check("optimised, printed and read again", target, text, [HERE / "linked.c", code], False)


def check_refusals():
    path = write("refused.gate", PRELUDE + REFUSED)
    for level in "-O0", "-O2":
        said = build(tap.GATEC, level, *MAPS, path, "-o", DIRECTORY / "refused.o").stderr
        reasons = re.findall(r" (\w+) is always_inline, but cannot be inlined: (.*)", said)
        tap.equal(dict(reasons), {
            "elsewhere": "its body is not in the module",
            "replaceable": "it is weak",
            "twice": "it returns twice, or calls a function that does",
            "variadic": "it has a va_start",
            "on_glue": "with stack maps, its glue must be the caller's",
            "recursive": "it is recursive",
        }, f"each call that stays at {level} is given its reason")


def check_rules_of_c():
    """A caller keeps the flag only with no code of a circuit that lacks it."""
    text = """
        func @plain(i32 %n) -> i32 {
            return %n
        }
        export func @caller(i32 %n) -> i32 c_rules {
            %result = call @plain(%n)
            return %result
        }"""
    text = build(tap.GATEC, "-O2", "--emit", "gate", write("rules.gate", text), "-o", "-").stdout
    tap.equal(re.findall("c_rules|call @plain", text), [], "the caller loses c_rules by inlining")


def check_units():
    result = tap.run(tap.BUILD / "t" / "runtime" / "units")
    tap.equal(result.stdout.splitlines(), ["1 2 failed", "1 2 3 4 complete", "failed", "failed"],
              "a walk fails while the maps of a unit on the stack are missing")


for target in tap.TARGETS:
    if target.skip_reason:
        tap.skip(target.skip_reason, target.name)
        continue
    if target.name != "riscv64":  # which release 0.1 did not have
        check_stored(target, [])
    if target.has_stack_maps:
        check_stored(target, MAPS)
        check_shared_library(target)
        check_two_objects(target)
    if target.native:
        check_optimised_text(target)
check_units()
check_always_inline()
check_refusals()
check_rules_of_c()
tap.done()
