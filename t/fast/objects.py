"""Objects from the fast engine: what they need, what they hold, and that linkers take them."""

import os
import re

import tap

DIRECTORY = tap.directory()
X86 = next(target for target in tap.TARGETS if target.name == "x86_64")

LIBRARY = """
export global @counter i64 = 40 thread_local
global @zeroed [3 x i64] thread_local
weak global @shared i64 common
global @started i64
import func @twice(i64) -> i64

func @start() {
    store i64 @started, 100
    return
}
constructor @start

export func @step(i64 %n) -> i64 code_align(256) {
    %old = atomic_rmw add i64 @counter, %n seq_cst
    %before = load i64 @zeroed + 16
    store i64 @zeroed + 16, %old
    switch i64 %n, other
    case 1, one
    case 2, two
    case 3, one
    case 4, two
    case 5, one
one:
    %first = load i64 @started
    jump done(%first)
two:
    %second = load i64 @shared
    jump done(%second)
other:
    %third = call @twice(%n)
    jump done(%third)
done(i64 %extra):
    %sum = add i64 %old, %before
    %total = add i64 %sum, %extra
    return %total
}
"""

HOST = r"""
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
int64_t step(int64_t), shared = 1000;
int64_t twice(int64_t n) { return 2 * n; }
static void *run(void *unused) {
    for (int n = 1; n < 8; n *= 2 + (n == 2))
        printf("%d ", (int)step(n));
    return unused;
}
int main(void) {
    pthread_t thread;
    run(0);
    pthread_create(&thread, 0, run, 0);
    pthread_join(thread, 0);
}
"""


def gatec(target, *options, text=LIBRARY, **more):
    path = DIRECTORY / "fast.o"
    path.unlink(missing_ok=True)
    result = tap.run(tap.GATEC, "-", "--target", target.triple, "-o", path, *options, input=text,
                     **more)
    return result, path


def check_links(target):
    library, program = DIRECTORY / "libfast.so", DIRECTORY / "fast"
    strict = "-Wl,-z,text,--fatal-warnings"
    for way, options, link in (("a PIE", [], ["-pie"]),
                               ("a fixed program", ["--no-pic"], ["-no-pie"]),
                               ("a shared library", [], None)):
        result, code = gatec(target, *target.fast_options(0), *options)
        if not result.returncode and link is None:
            result = tap.run(*target.cc, "-shared", strict, code, "-o", library)
            code, link = library, []
        if not result.returncode:
            result = tap.run(*target.cc, *link, strict, "-xc", "-", "-xnone", code, "-pthread",
                             "-o", program, input=HOST)
        if not result.returncode:
            result = tap.run(*target.runner, program)
        tap.ok(result.stdout == "140 1081 96 " * 2,
               f"{target.name}: thread-locals, common data and constructors in {way}",
               tap.describe(result))


def check_contents(target):
    _, code = gatec(target, *target.fast_options(0), "-g")
    shown = tap.run("readelf", "--notes", "--symbols", "--debug-dump=frames,decodedline", code)
    tap.ok(not shown.stderr and re.search("IBT, SHSTK|BTI, PAC", shown.stdout) and
           "FDE" in shown.stdout and re.search(r"^\S*stdin\S* +15 ", shown.stdout, re.MULTILINE),
           f"{target.name}: it has property notes, unwind tables and lines", tap.describe(shown))
    tap.ok(re.search(r"00 +\d+ FUNC +GLOBAL .* step$", shown.stdout, re.MULTILINE),
           f"{target.name}: code is aligned as asked", shown.stdout)
    result, _ = gatec(target, *target.fast_options(2), env={**os.environ, "LD_DEBUG": "files"})
    tap.ok(not result.returncode and "libgate" in result.stderr and "LLVM" not in result.stderr,
           f"{target.name}: LLVM is not loaded", tap.describe(result))


