"""In objects, assembly and IR, no symbol of the module catches a call that LLVM makes unasked."""

import tap

# Each sets %r to 2, by way of the helper.
REMAINDER = "%x = opaque f64 30\n %y = frem f64 %x, 7\n %r = ftos f64 %y to i32"
FILL = "%s = slot [99 x i8]\n %n = opaque i32 99\n memset %s, 2, %n\n %p = opaque ptr %s\n" \
       "%b = load i8 %p\n %r = zext i8 %b to i32"


def quotient(type_name):
    return f"%a = opaque {type_name} 9\n %b = opaque {type_name} 4\n" \
           f"%q = sdiv {type_name} %a, %b\n %r = trunc {type_name} %q to i32"


# LLVM's passes turn this loop into a call of memset.
CLEAR = """
export func @NAME(ptr %p, i32 %n) noinline {
    jump again(0)
again(i32 %i):
    %at = offset %p, %i
    store i8 %at, 2
    %next = add i32 %i, 1
    %more = slt i32 %next, %n
    branch %more, again(%next), done
done:
    return
}
"""
CALL_CLEAR = "%s = slot [99 x i8]\n %n = opaque i32 99\n call @NAME(%s, %n)\n" \
             "%b = load i8 %s\n %r = zext i8 %b to i32"


def program(symbols, body):
    return f"{symbols}\nexport func @main() -> i32 {{\n {body}\n return %r\n}}\n"


def circuit(linkage, name):
    return f"{linkage} func @{name}() -> i32 keep {{\n return 77\n}}"


def compile_to(target, kind, text):
    path = tap.directory() / {"obj": "out.o", "asm": "out.s", "llvm": "out.ll"}[kind]
    options = ["--target", target.triple, "--emit", kind]
    return path, tap.run(tap.GATEC, "-", *options, "-o", path, input=text)


def check_runs(target, text, name):
    for kind in ("obj", "asm"):
        if target.skip_reason:
            tap.skip(target.skip_reason, name)
            continue
        path, result = compile_to(target, kind, text)
        if result.returncode == 0:
            result = tap.run(*target.cc, path, "-o", path.with_suffix(""), "-Wl,--as-needed", "-lm")
        if result.returncode == 0 and not result.stderr:
            result = tap.run(*target.runner, path.with_suffix(""))
        tap.ok(result.returncode == 2, f"{target.name} {kind}: {name}", tap.describe(result))


def check_refused(target, text, helper, name):
    for kind in ("obj", "asm", "llvm"):
        _, result = compile_to(target, kind, text)
        passed = result.returncode == 1 and f"needs the library's {helper}," in result.stderr
        tap.ok(passed, f"{target.name} {kind}: {name} is refused", tap.describe(result))


def check_helper(target, helper, body):
    kept = f"export global @kept ptr = @{helper}"
    check_runs(target, program(circuit("internal", helper), body), f"an internal {helper}")
    check_runs(target, program(f"import func @{helper}(i32)\n{kept}", body),
               f"an import of {helper} with another type")
    check_refused(target, program(circuit("export", helper), body), helper, f"exporting {helper}")


def check_other_ways(target):
    kept = "export global @kept ptr = @fmod"
    check_runs(target, program(f"weak import func @fmod()\n{kept}", REMAINDER), "a weak import")
    check_runs(target, program(circuit("export", "fmod"), FILL), "a helper that is not needed")
    for name, symbols in {
        "a hidden circuit": circuit("hidden", "fmod"),
        "a weak circuit": circuit("weak", "fmod"),
        "a global": "export global @fmod i32",
        "an alias": "global @cell i32\nexport alias @fmod = @cell",
        "a hidden import": f"hidden import func @fmod()\n{kept}",
    }.items():
        check_refused(target, program(symbols, REMAINDER), "fmod", name)
    own = "export func @fmod(f64 %a, f64 %b) -> f64 c_rules {\n return 2\n}"
    check_runs(target, program(own, REMAINDER.replace("30", "31")), "c_rules supplies a helper")
    own = own.replace("export func @fmod", "func @own") + "\nweak alias @fmod = @own"
    check_runs(target, program(own, REMAINDER.replace("30", "31")), "also through an alias")


def check_calls_that_passes_make(target):
    text = program(CLEAR, CALL_CLEAR)
    path, _ = compile_to(target, "asm", text.replace("NAME", "clear"))
    tap.contains(path.read_text(), "memset", f"{target.name}: LLVM makes a loop a call")
    check_runs(target, text.replace("NAME", "memset"), "but not in memset itself")
    check_runs(target, circuit("export", "memset") + "\n" + text.replace("NAME", "clear"),
               "nor beside it")


for target in tap.TARGETS:
    check_helper(target, "fmod", REMAINDER)
    check_helper(target, "memset", FILL)
    if target.name == "armv7":
        check_helper(target, "__aeabi_ldivmod", quotient("i64"))
    else:
        check_helper(target, "__divti3", quotient("i128"))
    check_other_ways(target)
    check_calls_that_passes_make(target)
tap.done()
