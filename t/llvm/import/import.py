"""The importer: programs print what clang's build prints, hints arrive, and the rest is refused."""

import c_programs
import tap
from c_programs import HOST, UNOPTIMISED, Way

PROGRAMS = tap.SOURCE / "t" / "llvm" / "import"
X86 = 'target triple = "x86_64-linux-gnu"\n'


def function(body, parameters="", rest=""):
    return f"define void @f({parameters}) {{\n{body}\nret void\n}}\n{rest}\n"


REFUSED = {
    "long double (x86_fp80)": function("%y = fneg x86_fp80 %x", "x86_fp80 %x"),
    "long double (fp128)": function("%y = load fp128, ptr %p", "ptr %p"),
    "16-bit floats (half)": function("%y = fptrunc float %x to half", "float %x"),
    "integers of more than 128 bits (i256)": function("", "i256 %x"),
    "this operation on integers of more than 128 bits":
        function("%x = load i256, ptr %p\n%y = mul i256 %x, %x", "ptr %p"),
    "the type <vscale x 4 x i32>": function("%y = load <vscale x 4 x i32>, ptr %p", "ptr %p"),
    "address spaces (ptr addrspace(1))": "@g = addrspace(1) global i32 0",
    "address spaces (addrspacecast)":
        function("%q = addrspacecast ptr %p to ptr addrspace(2)", "ptr %p"),
    "unwinding (invoke)": "define void @f() personality ptr @f {\n"
                          "invoke void @f() to label %a unwind label %b\n"
                          "a: ret void\nb: %e = landingpad i32 cleanup\nret void\n}",
    "the intrinsic llvm.x86.sse2.mfence": function("call void @llvm.x86.sse2.mfence()"),
    "the intrinsic llvm.returnaddress": function("%a = call ptr @llvm.returnaddress(i32 0)"),
    "llvm.frameaddress of a caller": function("%a = call ptr @llvm.frameaddress.p0(i32 1)"),
    "assembly that is not empty": function('call void asm "nop", ""()'),
    "assembly that reads the register {ax}": function('%a = call i32 asm "", "={ax}"()'),
    "assembly that jumps (callbr)":
        function('callbr void asm "", "!i"() to label %a [label %b]\na: ret void\nb:'),
    "assembly at the level of the module": 'module asm "nop"',
    "operand bundles": function('call void @f() ["deopt"()]'),
    "the calling convention cc10": "define ghccc void @f() { ret void }",
    "the attribute naked": "define void @f() naked { unreachable }",
    "the attribute strictfp": "define void @f() strictfp { ret void }",
    "the attribute inreg": function("", "i32 inreg %x"),
    'the attribute "no_caller_saved_registers"': 'define void @f() "no_caller_saved_registers" {'
                                                 "ret void }",
    'the attribute "mine"="1"': function("", 'i32 "mine"="1" %x'),
    'the attribute "probe-stack"="probe"': 'define void @f() "probe-stack"="probe" { ret void }',
    "the attribute alignstack(64)": "define void @f() alignstack(64) { ret void }",
    "the attribute sanitize_address": "define void @f() sanitize_address { ret void }",
    "the attribute nocf_check": function("call void %p() nocf_check", "ptr %p"),
    'the attribute "trap-func-name"="t"': function('call void @llvm.trap() "trap-func-name"="t"'),
    "the target feature -sse2": 'define void @f() "target-features"="-sse2" { ret void }',
    "the target feature +retpoline": 'define void @f() "target-features"="+retpoline" { ret void }',
    "the target CPU z80": 'define void @f() "target-cpu"="z80" { ret void }',
    'the module flag "Code Model"': '!llvm.module.flags = !{!0}\n'
                                    '!0 = !{i32 1, !"Code Model", i32 4}',
    'the module flag "mine"': '!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"mine", !"on"}',
    "the metadata !llvm.dependent-libraries": '!llvm.dependent-libraries = !{!0}\n!0 = !{!"m"}',
    "the metadata !mine": function("fence seq_cst, !mine !{}"),
    "the metadata !kcfi_type": "define void @f() !kcfi_type !{i32 1} { ret void }",
    "the metadata !associated": "@a = global i8 0\n@g = global i8 0, !associated !{ptr @a}",
    "appending linkage": "@g = appending global [1 x i8] zeroinitializer",
    "dllimport or dllexport": "@g = dllexport global i8 0",
    "a comdat that is chosen by its size": "$g = comdat largest\n@g = global i8 0, comdat",
    "a constructor that depends on the comdat of g": function(
        "", rest="$g = comdat any\n@g = global i8 0, comdat\n@llvm.global_ctors = appending global "
                 "[1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @f, ptr @g}]"),
    "this global of LLVM's own": "@llvm.embedded.module = private constant i8 0",
    "a named section (.text.mine)": 'define void @f() section ".text.mine" { ret void }',
    "a partition (@g)": '@g = global i8 0, partition "p"',
    "a global's own code_model": '@g = global i8 0, code_model "large"',
    "attributes of a global": '@g = global i8 0 #0\nattributes #0 = { "bss-section"="b" }',
    "a collector strategy (shadow-stack)": 'define void @f() gc "shadow-stack" { ret void }',
    "prefix or prologue data": "define void @f() prefix i32 1 { ret void }",
    "a named section (mine)": '@g = global i32 1, section "mine"',
    "an ifunc": "@g = ifunc void (), ptr @r\ndefine ptr @r() { ret ptr null }",
    "an externally_initialized global": "@g = externally_initialized global i32 0",
    "the constant i64 sub": "@a = global i8 0\n"
                            "@g = global i64 sub (i64 ptrtoint (ptr @a to i64), "
                            "i64 ptrtoint (ptr @g to i64))",
    "this operation of atomicrmw":
        function("%y = atomicrmw uinc_wrap ptr %p, i32 1 seq_cst", "ptr %p"),
    "{ i8, i64 }, which the input lays out otherwise":
        'target datalayout = "e-i64:32"\n@g = global {i8, i64} zeroinitializer',
}

