"""What a build's options and attributes mean stays once it is imported, printed and cut into parts.

Most checks run on three forms of one input: the IR, the .gate text that is printed of it, and that
text with enough other circuits to be compiled in several parts.
"""

import os
import re
from pathlib import Path

import tap
from c_programs import HOST, UNOPTIMISED, execute

X86 = next(target for target in tap.TARGETS if target.name == "x86_64")
HAS_AVX2 = X86.native and "avx2" in Path("/proc/cpuinfo").read_text().split()
PADDING = "".join(f"export func @padding{i}(i64 %v0) -> i64 {{\n"
                  + "".join(f"%v{k + 1} = {('mul', 'xor')[k % 2]} i64 %v{k}, {2 * (i + k) + 3}\n"
                            for k in range(100))
                  + "return %v100\n}\n" for i in range(40))

LOADER = """\
#include <gate/gate.h>
#include <stdio.h>
int main(int argc, char **argv)
{
    static char bytes[1 << 20];
    gate_jit *jit = gate_jit_new();
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        gate_jit_add_object(jit, bytes, fread(bytes, 1, sizeof bytes, file));
        fclose(file);
    }
    int (*program)(void) = gate_jit_lookup(jit, "main");
    int status = program ? program() : puts(gate_jit_error(jit));
    gate_jit_free(jit);
    return status;
}
"""


def save(name, text):
    Path(name).write_text(text)
    return name


def clang(source, *flags, target=HOST, name="unit.c"):
    """Unoptimised IR of a source."""
    output = Path(name).with_suffix(".bc")
    execute(tap.CLANG, f"--target={target.triple}", "-w", "-fPIC", *UNOPTIMISED, *flags,
            "-emit-llvm", "-c", save(name, source), "-o", output)
    return output


def objects(code):
    """Compiles each form to unit.o in turn, and yields what to call it."""
    text = execute(tap.GATEC, "--emit", "gate", code)
    for form, path, level in [("IR", code, 0), ("IR", code, 2),
                              ("text", save("text.gate", text), 2),
                              ("parts", save("parts.gate", text + PADDING), 1)]:
        execute(tap.GATEC, f"-O{level}", path, "-o", "unit.o")
        yield f"{form} at -O{level}"


def runs(name, *inputs, target=HOST):
    execute(*target.cc, *inputs, "-o", "program")
    tap.succeeds(name, *target.runner, "./program")


def runs_in_jit(name, code, engines=("llvm", "fast", "interp")):
    for engine in engines:
        if engine != "fast" or X86.native:
            tap.succeeds(f"{name}, on {engine}", tap.GATEC, "--run", "--engine", engine, code)


def symbols():
    """The size, binding, visibility and section of each symbol of unit.o."""
    rows = (line.split() for line in execute("readelf", "-sW", "unit.o").splitlines())
    return {row[7]: " ".join(row[2:3] + row[4:7]) for row in rows if len(row) == 8}


def assembly(code, function, *options):
    text = execute(tap.GATEC, "--emit", "asm", *options, code)
    return re.search(rf"^{function}:.*?\.Lfunc_end", text, re.M | re.S)[0]


def check_symbols():
    code = clang("""
        #define SEEN(how) __attribute__((visibility(how)))
        SEEN("protected") int shielded = 1;
        SEEN("hidden") __attribute__((weak)) int quiet = 2;
        SEEN("hidden") __attribute__((weak)) extern int absent;
        long tentative[5];
        __attribute__((used, retain)) static const char stays[] = "text that stays";
        int main(void) { tentative[4] += quiet; return &absent || tentative[4] != 2; }
        """, "-fcommon")
    for form in objects(code):
        found = symbols()
        for name, row in [("shielded", "4 GLOBAL PROTECTED"), ("quiet", "4 WEAK HIDDEN"),
                          ("absent", "WEAK HIDDEN UND"), ("tentative", "40 GLOBAL DEFAULT COM")]:
            tap.contains(found[name], row, f"{name} is {row}, from {form}")
        runs(f"those symbols link, from {form}", "unit.o", "-Wl,--gc-sections")
        tap.ok(b"text that stays" in Path("program").read_bytes(), f"retain holds, from {form}")
    runs_in_jit("those symbols load", code)

    execute(tap.GATEC, clang("int a[3], b; void set(void) { a[2] = 5, b = 6; }", "-fcommon"),
            "-o", "first.o")
    execute(tap.GATEC, clang("int a[3], c; void set(void);"
                             "int main(void) { return set(), a[2] != 5 || c; }", "-fcommon"))
    execute(*tap.CC, *tap.CFLAGS, save("loader.c", LOADER), *tap.LIBS, "-o", "loader")
    tap.succeeds("the JIT merges the common symbols of objects", "./loader", "first.o", "unit.o")


