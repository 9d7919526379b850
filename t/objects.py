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
