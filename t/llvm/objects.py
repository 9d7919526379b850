"""What LLVM is told about processors, names and sizes, where it would abort, print or misread."""

import re

import tap

SQUARE = "export func @square(f64 %x) -> f64 {\n %y = fma f64 %x, %x, %x\n return %y\n}\n"


def gatec(text, *options):
    return tap.run(tap.GATEC, "-", *options, input=text)


def check_refused(text, options, message, name):
    result = gatec(text, *options, "-o", tap.directory() / "refused")
    passed = result.returncode == 1 and message in result.stderr and "LLVM" not in result.stderr
    tap.ok(passed, name, tap.describe(result))


def check_exits(target, text, options, status, name, suffix=".o"):
    if target.skip_reason:
        return tap.skip(target.skip_reason, name)
    path = tap.directory() / f"program{suffix}"
    result = gatec(text, "--target", target.triple, *options, "-o", path)
    if result.returncode == 0 and not result.stderr:
        result = tap.run(*target.cc, path, "-o", path.with_suffix(""), "-lm")
    if result.returncode == 0 and not result.stderr:
        result = tap.run(*target.runner, path.with_suffix(""))
    return tap.ok(result.returncode == status and not result.stderr, name, tap.describe(result))


def check_processors():
    for target in tap.TARGETS:
        options = ["--target", target.triple, "--cpu", "z80"]
        check_refused(SQUARE, options, "unknown CPU 'z80'", f"{target.name}: an unknown CPU")
    options = ["--target", "x86_64-linux-gnu", "--emit", "asm"]
    tap.contains(gatec(SQUARE, *options).stdout, "fma@PLT", "the baseline CPU calls fma")
    tap.contains(gatec(SQUARE, *options, "--cpu", "haswell").stdout, "vfmadd",
                 "a later one does not")


def passing_vectors(lanes, bits):
    """A callee, and a program that exits with 0 if a vector reaches it and comes back whole."""
    vector = f"<{lanes} x i{bits}>"
    signature = f"fast func @flip({vector} %a, i32 %unused) -> {vector}"
    callee = f"export {signature} {{\n %b = not {vector} %a\n return %b\n}}\n"
    sent = "<" + ", ".join(str((5 * i + 1) % 7 % 2**bits) for i in range(lanes)) + ">"
    return callee, f"""import fast func @flip({vector}, i32) -> {vector}
        export func @main() -> i32 {{
            %got = call @flip({sent}, 0)
            %back = not {vector} %got
            %differs = ne {vector} %back, {sent}
            %any = reduce or <{lanes} x i1> %differs
            %status = zext i1 %any to i32
            return %status
        }}"""


def check_vectors_between_processors():
    """LLVM alone would pass these by what the processor can do, or abort."""
    for lanes, bits in ((8, 32), (16, 32), (5, 17), (1, 1), (3, 1), (64, 1)):
        callee, caller = passing_vectors(lanes, bits)
        paths = [tap.directory() / name for name in ("callee.o", "caller.o", "vectors")]
        gatec(callee, "-o", paths[0])
        gatec(caller, "-O0", "--cpu", "native", "-o", paths[1])
        result = tap.run(*tap.CC, *paths[:2], "-o", paths[2])
        result = result if result.returncode else tap.run(paths[2])
        tap.ok(result.returncode == 0, f"<{lanes} x i{bits}> passes between processors",
               tap.describe(result))
        for path in paths:
            path.unlink(missing_ok=True)
    text = "export func @f(ptr %g, <1 x i1> direct %a) {\n"
    text += " call func(<1 x i1> direct) %g(%a)\n return\n}\n"
    result = gatec(text, "-O0", "--target", "x86_64", "--cpu", "x86-64-v4", "--emit", "asm")
    tap.ok(result.returncode == 0, "a direct mask of one lane, with AVX-512", tap.describe(result))


def quoted(name):
    return '@"' + "".join(f"\\{byte:02x}" for byte in name.encode()) + '"'


def sum_of_calls(names, linkage):
    """A program whose status is 1 + 2 + ..., if each name reaches its own circuit."""
    text = ""
    body = " %s0 = opaque i32 0\n"
    for i, name in enumerate(names):
        text += f"{linkage} func {quoted(name)}() -> i32 noinline {{\n"
        text += f" %n = opaque i32 {i + 1}\n return %n\n}}\n"
        body += f" %c{i} = call {quoted(name)}()\n %s{i + 1} = add i32 %s{i}, %c{i}\n"
    return text + f"export func @main() -> i32 {{\n{body} return %s{len(names)}\n}}\n"


OWN_FMOD = """
func @fmod(f64 %a, f64 %b) -> f64 noinline keep {
    return 100
}
export func @main() -> i32 {
    %a = opaque f64 7
    %rest = frem f64 %a, 4
    %status = ftos f64 %rest to i32
    return %status
}
"""


def check_names(target):
    names = ["llvm.trap", ".Lx", ".text", "a b", 'a"b\\', "a\n.byte 1", "a@b", "\1x", "$d", "λ",
             "1"]
    names += ["rax", "x0", "r0", "a;b#c", "gate.symbol.1"]
    total = sum(range(len(names) + 1))
    for linkage in ("internal", "export"):
        check_exits(target, sum_of_calls(names, linkage), [], total,
                    f"{target.name}: odd {linkage} names")
    text = sum_of_calls(names, "internal")
    check_exits(target, text, ["--emit", "asm"], total, f"{target.name}: and in assembly", ".s")
    check_exits(target, OWN_FMOD, [], 3, f"{target.name}: an internal fmod does not catch frem")


def check_sizes(target):
    options = ["--target", target.triple, "-O0"]
    slots = "".join(f" %s{i} = slot [2000000000 x i8]\n %o{i} = opaque ptr %s{i}\n"
                    for i in range(3))
    text = f"export func @deep() {{\n{slots} return\n}}\n"
    check_refused(text, options, "deep: its slots take", f"{target.name}: a frame of gigabytes")
    text = "".join(f"export global @g{i} [2000000000 x i8]\n" for i in range(3))
    if target.name == "armv7":
        check_refused(text, options, "globals take", f"{target.name}: more data than addresses")


check_processors()
check_vectors_between_processors()
for target in tap.TARGETS:
    check_names(target)
    check_sizes(target)
text = sum_of_calls(["a\n.byte 1"], "export")
check_refused(text, ["--emit", "asm"], "would be misread", "an export that assembly cannot spell")

text = 'module "a\\n.byte 1"\n' + SQUARE
for kind in ("asm", "llvm"):
    output = gatec(text, "--emit", kind, "-g").stdout
    tap.ok(output and not re.search(r"^\.byte 1", output, re.M),
           f"a module's name stays text in {kind}", output)
tap.done()