def check_thread_locals():
    code = clang('__attribute__((tls_model("initial-exec"))) __thread int n = 3;'
                 "int main(void) { return n != 3; }")
    for form in objects(code):
        tap.ok(re.search("GOTTPOFF|TLSIE", execute("readelf", "-rW", "unit.o")),
               f"the model of a thread-local holds, from {form}")
    runs_in_jit("it loads", code)


def check_builtins():
    own = save("own.c", "int abs(int n) { return 7; }")
    for flag in ("-fno-builtin", "-fno-builtin-abs", "-ffreestanding"):
        code = clang("int abs(int); static int (*const through)(int) = abs;"
                     "int main(void) { return through(-1) != 7; }", flag)
        for form in objects(code):
            runs(f"{flag} reaches the program's own abs, from {form}", "unit.o", own)
    fill = "void fill(char *p, unsigned long n) { while (n--) *p++ = 0; }"
    tap.contains(assembly(clang(fill), "fill"), "memset", "a loop may become a call of memset")
    for name, source in [
        ("no_builtin", '__attribute__((no_builtin("memset"))) static ' + fill
         + "void outer(char *p, unsigned long n) { fill(p, n); }"),
        ("memcpy.inline", "void f(char *a, char *b) { __builtin_memcpy_inline(a, b, 2000); }"),
        ("memset.inline", "void f(char *a, char b) { __builtin_memset_inline(a, b, 2000); }"),
    ]:
        for form in objects(clang(source)):
            tap.ok(not {"memset", "memcpy"} & set(symbols()), f"{name} calls nothing, from {form}")
    for name, body in [("memset", "store i8 %at, 0"),
                       ("memcpy", "%from = offset %q, %i\n%b = load i8 %from\nstore i8 %at, %b")]:
        text = save("own.gate", f"""
            func @loop(ptr noalias %p, ptr noalias %q, i64 %n) noinline c_rules {{
                jump test(0)
            test(i64 %i):
                %more = ult i64 %i, %n
                branch %more, step, done
            step:
                %at = offset %p, %i
                {body}
                %next = add i64 %i, 1
                jump test(%next)
            done:
                return
            }}
            export func @{name}(ptr %p, ptr %q, i64 %n) -> ptr {{
                call @loop(%p, %q, %n)
                return %p
            }}""")
        tap.ok(f"llvm.{name}" not in execute(tap.GATEC, "--emit", "llvm", text),
               f"the helper of a circuit named {name} does not call it")


def check_promises():
    def promises(source, name, *flags):
        text = execute(tap.GATEC, "--emit", "gate", clang(source, *flags))
        return "c_rules" in re.search(rf"func @{name}\(.*", text)[0]

    call = "int g(int); int f(int n) { return g(n); }"
    tap.ok(promises(call, "f") and promises(call, "g"), "C keeps the rules of C")
    for flag in ("-fno-delete-null-pointer-checks", "-fno-optimize-sibling-calls"):
        tap.ok(not promises(call, "f", flag), f"but not with {flag}")
    tap.ok(not promises("__attribute__((not_tail_called)) " + call, "f"), "nor with a notail call")
    for form in objects(clang("int main(void) { struct { char a; float b; char c; } s = {1, 0, 3};"
                              'asm("" : "=g"(s.a) : "0"(0x4142)); return s.a != 0x42 || s.c != 3'
                              " || ((volatile char *)&s)[1] == 0x41; }")):
        runs(f"an output of assembly has its own width, from {form}", "unit.o")