FAULTY = {
    "input.ll:2:1: error: expected instruction opcode": b"define void @f() {\nnonsense\n}",
    "invalid LLVM IR: Instruction does not dominate":
        function("%a = add i32 %b, 1\n%b = add i32 1, 1").encode(),
    "the input is empty": b"",
    "looks like UTF-16": function("").encode("utf-16"),
    "this looks like C": b"#include <stdio.h>\nint main(void) { return puts(\"\"); }\n",
    "s390x-linux-gnu": b'target triple = "s390x-linux-gnu"',
    'the module flag "target-abi"': b'target triple = "riscv64-linux-gnu" '
                                    b'!llvm.module.flags = !{!0} '
                                    b'!0 = !{i32 1, !"target-abi", !"lp64"}',
    "the input is big-endian": b'target datalayout = "E"',
    "pointers of 4 bytes": b'target datalayout = "e-p:32:32"',
    "nest more than 200 deep":
        f"@g = global {'[1 x ' * 300}i8{']' * 300} zeroinitializer".encode(),
}

HINTED = """\
__attribute__((cold)) _Noreturn void fail(void);
int f(int *restrict numbers, float *real, char *byte, int n)
{
    if (__builtin_expect(n < 0, 0))
        fail();
    *real = *byte;
    return numbers[n] + n;
}
"""


def to_text(contents, name="input.ll"):
    (tap.directory() / name).write_bytes(contents)
    return tap.run(tap.GATEC, "--emit", "gate", name, cwd=tap.directory())


def check_error(contents, message, name="input.ll"):
    result = to_text(contents, name)
    tap.ok(result.returncode == 1 and message in result.stderr and not result.stdout,
           f"error: {message}", tap.describe(result))


