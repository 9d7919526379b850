"""A module that is large enough to be cut into parts still makes one sound object.

The program is a ring of circuits that share what parts must: internal data, constants of the
code generator's own, thread-locals, addresses of circuits, aliases and constructors.
"""

import re

import tap

CIRCUITS = 48
STEPS = 60
MASK = 2**32 - 1

HEAD = """
import func @printf(ptr, ...) -> i32
import func @floor(f64) -> f64
weak import global @absent i32
global @format [13 x i8] = "%u %u %u %u\\n\\00" constant mergeable
global @primes [4 x i32] = [2, 3, 5, 7] constant
global @calls i32
global @started i32
global @local i32 = 9 thread_local
global @seen ptr
func @start() {
    store i32 @started, 77
    return
}
func @start_earlier() {
    store i32 @started, 66
    return
}
constructor @start
constructor @start_earlier priority(200)
func @twice(i32 %n) -> i32 {
    %r = shl i32 %n, 1
    return %r
}
func @compared(i32 %n) -> i32 {
    %r = add i32 %n, 3
    return %r
}
"""

CIRCUIT = """
{linkage} func @f{k}(i32 %v0) -> i32 {flags} {{
{steps}
    %count = load i32 @calls
    %more = add i32 %count, 1
    store i32 @calls, %more
    %own = load i32 @local
    %next = add i32 %own, {k}
    store i32 @local, %next
    %low = and i32 %v{last}, 3
    %place = element i32 @primes, %low
    %prime = load i32 %place
    %real = utof i32 %prime to f64
    %scaled = fmul f64 %real, {k}.5
    %whole = call @floor(%scaled)
    %part = ftou f64 %whole to i32
    %known = load ptr @seen
    %same = eq ptr %known, @compared
    %bonus = zext i1 %same to i32
    store ptr @seen, @compared
    %a = call @twice(%part)
    %b = call @compared(%a)
    %c = add i32 %b, %bonus
    %d = xor i32 %c, %v{last}
    %r = call @{callee}(%d)
    return %r
}}
"""

MAIN = """
export alias @middle = @f{middle}
global @table [2 x ptr] = [@f0, @middle] constant
export func @main() -> i32 {{
    %list = opaque ptr @table
    %first = load ptr %list
    %result = call func(i32) -> i32 %first(1)
    %calls = load i32 @calls
    %local = load i32 @local
    %started = load i32 @started
    call @printf(@format, %result, %calls, %local, %started)
    %present = ne ptr @absent, 0
    %status = zext i1 %present to i32
    return %status
}}
"""


def program():
    text = HEAD
    for k in range(CIRCUITS):
        steps = "".join(
            f"    %m{i} = mul i32 %v{i}, {2 * (k + i) + 3}\n"
            f"    %s{i} = lshr i32 %m{i}, {i % 13 + 1}\n"
            f"    %v{i + 1} = xor i32 %m{i}, %s{i}\n"
            for i in range(STEPS)
        )
        text += CIRCUIT.format(
            k=k,
            linkage="hidden" if k % 16 == 5 else "internal",
            flags="noinline" if k % 3 == 0 else "",
            steps=steps,
            last=STEPS,
            callee=f"f{k + 1}" if k + 1 < CIRCUITS else "twice",
        )
    return text + MAIN.format(middle=CIRCUITS // 2)


def expected_output():
    value = 1
    for k in range(CIRCUITS):
        for i in range(STEPS):
            value = value * (2 * (k + i) + 3) & MASK
            value ^= value >> (i % 13 + 1)
        part = int([2, 3, 5, 7][value & 3] * (k + 0.5))
        value ^= 2 * part + 3 + (k > 0)
    return f"{2 * value & MASK} {CIRCUITS} {9 + sum(range(CIRCUITS))} 77\n"


def compile_to(name, *options):
    path = tap.directory() / name
    result = tap.run(tap.GATEC, source, "-o", path, *options)
    assert result.returncode == 0 and not result.stderr, tap.describe(result)
    return path


def check_runs(target, path, name, *link_options):
    if target.skip_reason:
        return tap.skip(target.skip_reason, name)
    linked = path.with_suffix("")
    result = tap.run(*target.cc, path, "-o", linked, "-lm", "-Wl,--fatal-warnings", *link_options)
    if result.returncode == 0 and not result.stderr:
        result = tap.run(*target.runner, linked)
    passed = result.returncode == 0 and result.stdout == expected_output()
    return tap.ok(passed, name, tap.describe(result) + expected_output())


def check_symbols(path, name):
    rows = [line.split() for line in tap.run("readelf", "-sW", path).stdout.splitlines()]
    rows = [row for row in rows if len(row) == 8 and row[4] in ("GLOBAL", "WEAK")]
    defined = sorted((row[7], row[5]) for row in rows if row[6] != "UND")
    hidden = [(f"f{k}", "HIDDEN") for k in range(5, CIRCUITS, 16)]
    tap.equal(defined, sorted(hidden + [("main", "DEFAULT"), ("middle", "DEFAULT")]), name)


def check_dwarf(path, name):
    """Each part is a unit of its own, whose offsets must still be right after joining."""
    result = tap.run("readelf", "--debug-dump=info,decodedline", "-W", path)
    units = result.stdout.count("DW_TAG_compile_unit")
    names = set(re.findall(r"DW_AT_name .*: (f\d+)$", result.stdout, re.M))
    passed = units > 1 and not result.stderr and names >= {f"f{k}" for k in range(CIRCUITS)}
    tap.ok(passed, name, f"{units} units; {sorted(names)}\n{result.stderr}")


tap.require("readelf")
source = tap.directory() / "ring.gate"
source.write_text(program())

for target in tap.TARGETS:
    for level in ("-O0", "-O1", "-O2") if target.native else ("-O0", "-O2"):
        name = f"{target.name} {level}"
        options = ["--target", target.triple, level] + ["-g"] * (level == "-O0")
        path = compile_to("ring.o", *options, "-j", "1")
        other = compile_to("other.o", *options, "-j", "5")
        tap.ok(path.read_bytes() == other.read_bytes(),
               f"{name}: the same bytes on 1 and 5 threads")
        check_symbols(path, f"{name}: internal symbols stay local")
        check_runs(target, path, f"{name}: runs", "-pie", "-Wl,-z,text,--gc-sections")
        if "-g" in options and not target.skip_reason:
            check_dwarf(path.with_suffix(""), f"{name}: the parts' DWARF is whole")
        if target.native and not tap.missing("ld.lld"):
            check_runs(target, path, f"{name}: runs when lld links it", "-fuse-ld=lld")
    path = compile_to("ring.s", "--target", target.triple, "-O1", "--emit", "asm")
    check_runs(target, path, f"{target.name}: assembly stays whole, and runs")

result = tap.run(tap.GATEC, "--run", "-O1", "-j", "2", source)
tap.equal(result.stdout + result.stderr, expected_output(), "the JIT loads the joined object")
tap.done()