def check_features():
    lanes = """
        typedef int lanes __attribute__((vector_size(32)));
        #define WIDE __attribute__((target("avx2")))
        """
    code = clang(lanes + """
        WIDE lanes twice(lanes a) { return a + a; }
        WIDE static int bits(unsigned n) { return __builtin_popcount(n); }
        int plain(unsigned n) { return bits(n); }
        """, target=X86)
    tap.contains(assembly(code, "twice"), ", %ymm0\n", "a function has its own features")
    tap.ok("popcnt" not in assembly(code, "plain"), "which its caller does not get")
    tap.ok(re.search(r"call.*@bits", execute(tap.GATEC, "--emit", "gate", "-O2", code)),
           "nor does libgate inline it there")
    forced = save("forced.gate", execute(tap.GATEC, "--emit", "gate", code).replace(
        "-> i32 c_rules attribute", "-> i32 always_inline c_rules attribute"))
    tap.ok("always_inline" in Path(forced).read_text() and "bits" in assembly(forced, "plain"),
           "nor LLVM, even if it is always_inline")
    if HAS_AVX2:
        save("host.c", lanes + "WIDE lanes twice(lanes); WIDE int main(void)"
                               "{ return twice((lanes){1, 2, 3, 4, 5, 6, 7, 8})[7] != 16; }")
        execute(tap.CLANG, "-fPIC", "-c", "host.c")
        for form in objects(code):
            runs(f"256-bit vectors keep their ABI, from {form}", "unit.o", "host.o")
        runs_in_jit("-march runs", clang("int main(int n) { return __builtin_popcount(n) != 1; }",
                                         "-march=haswell"))
    count = "int count(unsigned n) { return __builtin_popcount(n); }"
    for flags, options, expected in [([], [], False), ([], ["--cpu", "haswell"], True),
                                     (["-march=nehalem"], ["--cpu", "k8"], True),
                                     (["-mno-popcnt"], ["--cpu", "haswell"], False)]:
        tap.equal("popcnt" in assembly(clang(count, *flags, target=X86), "count", *options),
                  expected, f"popcnt with clang's {flags} and gatec's {options}")
    code = clang("typedef int lanes __attribute__((vector_size(64)));"
                 '__attribute__((target("avx512f"))) lanes twice(lanes a) { return a + a; }',
                 "-march=haswell", target=X86)
    tap.contains(assembly(code, "twice"), ", %zmm0\n", "512-bit vectors keep their ABI")


def check_hardening(target):
    flags, note, instruction = {
        "x86_64": (["-fcf-protection", "-fstack-clash-protection"], "IBT, SHSTK", "endbr64"),
        "aarch64": (["-mbranch-protection=standard", "-fstack-clash-protection"], "BTI, PAC",
                    "paciasp|hint\t#25"),
        "armv7": ([], None, None),
        "riscv64": ([], None, None),
    }[target.name]
    code = clang("""
        __attribute__((noinline)) void fill(volatile char *p) { p[9000] = 1; }
        int main(void) { char bytes[10000]; return fill(bytes), bytes[9000] != 1; }
        """, "-fstack-protector-strong", "-fno-omit-frame-pointer", *flags, target=target)
    for form in objects(code):
        name = f"on {target.name}, from {form}"
        tap.ok("__stack_chk_fail" in symbols(), f"a canary is checked {name}")
        if note:
            tap.equal(execute("readelf", "-n", "unit.o").count(note), 1, f"{note} is noted {name}")
        runs(f"hardened code runs {name}", "unit.o", target=target)
    if target.native:
        runs_in_jit("hardened code runs", code)
        tap.succeeds("and needs no LLVM for that", tap.GATEC, "--run", "--engine", "fast",
                     "--no-fallback", code)
    if note:
        text = assembly(code, "main")
        tap.ok(re.search(instruction, text), f"{target.name} guards its branches", text)
        tap.ok(re.search(r"\$4096, %rsp|sp, #1, lsl #12", text), "and probes its stack", text)
        for source in ("", "int data = 1;"):
            execute(tap.GATEC, clang(source, *flags, target=target))
            tap.contains(execute("readelf", "-n", "unit.o"), note, f"'{source}' is noted too")