def check_errors():
    for what, text in REFUSED.items():
        check_error((X86 + text).encode(), f"cannot import {what}")
    for message, contents in FAULTY.items():
        check_error(contents, message)
    check_error(function('call void asm "nop", ""()').encode(),
                'input.ll: error: f: cannot import assembly that is not empty\n  call void asm')


def check_saved_forms():
    text = (PROGRAMS / "rare.ll").read_bytes()
    clean = to_text(text).stdout
    saved = b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n").replace(b"  ", b"\t").rstrip()
    tap.ok(clean and to_text(saved).stdout == clean, "a BOM, CRLF and tabs change nothing")
    tap.contains(to_text(b"define i32 @f() { ret i32 undef }").stdout, "return 0", "undef is zero")
    tap.contains(to_text(b"declare x86_fp80 @unused()\n@g = global i8 1").stdout, "@g",
                 "an unused declaration may have any type")


def check_translations():
    def text_of(*parts):
        return to_text((X86 + function(*parts)).encode()).stdout

    for call in ("@llvm.x86.sse2.pause()", 'asm sideeffect "pause", "~{memory}"()',
                 'asm sideeffect "rep; nop", ""()'):
        tap.contains(text_of(f"call void {call}"), "    pause\n", f"{call} is a pause")
    counted = "%x = alloca i32\nstore i32 %n, ptr %x\n{}%y = load i32, ptr %x\nstore i32 %y, ptr %p"
    tap.contains(text_of(counted.format(""), "ptr %p, i32 %n"), "{\n    store i32 %p, %n\n",
                 "a local that is only loaded and stored needs no slot")
    for why, use in {"setjmp": "%r = call i32 %p(ptr %p) returns_twice\n",
                     "its address": "store ptr %x, ptr %p\n",
                     "another type": "store i8 1, ptr %x\n",
                     "volatile": "store volatile i32 1, ptr %x\n"}.items():
        tap.contains(text_of(counted.format(use), "ptr %p, i32 %n"), "slot i32",
                     f"{why} keeps it in memory")


def check_hints():
    source = tap.directory() / "hinted.c"
    source.write_text(HINTED)
    code = c_programs.front_end(source, source.with_suffix(".bc"), HOST, *UNOPTIMISED, "-g")
    text = to_text(code.read_bytes(), "input.bc").stdout
    for hint in ("noalias", "noreturn", "cold", "weight(", "regions(float)", "add nsw", "inbounds"):
        tap.contains(text, hint, f"the hint {hint} arrives")
    tap.contains(text, f'at("{source}", 7, 5)', "so does the source position, with its whole path")
    check_error(code.read_bytes()[:-100], "input.bc", "input.bc")


def check_program(source, target):
    def prepare(name, *flags):
        return c_programs.front_end(source, tap.directory() / name, target, *flags)

    ways = [Way("gatec", 0, target), Way("gatec", 2, target)]
    forms = {"as written": source}
    if source.suffix == ".c":
        forms = {"unoptimised": prepare("plain.bc", *UNOPTIMISED),
                 "optimised": prepare("optimised.ll", "-O2", "-g")}
    expected = Way("clang", 0, target).run(next(iter(forms.values())))
    # The interpreter refuses setjmp.
    if target.native:
        ways += [Way("llvm", 1)] + [Way("interp", 0)] * (source.stem != "control")
    for form, code in forms.items():
        for way in ways:
            c_programs.check(way, code, expected, f"{source.name}, {form}")


def main():
    check_errors()
    check_saved_forms()
    check_translations()
    if reason := tap.missing(tap.CLANG):
        tap.skip(reason, "C programs")
        return
    check_hints()
    for target in tap.TARGETS:
        for name in ("builtins.c", "control.c", "data.c", "rare.ll", "wide.ll"):
            if target.skip_reason:
                tap.skip(target.skip_reason, f"{name} on {target.name}")
            else:
                check_program(PROGRAMS / name, target)


main()
tap.done()
