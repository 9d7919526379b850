"""Ten times as much of each shape that VMs make costs at most 13 times the work to compile.

Work is the instructions that libgate and the fast engine execute, less those for a shape of one.
What LLVM gets is judged by its lines. The code of an exit does not grow with its values.
"""

import os
import re

import tap

HEAD = """\
glue "x86_64-linux-gnu" runtime_table(16) stub_table(32) current_frame(8) pending_exception(0)
stub new runtime(0) func(ptr, tagged) -> tagged
stub leave runtime(1) func(ptr, i32, ptr, i32) -> tagged
deoptimizer leave
"""
OPEN = "export func @f(ptr %glue, tagged %t0, i64 %n) -> tagged collects glue(0) {"
SIZE = 60
MOST = 13


def collecting_calls(count):
    yield OPEN
    for i in range(count):
        yield f"%t{i + 1} = call_stub new(%glue, %t{max(i - 7, 0)})"
    yield f"return %t{count}\n}}"


def guards(count):
    yield OPEN
    for i in range(count):
        yield f"%v{i} = load i64 %t0, {8 * i}\n%c{i} = ult i64 %v{i}, %n"
        yield f"%s{i} = frame_state {i}, %t0, %v{i}\nguard %c{i}, %s{i}"
    yield "return %t0\n}"


def roots_across_branches(count):
    yield OPEN
    for i in range(count):
        yield f"%c{i} = ugt i64 %n, {i}\nbranch %c{i}, make{i}, after{i}(%t0)\nmake{i}:"
        yield f"%o{i} = call_stub new(%glue, %t0)\njump after{i}(%o{i})\nafter{i}(tagged %v{i}):"
    for i in range(count):
        yield f"store tagged %t0, %v{i}, {8 * i}"
    yield "return %t0\n}"


def vanishing_objects_in_loops(count):
    yield OPEN + "\n%c = ne i64 %n, 0\njump loop0(0)"
    for i in range(count):
        yield f"loop{i}(i64 %i{i}):\n%m{i} = virtual_object 9, %i{i}"
        yield f"%o{i} = call_stub new(%glue, %t0) state(%m{i})\n%v{i} = load i64 %t0, {8 * i}"
        yield f"%s{i} = frame_state {i}, %o{i}\n%c{i} = ult i64 %v{i}, %n\nguard %c{i}, %s{i}"
        yield f"%j{i} = add i64 %i{i}, 1\n%g{i} = ult i64 %j{i}, %n"
        yield f"branch %g{i}, loop{i}(%j{i}), loop{i + 1}(0)"
    yield f"loop{count}(i64 %last):\nreturn %t0\n}}"


def call_chain(count):
    yield "func @f0(i64 %a) -> i64 {\nreturn %a\n}"
    for i in range(1, count + 1):
        yield f"{'export ' * (i == count)}func @f{i}(i64 %a) -> i64 {{\n%b = mul i64 %a, %a"
        yield f"%c = add i64 %b, {i}\n%d = call @f{i - 1}(%c)\n%e = xor i64 %d, %a\nreturn %e\n}}"


def chain_with_backtraces(count):
    """However much is inlined, each circuit stays small enough to be inlined in turn."""
    yield "import func @outside()"
    for i in range(count + 1):
        callee = f"f{i - 1}" if i else "outside"
        yield f'export func @f{i}() {{\ncall @{callee}() at("a", {i + 1}, 1)\nreturn\n}}'


def crowded_guards(count):
    """Each has another 32 of the same 40 values."""
    yield OPEN
    yield from (f"%v{i} = load i64 %t0, {8 * i} volatile" for i in range(40))
    for i in range(count):
        yield f"%s{i} = frame_state {i}, " + ", ".join(f"%v{(i + j) % 40}" for j in range(32))
        yield f"%w{i} = load i64 %t0, 0 volatile\n%c{i} = ne i64 %w{i}, 0\nguard %c{i}, %s{i}"
    yield "return %t0\n}"


def compile_command(shape, count, *options):
    path = tap.directory() / "shape.gate"
    path.write_text(HEAD + "\n".join(shape(count)) + "\n")
    return [tap.GATEC, "-j1", "--target", "x86_64-linux-gnu", *options, path]


def instructions(shape, count, engine="fast"):
    output = tap.directory() / "shape.o"
    command = compile_command(shape, count, "-O2", "--engine", engine, "--cpu", "x86-64-v3",
                              *["--backtraces"] * (shape is chain_with_backtraces))
    result = tap.run(tap.BUILD / "libtool", "--mode=execute", "valgrind", "--tool=cachegrind",
                     "--cache-sim=no", f"--cachegrind-out-file={output}.out", *command,
                     "-o", output, env={**os.environ, "GATE_VERIFY_EACH": "0"})
    assert not result.returncode, tap.describe(result)
    return int(re.findall(r"I +refs: +([\d,]+)", result.stderr)[-1].replace(",", ""))


def instructions_with_llvm(shape, count):
    return instructions(shape, count, "llvm")


def lines_for_llvm(shape, count):
    result = tap.run(*compile_command(shape, count, "-O0", "--emit", "llvm"), "-o", "-")
    assert not result.returncode, tap.describe(result)
    return result.stdout.count("\n")


def check_exits(engine):
    def code_size(count):
        output = tap.directory() / "exits.o"
        options = "-O2", "--engine", engine, "--cpu", "x86-64-v3", "-o", output
        result = tap.run(*compile_command(crowded_guards, count, *options))
        assert not result.returncode, tap.describe(result)
        return int(re.findall(r"(\w+) T f$", tap.run("nm", "-S", output).stdout, re.M)[0], 16)

    test_and_branch = 10  # at the least: `cmpq $0, (%rsi)` and `je`
    size = (code_size(120) - code_size(40)) / 80 - test_and_branch
    tap.ok(size <= 16, f"{engine}: an exit with 32 values takes {size:.1f} bytes")


def check(shape, measure, size=SIZE, most=MOST):
    least, small, large = (measure(shape, count) for count in (1, size, 10 * size))
    ratio = (large - least) / (small - least)
    tap.ok(ratio <= most, f"{shape.__name__}: {ratio:.1f} times the {measure.__name__}")


unfit = tap.missing("valgrind") or (tap.SANITIZERS or tap.EMULATOR) and "not under valgrind"
for each in (collecting_calls, guards, roots_across_branches, vanishing_objects_in_loops,
             call_chain, chain_with_backtraces):
    check(each, lines_for_llvm)
    if unfit:
        tap.skip(unfit, each.__name__)
    else:
        check(each, instructions)
if unfit:
    tap.skip(unfit, "guards with LLVM")
else:
    # LLVM's bounded searches reach their bounds between these sizes, which makes 15 times. Those
    # that repair/located_values.c prevents would make 25.
    check(guards, instructions_with_llvm, size=100, most=18)
check_exits("llvm")
check_exits("fast")
tap.done()
