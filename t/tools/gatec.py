"""gatec's command line: usage, messages, files as people save them, and output that fails."""

import os
import pty
import re
import resource
import signal
import subprocess

import tap

X86_IR = 'target triple = "x86_64-linux-gnu"\n@g = global i32 0\n'
GCD = """\
export func @gcd(i64 %x, i64 %y) -> i64 {
    jump test(%x, %y)
test(i64 %a, i64 %b):
    %zero = eq i64 %b, 0          ; OPCODE, the operands' type, operands
    branch %zero, done, step
step:
    %rest = urem i64 %a, %b
    jump test(%b, %rest)
done:
    return %a
}
"""
ECHO = """\
import func @puts(ptr) -> i32
func @main(i32 %count, ptr %arguments) -> i32 {
    %last = element ptr %arguments, %count
    %before = offset %last, -8
    %text = load ptr %before
    call @puts(%text)
    %status = udiv i32 100, %count
    return %status
}
"""
OLD = b"the old file"

here = tap.directory()
os.chdir(here)


def save(name, content):
    (here / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def gatec(*arguments, **options):
    return tap.run(tap.GATEC, *arguments, **options)


def fails(name, status, message, *arguments, **options):
    result = gatec(*arguments, **options)
    tap.ok(result.returncode == status and message in result.stderr and not result.stdout, name,
           tap.describe(result))


def many_circuits(count):
    return "".join(GCD.replace("@gcd", f"@gcd{i}").replace("%b, 0", f"%b, {i}")
                   for i in range(count))


def test_usage():
    for arguments, message in [
        ("", "no input file"),
        ("gcd.gate other.gate", "one input at a time"),
        ("--frobnicate gcd.gate", "frobnicate"),
        ("-O4 gcd.gate", "-O takes 0|1|2|3"),
        ("-j 0 gcd.gate", "-j takes a number"),
        ("-j two gcd.gate", "-j takes a number"),
        ("--emit exe gcd.gate", "--emit takes obj|asm|llvm|gate|dot|header"),
        ("gcd.gate -o", "requires an argument"),
        ("--run --engine quick gcd.gate", "--engine takes llvm|interp|fast"),
        ("--engine interp gcd.gate", "--engine interp needs --run"),
        ("--engine fast --emit asm gcd.gate", "--engine needs --run or --emit obj"),
        ("--no-fallback gcd.gate", "--no-fallback needs --engine fast"),
        ("--run -o out gcd.gate", "--run writes no output"),
        ("--view blocks gcd.gate", "--view needs --emit dot"),
        ("--emit gate gcd.gate -o ./gcd.gate", "would replace the input"),
    ]:
        fails(f"bad usage: gatec {arguments}", 2, message, *arguments.split())
    tap.equal(gatec("--version").stdout, f"gatec {os.environ['GATE_VERSION']}\n", "--version")
    manual = (tap.SOURCE / "tools/gatec/gatec.1").read_text().replace("\\-", "-")
    option = re.compile(r"--[a-z][-a-z]+")
    tap.equal(set(option.findall(manual)), set(option.findall(gatec("--help").stdout)),
              "the manual page and --help have the same options")


def test_messages():
    save("bad.gate", "func @f(i32 %ü) -> i32 {\n\t%é = add i32 %ü, 1.5\n}\n")
    tap.equal(gatec("bad.gate").stderr,
              "bad.gate:2:19: error: expected an integer, found `1.5`\n"
              "\t%é = add i32 %ü, 1.5\n\t                 ^\n", "an error has its line and a caret")
    fails("a missing input", 1, "none.gate: No such file", "none.gate")
    fails("a directory as input", 1, "Is a directory", ".")
    fails("an unknown target", 1, "pdp11", "--target", "pdp11", "gcd.gate")
    fails("an unknown CPU", 1, "z80", "--cpu", "z80", "gcd.gate")
    for name, content, message in [
        ("an empty file", "", "the file is empty"),
        ("only comments", "; nothing\n\n", "the file is empty but for"),
        ("UTF-16", GCD.encode("utf-16"), "UTF-16"),
        ("UTF-16 without a mark", GCD.encode("utf-16-be"), "UTF-16"),
        ("C source", "#include <stdio.h>\nint main(void) {}\n", "C source"),
        ("bitcode that is cut short", b"BC\xc0\xde5\x14\0\0", "odd.gate: error: "),
        ("an object", b"\x7fELF\2\1\1\0", "ELF"),
        ("a zero byte", GCD + "\0", "12:1: error: a zero byte"),
        ("types nested too deep", "global @g " + "{" * 100000, "nest at most"),
        ("a long name", f"global @{'n' * 100000} i8", "a name has at most"),
        ("a huge array", "global @g [2000000000 x i64]", "bytes"),
    ]:
        fails(f"{name} is refused", 1, message, save("odd.gate", content))


def test_input_by_content():
    ir = "define i32 @main() {\n  ret i32 7\n}\n"
    inputs = {
        "IR": ir.encode(),
        "IR with a mark and CRLF": ("\ufeff; a note\n\n" + ir).replace("\n", "\r\n").encode(),
        "IR that starts with a global": b"@g = global i8 0\n" + ir.encode(),
        ".gate text": b'; define\nmodule "asm"\nfunc @main() -> i32 {\nreturn 7\n}\n',
    }
    if not tap.missing(tap.CLANG):
        for form, flag in (("clang's text", "-S"), ("clang's bitcode", "-c")):
            inputs[form] = tap.run(tap.CLANG, "-xc", "-emit-llvm", flag, "-", "-o", "-", text=False,
                                   errors=None, input=b"int main(void) { return 7; }").stdout
    for form, content in inputs.items():
        statuses = [gatec("--run", save(name, content)).returncode
                    for name in ("seven", "seven.gate", "SEVEN.LL", "seven.bc")]
        statuses += [gatec("--run", name, input=content, text=False, errors=None).returncode
                     for name in ("-", "/dev/stdin")]
        tap.equal(statuses, [7] * 6, f"{form} is read under any name, and from a pipe")


def test_saved_forms():
    clean = gatec("--emit", "gate", save("saved.gate", GCD)).stdout
    tap.contains(clean, "    %rest = urem i64 %a, %b\n", "the clean file is read")
    for name, text in [
        ("CRLF", GCD.replace("\n", "\r\n")),
        ("CR", GCD.replace("\n", "\r")),
        ("a byte-order mark", "\ufeff" + GCD),
        ("tabs", GCD.replace(" ", "\t")),
        ("no indentation", GCD.replace("    ", "")),
        ("no-break spaces", GCD.replace(" ", "\xa0")),
        ("ideographic spaces", GCD.replace(" ", "\u3000")),
        ("zero-width spaces", GCD.replace("\n", "\u200b\n")),
        ("no final newline", GCD.rstrip()),
        ("blanks", "\n \n" + GCD.replace("\n", " \t\n\n")),
        ("a comment in Latin-1", b"; caf\xe9\n" + GCD.encode()),
    ]:
        tap.equal(gatec("--emit", "gate", save("saved.gate", text)).stdout, clean,
                  f"a file with {name} reads like the clean one")
    fails("CRLF keeps line numbers", 1, "saved.gate:7:13: error",
          save("saved.gate", GCD.replace("\n", "\r\n").replace("urem", "rem")))
    fails("a full-width comma is no part of a name", 1, "found `\uff0c` (U+FF0C)",
          save("saved.gate", GCD.replace("%a, %b", "%a\uff0c%b")))
    name = "%\u0645\u06cc\u200c\u0645\u0627\u0646\u062f"
    tap.ok(not gatec(save("saved.gate", GCD.replace("%rest", name))).returncode,
           "a joiner is part of a name")
    os.truncate(save("huge.gate", ""), 1 << 31)
    fails("a file past the limit", 1, "more than 2147483647 bytes", "huge.gate")
    tap.ok(not gatec(save("наибольший делитель.gate", GCD)).returncode
           and (here / "наибольший делитель.o").exists(), "a file's name may be in any script")


def test_outputs():
    tap.succeeds("an object gets the input's name", tap.GATEC, "gcd.gate")
    tap.succeeds("it links", *tap.CC, tap.SOURCE / "examples/call_gcd.c", "gcd.o", "-o", "gcd")
    tap.equal(tap.run("./gcd").stdout, "gcd(1071, 462) = 21\n", "and runs")
    for kind, part in [("asm", "gcd:"), ("llvm", "i64 @gcd("), ("gate", "version 1\n"),
                       ("dot", "digraph"), ("header", "#")]:
        tap.contains(gatec("gcd.gate", "--emit", kind).stdout, part, f"--emit {kind}")
    for triple, machine in [("x86_64-pc-linux-gnu", 62), ("arm64-linux-gnu", 183),
                            ("arm-linux-gnueabihf", 40)]:
        gatec("-", "--target", triple, input='target "aarch64-linux-gnu"\n' + GCD)
        tap.equal((here / "a.o").read_bytes()[18], machine, f"--target {triple} overrides the text")
    for name, text in (("list.gate", "export global @list va_list\n"), ("x86.ll", X86_IR)):
        (here / name).write_text(text)
        gatec(name, "--target", "x86_64-linux-gnu", "--emit", "gate", "-o", "printed.gate")
        fails(f"the text of {name} for another target", 1, "layouts of x86_64-linux-gnu built in",
              "--target", "aarch64-linux-gnu", "printed.gate")
    fails("LLVM IR for another target", 1, "cannot be compiled for aarch64-linux-gnu",
          "--target", "aarch64-linux-gnu", "x86.ll")
    gatec("-", input='target "aarch64-linux-gnu"\n' + GCD)
    tap.equal((here / "a.o").read_bytes()[18], 183, "the text's own target is the default")
    save("sum.gate", "export func @f() -> i32 {\n%a = add i32 2, 3\nreturn %a\n}")
    tap.contains(gatec("--emit", "gate", "sum.gate").stdout, "add i32 2, 3", "reading never folds")
    tap.contains(gatec("--emit", "gate", "-O1", "sum.gate").stdout, "return 5", "a level does")
    times = gatec("--time", "gcd.gate").stderr
    tap.ok(re.fullmatch(r" +[\d.]+ s  read\n( +[\d.]+ s  .+\n){3,} +[\d.]+ s  total\n", times),
           "--time shows each phase", times)


def test_run():
    save("echo.gate", ECHO)
    for engine in ("llvm", "interp", "fast"):
        result = gatec("--run", "echo.gate", "--engine", engine, "--", "a", "-O9", "--help")
        tap.equal((result.returncode, result.stdout), (25, "--help\n"), f"--run on {engine}")
        fails(f"a trap on {engine}", 1, "trap 1: division by zero", "--run", "--engine", engine,
              "-", input="func @main(i32 %n) -> i32 {\n%a = udiv i32 %n, 0\nreturn %a\n}")
        fails(f"an unknown import on {engine}", 1, "no_such_function", "--run", "--engine", engine,
              "-", input=ECHO.replace("puts", "no_such_function"))
    fails("--run without @main", 1, "no circuit @main", "--run", "gcd.gate")
    fails("--run with an odd @main", 1, "@main must", "--run", "-",
          input="func @main(f32 %x) {\nreturn\n}")


def test_dead_cycles():
    """These are not among the cases, since printing would drop them."""
    cycles = {"one gate": "%a = fshr i32 %m, %a, %m",
              "two gates": "%a = fshr i32 %m, %b, %m\n%b = fshl i32 %m, %a, %m"}
    for name, cycle in cycles.items():
        text = ("func @main(i32 %n) -> i32 {\n%q = sdiv i32 3, %n\n%m = mul i32 %n, 7\n"
                f"{cycle}\nreturn %m\n}}\n")
        statuses = {gatec("--run", "--engine", engine, level, "-", input=text).returncode
                    for engine in ("llvm", "interp", "fast") for level in ("-O0", "-O1", "-O2")}
        tap.equal(statuses, {7}, f"a dead cycle of {name} is dropped")


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


def test_failed_output():
    (here / "kept").mkdir()
    old = here / "kept/old"

    def check_kept(name):
        tap.equal((old.read_bytes(), os.listdir("kept")), (OLD, ["old"]),
                  f"{name} leaves the old file, and no other")
    old.write_bytes(OLD)
    gatec("bad.gate", "-o", old)
    check_kept("bad input")
    # A build with gcov would run into the limit again with its own files.
    without_coverage = {**os.environ, "GCOV_PREFIX": "/dev/null", "GCOV_ERROR_FILE": "/dev/null"}
    for kind in ("obj", "gate", "dot"):
        command = ["gcd.gate", "--emit", kind, "-o"]
        fails(f"{kind}: a write that stops halfway", 1, "File too large", *command, old,
              preexec_fn=limit_file_size, env=without_coverage)
        check_kept(f"{kind}: that")
        fails(f"{kind}: a full device", 1, "No space left", *command, "/dev/full")
        fails(f"{kind}: a missing directory", 1, "none/out: No such file", *command, "none/out")
        reader, writer = os.pipe()
        os.close(reader)
        fails(f"{kind}: a closed pipe", 1, "Broken pipe", *command, "-", capture_output=False,
              stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)

    save("kill.c", "#include <signal.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n"
                   "ssize_t write(int file, const void *bytes, size_t size) {\n"
                   "    syscall(SYS_write, file, bytes, size / 2);\n"
                   "    return raise(SIGKILL);\n}\n")
    tap.run(*tap.CC, "-shared", "-fPIC", "kill.c", "-o", "kill.so", check=True)
    # The library is loaded only into gatec itself, which is behind libtool's script.
    result = tap.run(tap.BUILD / ".libs/gatec", "gcd.gate", "-o", old, env={
        "LD_PRELOAD": str(here / "kill.so"), "LD_LIBRARY_PATH": str(tap.BUILD / ".libs"),
        "ASAN_OPTIONS": "verify_asan_link_order=0"})
    tap.equal((result.returncode, old.read_bytes()), (-signal.SIGKILL, OLD),
              "a kill in mid-write leaves the old file")

    tap.ok(not gatec("gcd.gate", "-o", "/dev/null").returncode
           and (here / "/dev/null").is_char_device(), "/dev/null is written, and stays a device")
    for name in ("kept/old", "kept/new"):
        link = here / f"link to {os.path.basename(name)}"
        link.symlink_to(name)
        gatec("gcd.gate", "-o", link)
        tap.ok(link.is_symlink() and (here / name).read_bytes()[:4] == b"\x7fELF",
               f"a symbolic link to {name} is written through")

    for mode in (0o600, 0o666):
        old.chmod(mode)
        gatec("gcd.gate", "-o", old, check=True)
        tap.equal(old.stat().st_mode & 0o777, mode, f"a replaced file keeps the mode {mode:o}")
    text = gatec("gcd.gate", "--emit", "gate").stdout
    for name in ("/dev/stdout", "/dev/fd/1"):
        with open("log", "w") as log:
            print("before", file=log, flush=True)
            gatec("gcd.gate", "--emit", "gate", "-o", name, capture_output=False, stdout=log)
            print("after", file=log)
        tap.equal((here / "log").read_text(), f"before\n{text}after\n",
                  f"{name} is written where it stands")


def test_determinism():
    """Threads, addresses, the locale and the contents of fresh memory all differ between runs."""
    save("many.gate", many_circuits(40))
    for arguments in (["-O0"], ["-O2", "-g"], ["--emit", "asm", "-O1"], ["--emit", "gate", "-O2"],
                      ["--emit", "dot"]):
        outputs = {gatec("many.gate", *arguments, "-j", threads, "-o", "-", text=False, errors=None,
                         check=True, env={**os.environ, "MALLOC_PERTURB_": str(threads * 37),
                                          "LC_ALL": locale}).stdout
                   for threads, locale in [(1, "C"), (2, "C.UTF-8"), (5, "POSIX")]}
        tap.equal(len(outputs), 1, f"{' '.join(arguments)} gives the same bytes on every run")


def test_progress():
    save("large.gate", many_circuits(3000))
    terminal, side = pty.openpty()
    with subprocess.Popen([tap.GATEC, "-O0", "large.gate"], stderr=side):
        os.close(side)
        shown = b""
        try:
            while part := os.read(terminal, 4096):
                shown += part
        except OSError:  # how a terminal says that its other side is closed
            pass
    tap.ok(re.search(rb"compiled \d+ of \d+ parts\r\033\[K$", shown),
           "a terminal shows progress, which is erased at the end", shown)
    tap.equal(gatec("-O0", "large.gate").stderr, "", "a pipe shows none")


save("gcd.gate", GCD)
test_usage()
test_messages()
test_input_by_content()
test_saved_forms()
test_outputs()
test_run()
test_dead_cycles()
test_failed_output()
test_determinism()
test_progress()
tap.done()