def check_fortify():
    code = clang("#include <string.h>\nvoid use(char *);"
                 "void f(char *p, int n) { char b[24]; memcpy(b, p, n); use(b); }",
                 "-D_FORTIFY_SOURCE=2")
    for form in objects(code):
        tap.ok("__memcpy_chk" in symbols(), f"_FORTIFY_SOURCE checks, from {form}")
    tap.contains(assembly(clang("int f(int n) { return n; }", "-fno-omit-frame-pointer",
                                target=X86), "f"), "%rsp, %rbp", "a frame pointer stays")


def check_other_options():
    source = """
        static __thread int calls;
        float half(float x, int n) { calls++; return n + 1 > n ? x / 2 : 0; }
        int main(void) { return half(3, 1) != 1.5f || calls != 1; }
        """
    for flags in ("-fwrapv -fno-strict-aliasing -fno-delete-null-pointer-checks", "-ffast-math",
                  "-fPIE -g3 -fno-plt", "-Os -flto=thin", "-march=native", "-fexceptions",
                  "-ftrivial-auto-var-init=zero -fzero-call-used-regs=used-gpr -mno-red-zone",
                  "-fvisibility=hidden -ftls-model=local-exec -fno-jump-tables"):
        execute(tap.GATEC, clang(source, *flags.split()))
        runs(f"a build with {flags} imports", "unit.o")
    shared = """
        inline int next() { static int n; return ++n; }
        template <class T> struct Box { static int first; virtual T get() { return 4; } };
        template <class T> int Box<T>::first = next();
        """
    for name, rest in [("a", "int other() { return Box<int>::first + next(); }"),
                       ("b", "int other(); int main() { Box<int> box; return other() != 3 ||"
                             " next() != 3 || box.first != 1 || box.get() != 4; }")]:
        execute(tap.GATEC, clang(shared + rest, "-fno-exceptions", "-fno-rtti",
                                 "-fvisibility-inlines-hidden", name=f"{name}.cpp"))
    runs("C++'s inline functions and templates are one in a program", "a.o", "b.o")


def check_errors():
    body = "{\nreturn\n}"
    for text, message in [
        (f'export func @f() attribute("gate.cpu", "z80") {body}', "f: unknown CPU 'z80'"),
        (f'export func @f() attribute("gate.features", "+x") {body}', "f: unknown feature 'x'"),
        (f'export func @f() attribute("gate.frame_pointer", "x") {body}', "one of: non-leaf all"),
        (f'export func @f() attribute("gate.probe_interval", "x") {body}', "must be a number"),
        ("weak global @g i32 hidden protected", "exclude each other"),
        ("weak global @g i32 common constant", "neither constant nor"),
        ("export global @g i32 common", "only a weak global that is zero"),
        ("weak global @g i32 common\nexport alias @a = @g", "can have no alias"),
        ("export func @f(ptr %p, i64 %n) {\nmemset %p, 0, %n inline\nreturn\n}", "constant length"),
        ('target "x86_64-linux-gnu"\nexport func @f(<8 x i64> direct %v, ptr %p) '
         'attribute("gate.features", "+avx512f") {\n%a = load <3 x i1> %p\n'
         "%m = xor <3 x i1> %a, 1\nstore <3 x i1> %p, %m\nreturn\n}", "cannot pass 512-bit"),
    ]:
        result = tap.run(tap.GATEC, save("bad.gate", text))
        tap.ok(result.returncode == 1 and message in result.stderr, f"error: {message}",
               tap.describe(result))


def main():
    tap.require(tap.CLANG, "readelf")
    os.chdir(tap.directory())
    check_symbols()
    check_thread_locals()
    check_builtins()
    check_promises()
    check_features()
    for target in tap.TARGETS:
        if target.skip_reason:
            tap.skip(target.skip_reason, f"hardening on {target.name}")
        else:
            check_hardening(target)
    check_fortify()
    check_other_options()
    check_errors()


main()
tap.done()
