"""The repairs of LLVM's faults that a case under t/cases/repairs cannot show, since they need a
host, a linker or a large module; and that the IR which gatec writes has them all."""

import os
import re
from pathlib import Path

import tap

LEVELS = ("-O0", "-O1", "-O2", "-O3")
LLC = Path(os.environ["GATE_OPT"]).with_name("llc")
WORK = tap.directory()


def status_with_host(text, host, level):
    (WORK / "host.c").write_text(host)
    steps = [(tap.GATEC, level, "-", "-o", WORK / "unit.o"),
             (*tap.CC, WORK / "host.c", WORK / "unit.o", "-o", WORK / "program"),
             (WORK / "program",)]
    for step in steps:
        result = tap.run(*step, input=text)
        if result.returncode:
            return tap.describe(result)
    return "fine"


TRAPPING = """
export func @work(ptr noalias %progress, i32 %divisor) -> i32 {
    jump round(0, 0)
round(i32 %i, i32 %sum):
    store i32 %progress, %i
    %left = sub i32 %divisor, %i
    %share = sdiv i32 1000, %left
    %total = add i32 %sum, %share
    store i32 %progress, -1
    %next = add i32 %i, 1
    %more = ult i32 %next, 100
    branch %more, round(%next, %total), done
done:
    return %total
}"""
TRAP_HOST = """
#include <signal.h>
#include <unistd.h>
int work(volatile int *progress, int divisor);
static volatile int progress;
static void trapped(int number) { _exit(progress != 9); }
int main(void) { signal(SIGILL, trapped), signal(SIGTRAP, trapped), work(&progress, 9); return 2; }
"""

TWO_NAMES = """
import global @left i32
import global @right i32
import func @up()
import func @down()
global @both [2 x ptr] = [@up, @down] constant
export func @count(i32 %index) -> i32 {
    store i32 @left, 5
    store i32 @right, 1
    %seen = load i32 @left
    %same_data = eq ptr @left, @right
    %same_code = eq ptr @up, @down
    %entry = element ptr @both, %index
    %chosen = load ptr %entry
    %same_entry = eq ptr %chosen, @up
    %two = and i1 %same_data, %same_code
    %three = and i1 %two, %same_entry
    %result = select i32 %three, %seen, 0
    return %result
}"""
TWO_NAMES_HOST = """
int left;
extern int right __attribute__((alias("left")));
void up(void) {}
void down(void) __attribute__((alias("up")));
int count(int index);
int main(void) { return count(1) != 1; }
"""


def aliases_in_parts(rules):
    """Each circuit is large enough to be a part, and writes a field by one name of two."""
    filler = "".join(f"%v{i + 1} = smulh i32 %v{i}, %v{i}\n" for i in range(2500))
    circuits = "".join(f"""export func @f{i}(i32 %v0) -> i32 {rules} {{
        {filler}
        %second = offset inbounds @pair, 4
        store i32 %second, %v2500
        store i32 @tail, 3
        %seen = load i32 %second
        return %seen
    }}\n""" for i in range(3))
    return f"global @pair [2 x i32] {rules}\nexport alias @tail = @pair + 4\n{circuits}"


PARTS_HOST = "int f0(int), f1(int), f2(int);\nint main(void) { return f0(0) + f1(0) + f2(0) != 9; }"

for level in LEVELS:
    tap.equal(status_with_host(TRAPPING, TRAP_HOST, level), "fine",
              f"{level}: a signal handler sees the store before a trap")
    tap.equal(status_with_host(TWO_NAMES, TWO_NAMES_HOST, level), "fine",
              f"{level}: two imports may have one address")
for rules in ("", "c_rules"):
    tap.equal(status_with_host(aliases_in_parts(rules), PARTS_HOST, "-O2"), "fine",
              f"an alias is its global in every part {rules}")

# The code generator gets wrong each of these as it stands after the passes.
UNPACKED = """
export func @lane(ptr %p) -> i32 {
    %lanes = load <6 x i12> %p
    %wide = zext <6 x i12> %lanes to <6 x i32>
    %sum = reduce add <6 x i32> %wide
    return %sum
}
export func @root(f64 %x) -> f64 {
    %root = sqrt f64 %x
    %is_negative = flt f64 %x, 0
    %result = select f64 %is_negative, nan, %root
    return %result
}
export func @same(f64 %x) -> f64 {
    %product = fmul f64 %x, 1
    return %product
}"""
UNPACKED_HOST = """
#include <stdint.h>
int lane(const void *lanes);
double root(double x), same(double x);
union bits { double number; uint64_t word; };
int main(void)
{
    static const _Alignas(16) uint8_t lanes[16] = {1, 0x20, 0, 3, 0x40, 0, 5, 0x60, 0};
    union bits signalling = {.word = 0x7ff0000000000001};
    return lane(lanes) != 21 || (union bits){root(-1)}.word != 0x7ff8000000000000 ||
           !((union bits){same(signalling.number)}.word >> 51 & 1);
}
"""

for level in LEVELS:
    code = tap.run(tap.GATEC, level, "--emit", "llvm", "-", input=UNPACKED).stdout
    tap.ok(code and not re.search(r"gate\.symbol\.[a-z]", code),
           f"{level}: no placeholder is left in the IR", code)
    if reason := tap.missing(str(LLC)):
        tap.skip(reason, f"{level}: the IR through llc")
        continue
    tap.run(LLC, "--relocation-model=pic", "--filetype=obj", "-o", WORK / "ir.o", input=code)
    tap.run(*tap.CC, WORK / "ir.o", "-xc", "-", "-o", WORK / "ir", input=UNPACKED_HOST)
    tap.succeeds(f"{level}: the IR gives the right results through llc", WORK / "ir")
    (WORK / "ir").unlink(missing_ok=True)
tap.done()
