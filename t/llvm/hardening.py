"""What code from LLVM does by default, on every target, to keep its process safe."""

import re

import tap

WORK = tap.directory()
BLOCK = "[200000 x i8]"
WORDS = ", ".join(f"i64 %a{i}" for i in range(11))

# Each of the first five takes more stack than the host's 64 KiB, and writes to the far end of it.
DEEP = f"""
import func @touch(ptr)
global @block {BLOCK}
export func @one_slot(i32 %size) {{
    %p = slot {BLOCK}
    call @touch(%p)
    return
}}
export func @many_slots(i32 %size) {{
    {"".join(f"%p{i} = slot [1500 x i8]{chr(10)}" for i in range(100))}
    {"".join(f"call @touch(%p{i}){chr(10)}" for i in (0, 99, *range(100)))}
    return
}}
export func @sized(i32 %size) {{
    %p = alloca %size
    call @touch(%p)
    return
}}
export func @take(ptr byval({BLOCK}) %p) noinline {{
    call @touch(%p)
    return
}}
export func @copied(i32 %size) {{
    call @take(@block)
    return
}}
export func @aligned(i32 %size) {{
    %p = slot [8 x i8] align(65536)
    %q = slot [65536 x i8] align(65536)
    call @touch(%p)
    call @touch(%q)
    return
}}
export handler func @last_of({WORDS}) -> i64 noinline {{
    %p = slot {BLOCK}
    call @touch(%p)
    return %a10
}}
export func @through_handler() -> i64 {{
    %last = call @last_of({", ".join(map(str, range(11)))})
    return %last
}}
"""
WAYS = ("one_slot", "many_slots", "sized", "copied", "aligned")

# It runs one way on a large stack, and then on a small one that has zeros beneath its guard page.
HOST = f"""
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
enum {{ BENEATH = 1 << 19, GUARD = 4096, STACK = 1 << 16 }};
typedef void way(int);
way {", ".join(WAYS)}, *ways[] = {{{", ".join(WAYS)}}}, *chosen;
long long through_handler(void);
static char *memory, for_signals[1 << 16];
void touch(volatile char *p) {{ *p = 1; }}
static void run(void) {{ chosen(200000); }}
static void on_fault(int number)
{{
    for (int i = 0; i < BENEATH; i++)
        if (memory[i])
            _exit(3);
    _exit(0);
}}
int main(int argc, char **argv)
{{
    chosen = ways[atoi(argv[1])];
    run();
    if (through_handler() != 10)
        return 4;
    memory = mmap(0, BENEATH + GUARD + STACK, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANON, -1, 0);
    mprotect(memory + BENEATH, GUARD, PROT_NONE);
    sigaltstack(&(stack_t){{.ss_sp = for_signals, .ss_size = sizeof for_signals}}, 0);
    sigaction(SIGSEGV, &(struct sigaction){{.sa_handler = on_fault, .sa_flags = SA_ONSTACK}}, 0);
    ucontext_t here, there;
    getcontext(&there);
    there.uc_stack = (stack_t){{.ss_sp = memory + BENEATH + GUARD, .ss_size = STACK}};
    there.uc_link = &here;
    makecontext(&there, run, 0);
    swapcontext(&here, &there);
    return 2;
}}
"""


def compile_for(target, text, *options):
    return tap.run(tap.GATEC, "-", "--target", target.triple, *options, input=text)


def check_probes(target):
    host, unit, program = WORK / "host.o", WORK / "unit.o", WORK / "program"
    tap.run(*target.cc, "-c", "-xc", "-", "-o", host, input=HOST, check=True)
    for level in ("-O0", "-O2"):
        result = compile_for(target, DEEP, level, "-o", unit)
        if result.returncode == 0:
            result = tap.run(*target.cc, host, unit, "-o", program)
        if tap.ok(result.returncode == 0, f"{target.name} {level}: it links", tap.describe(result)):
            for index, way in enumerate(WAYS):
                tap.succeeds(f"{target.name} {level}: {way} stops at the guard page",
                             *target.runner, program, index)


def check_notes(target, note, instructions):
    calling = "import func @g()\nexport func @f() {\n call @g()\n call @g()\n return\n}\n"
    for name, text in [("code", calling), ("data", "export global @data i32 = 1\n")]:
        compile_for(target, text, "-o", WORK / f"{name}.o")
        tap.contains(tap.run("readelf", "-n", WORK / f"{name}.o").stdout, note,
                     f"{target.name}: an object of {name} has the note")
    code = compile_for(target, calling, "--emit", "asm").stdout
    tap.ok(re.search(instructions, code, re.DOTALL), f"{target.name}: and code to match", code)


tap.require("readelf")
NOTES = {"x86_64": ("IBT, SHSTK", r"\nf:.*endbr64.*call"),
         "aarch64": ("BTI, PAC", r"\nf:.*hint\t#25.*bl\t.*hint\t#29")}
for each in tap.TARGETS:
    if each.name in NOTES:
        check_notes(each, *NOTES[each.name])
    if each.skip_reason:
        tap.skip(each.skip_reason, each.name)
    else:
        check_probes(each)
tap.done()
