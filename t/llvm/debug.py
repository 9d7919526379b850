"""gdb stops on source lines of generated code, and shows its variables and callers."""

import re

import tap

# A front end's positions, with an inner `total` that hides the outer one.
FRONT_END = """
scope 1 parent(0) at("demo.js", 3, 5)
variable 1 "total" i32 at("demo.js", 2, 9)
variable 2 "total" f64 at("demo.js", 4, 13) scope(1)
variable 3 "pair" {i32, f64} at("demo.js", 2, 20)
import func @getpid() -> i32
export global @limit i32 = 5

func @inner(i32 %count) -> i32 noinline at("demo.js", 1) {
    declare 1
    declare 2
    declare 3
    %total = mul i32 %count, 3 at("demo.js", 2, 5)
    watch 1, %total at("demo.js", 2, 5)
    %pair = insert {i32, f64} {0, 2.5}, %total, 0 at("demo.js", 2, 20)
    watch 3, %pair at("demo.js", 2, 20)
    watch 2, f64 1.5 at("demo.js", 4, 9) scope(1)
    call @getpid() at("demo.js", 5, 9) scope(1)
    opaque at("demo.js", 6, 5)
    call @getpid() at("demo.js", 7, 5)
    %kept = opaque i32 %total at("demo.js", 8, 5)
    %sum = add i32 %kept, %count at("demo.js", 8, 5)
    return %sum at("demo.js", 8, 5)
}

export func @main() -> i32 at("demo.js", 10) {
    %n = load i32 @limit at("demo.js", 11, 5)
    %got = call @inner(%n) at("demo.js", 12, 5)
    %status = sub i32 %got, 20 at("demo.js", 13, 5)
    return %status at("demo.js", 13, 5)
}
"""

# Without positions, the lines are the file's own. Line 8 is the `urem`.
PLAIN = """func @gcd(i64 %x, i64 %y) -> i64 {
    jump test(%x, %y)
test(i64 %a, i64 %b):
    %zero = eq i64 %b, 0
    branch %zero, done, step
step:
    ; the remainder
    %rest = urem i64 %a, %b
    jump test(%b, %rest)
done:
    return %a
}
export func @main() -> i32 {
    %result = call @gcd(1071, 462)
    %wrong = ne i64 %result, 21
    %status = zext i1 %wrong to i32
    return %status
}
"""


def debug(source, level, is_jit, commands):
    command = [tap.GATEC, "--run", "-g", level, source]
    if not is_jit:
        program = source.with_suffix("")
        for step in ([tap.GATEC, "-g", level, source, "-o", f"{program}.o"],
                     [*tap.CC, f"{program}.o", "-o", program]):
            result = tap.run(*step)
            assert result.returncode == 0, tap.describe(result)
        command = [program]
    elif (real := tap.BUILD / ".libs" / "gatec").exists():
        command[0] = real
    settings = [
        "set breakpoint pending on",
        f"set environment LD_LIBRARY_PATH {tap.BUILD}/.libs",
        "set environment ASAN_OPTIONS detect_leaks=0",
    ]
    start = [commands[0], "run"]
    words = [word for line in settings + start + commands[1:] for word in ("-ex", line)]
    result = tap.run("gdb", "-nx", "-batch", *words, "--args", *command, cwd=tap.directory())
    return result.stdout + result.stderr


def check(output, patterns, name):
    missing = [pattern for pattern in patterns if not re.search(pattern, output, re.M)]
    tap.ok(not missing, name, f"{output}\nwithout: {missing}")


tap.require("gdb")
probe = tap.run("gdb", "-nx", "-batch", "-ex", "starti", "-ex", "p $pc != 0", "true")
if "$1 = 1" not in probe.stdout:
    tap.skip_all("gdb cannot trace processes here")

front_end = tap.directory() / "demo.gate"
front_end.write_text(FRONT_END)
plain = tap.directory() / "plain.gate"
plain.write_text(PLAIN)

for is_jit in (False, True):
    how = "by JIT" if is_jit else "ahead of time"
    for level in ("-O0", "-O2"):
        commands = ["break demo.js:5", "print total", "backtrace", "break demo.js:7", "continue"]
        commands += ["print total", "print pair", "print *(int *)&limit", "continue"]
        output = debug(front_end, level, is_jit, commands)
        frames = [r"^#0 +inner \(count=(count@entry=)?5\) at demo.js:5$",
                  r"^#1 .* main \(\) at demo.js:12$"]
        check(output, frames, f"{how} {level}: stops on a line, with a backtrace")
        values = [r"^\$1 = 1.5$", r"^\$2 = 15$", r"^\$3 = \{f0 = 15, f1 = 2.5\}$", r"^\$4 = 5$"]
        check(output, values + ["exited normally"], f"{how} {level}: variables by scope")

    commands = ["break plain.gate:8", "continue", "print a", "print b", "backtrace"]
    patterns = [r"^8\s+%rest = urem", r"^\$1 = 462$", r"^\$2 = 147$", r"^#0 +gcd \(x=1071, y=462\)",
                r"^#1 .*plain.gate:14$"]
    check(debug(plain, "-O0", is_jit, commands), patterns,
          f"{how}: a .gate file's own lines and names")
    output = debug(plain, "-O0", is_jit, ["break gcd", "info locals"])
    check(output, [r"gcd \(x=1071, y=462\)"], f"{how}: a function's breakpoint has its arguments")
    tap.equal(sorted(re.findall(r"^(\w+) = ", output, re.M)), ["a", "b", "rest", "zero"],
              f"{how}: each name is one local")

code, host = tap.directory() / "gcd.o", tap.directory() / "host"
examples = tap.SOURCE / "examples"
tap.succeeds("gcd compiles", tap.GATEC, "-g", examples / "gcd.gate", "-o", code)
tap.succeeds("and links with C", *tap.CC, "-g", examples / "call_gcd.c", code, "-o", host)
result = tap.run("gdb", "-nx", "-batch", "-ex", "break call_gcd.c:9", host)
check(result.stdout, [r"^Breakpoint 1 at .*call_gcd.c"], "whose own lines gdb still finds")
tap.done()