def check_threads(target):
    """Inlining gives the passes new constants to make, on every thread."""
    def circuit(i):
        steps = "".join(f"%y{k} = call @leaf({i * 100 + k})\n%z{k} = xor i64 %x{k}, %y{k}\n"
                        f"%x{k + 1} = call @outside(%z{k})\n" for k in range(60))
        return f"export func @f{i}(i64 %x0) -> i64 noinline {{\n{steps}return %x60\n}}\n"

    text = "import func @outside(i64) -> i64\n" + "".join(map(circuit, range(300))) + \
        "func @leaf(i64 %n) -> i64 {\n%square = mul i64 %n, %n\nreturn %square\n}\n"
    objects = []
    for threads in (1, 2, 5):
        result, code = gatec(target, "-O2", *target.fast_options(0), "-j", threads, text=text)
        objects.append(code.read_bytes() if not result.returncode else tap.describe(result))
    tap.ok(isinstance(objects[0], bytes) and objects[1:] == objects[:2],
           f"{target.name}: a module in parts has the same bytes on any number of threads")


def check_processors():
    for options, lacking in (([], "avx"), (["--cpu", "x86-64-v2"], "avx2"),
                             *((["--cpu", "x86-64-v3", f"--features=-{name}"], name)
                               for name in ("lzcnt", "bmi", "bmi2", "popcnt", "fma"))):
        result, code = gatec(X86, "--engine", "fast", *options)
        tap.ok(result.returncode == 1 and "x86-64-v3" in result.stderr and not code.exists() and
               lacking in re.findall(r"\w+", result.stderr.partition("lacks")[2]),
               f"a CPU without {lacking} is refused", tap.describe(result))


GUARDED = """
import func @fill(ptr, i64)
export func @guarded(i64 %n) -> i64 attribute("gate.stack_protector", "strong") {
    %count = slot i64
    %buffer = slot [24 x i8] align(64)
    store i64 %count, 7
    call @fill(%count, 0)
    call @fill(%buffer, %n)
    %kept = load i64 %count
    %bits = ptrtoint ptr %buffer to i64
    %misaligned = and i64 %bits, 63
    %result = add i64 %kept, %misaligned
    return %result
}
"""

OVERFLOWS = r"""
#include <stdio.h>
#include <string.h>
long guarded(long);
void fill(char *bytes, long count) { memset(bytes, 'x', count); }
int main(void) { printf("%ld\n", guarded(24)); fflush(stdout); return guarded(25); }
"""


def check_stack_protector(target):
    program = DIRECTORY / "guarded"
    for level, options, link in ((0, [], "-pie"), (2, ["--no-pic"], "-no-pie")):
        result, code = gatec(target, f"-O{level}", *target.fast_options(level), *options,
                             text=GUARDED)
        if not result.returncode:
            result = tap.run(*target.cc, link, "-Wl,--fatal-warnings", "-xc", "-", "-xnone", code,
                             "-o", program, input=OVERFLOWS)
        if not result.returncode:
            result = tap.run(*target.runner, program)
        tap.ok(result.stdout == "7\n" and "stack smashing detected" in result.stderr,
               f"{target.name} -O{level}: a canary notices one byte too many", tap.describe(result))
    result, _ = gatec(target, *target.fast_options(0), text=GUARDED.replace("strong", "stout"))
    tap.contains(result.stderr, "must be one of: basic strong all", "an unknown protector")


def check_fallback():
    text = 'export func @f() attribute("gate.zero_registers", "used") {\nreturn\n}\n'
    result, _ = gatec(X86, *X86.fast_options(0), text=text)
    tap.ok(result.returncode == 1 and "cannot compile f: it asks for hardening" in result.stderr,
           "--no-fallback names the circuit and the reason", tap.describe(result))
    result, code = gatec(X86, "--engine", "fast", "--cpu", "x86-64-v3", text=text)
    tap.ok(not result.returncode and code.exists(), "without it, LLVM takes the module",
           tap.describe(result))


tap.require("readelf")
for each in (target for target in tap.TARGETS if target.fast_cpus):
    if each.skip_reason:
        tap.skip(each.skip_reason, each.name)
    else:
        check_links(each)
        check_stack_protector(each)
    check_contents(each)
    check_threads(each)
check_processors()
check_fallback()
tap.done()
