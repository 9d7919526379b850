"""Circuits that LLVM is spared the whole of still compute what Python does."""

import re

import c_programs
import tap
from c_programs import Way

MASK = 2**32 - 1
MAIN = """
import func @printf(ptr, ...) -> i32
global @format [4 x i8] = "%u\\n\\00" constant
func @twice(i32 %n) -> i32 {
    %sum = add i32 %n, %n
    return %sum
}
export func @main() -> i32 {
    %rounds = opaque i32 3
    %result = call @f(%rounds)
    call @printf(@format, %result)
    return 0
}
"""
VECTORISABLE = """
export func @sum(ptr %items, i64 %count) -> i32 {
    jump round(0, 0)
round(i64 %i, i32 %sum):
    %at = element i32 %items, %i
    %item = load i32 %at
    %total = add i32 %sum, %item
    %next = add i64 %i, 1
    %more = ult i64 %next, %count
    branch %more, round(%next, %total), done
done:
    return %total
}
"""


def long_block(steps):
    """One block that is its own loop, so that selectors stand on both sides of each cut."""
    text = """func @f(i32 %rounds) -> i32 noinline {
        %kept = slot i32
        jump round(0, 1)
    round(i32 %i, i32 %v0):\n"""
    for k in range(steps):
        text += f"""store i32 %kept, %v{k} volatile
            %w{k} = load i32 %kept volatile
            %r{k} = rotl i32 %w{k}, {k % 31 + 1}
            %v{k + 1} = add i32 %r{k}, %i\n"""
    text += f"""%next = add i32 %i, 1
        %more = ult i32 %next, %rounds
        branch %more, round(%next, %v{steps}), done
    done:
        return %v{steps}\n}}"""
    value = 1
    for i in range(3):
        for k in range(steps):
            value = (value << k % 31 + 1 | value >> 31 - k % 31) + i & MASK
    return text, value


def row_of_loops(count):
    text = "func @f(i32 %rounds) -> i32 {\n%s0 = add i32 %rounds, 0\n"
    value = 3
    for k in range(count):
        text += f"""jump round{k}(0, %s{k})
        round{k}(i32 %i{k}, i32 %v{k}):
            %d{k} = call @twice(%i{k})
            %m{k} = mul i32 %v{k}, {2 * k + 3}
            %s{k + 1} = xor i32 %m{k}, %d{k}
            %n{k} = add i32 %i{k}, 1
            %more{k} = ult i32 %n{k}, %rounds
            branch %more{k}, round{k}(%n{k}, %s{k + 1}), done{k}
        done{k}:\n"""
        for i in range(3):
            value = (value * (2 * k + 3) ^ 2 * i) & MASK
    return f"{text}return %s{count}\n}}", value


def dispatch_loop(count):
    text = """func @f(i32 %rounds) -> i32 noinline {
        jump fetch(0, 1)
    fetch(i32 %pc, i32 %x):
        %next = add i32 %pc, %rounds
        switch i32 %pc, done\n"""
    text += "".join(f"case {k}, op{k}\n" for k in range(count))
    for k in range(count):
        text += f"op{k}:\n%m{k} = mul i32 %x, {2 * k + 3}\n%x{k} = xor i32 %m{k}, %pc\n" \
                f"jump fetch(%next, %x{k})\n"
    value = 1
    for k in range(0, count, 3):
        value = (value * (2 * k + 3) ^ k) & MASK
    return text + "done:\nreturn %x\n}", value


def row_of_exits(count):
    """A trace of which the last exit is taken in round 2."""
    text = """global @cell i32 = 1
    func @f(i32 %rounds) -> i32 noinline {
        jump round(0)
    round(i32 %i):\n"""
    for k in range(count):
        text += f"""%c{k} = load i32 @cell volatile
            %v{k} = add i32 %c{k}, %i
            %fails{k} = eq i32 %v{k}, {"%rounds" if k == count - 1 else k + 10}
            branch %fails{k}, exit{k}, holds{k}
        exit{k}:
            %r{k} = mul i32 %v{k}, {k}
            store i32 @cell, %r{k} volatile
            return %r{k}
        holds{k}:\n"""
    return text + "%next = add i32 %i, 1\njump round(%next)\n}", 3 * (count - 1)


def row_of_selects(count):
    text = "func @f(i32 %rounds) -> i32 noinline {\n%v0 = add i32 %rounds, 0\n"
    for k in range(count):
        text += f"""%c{k} = ugt i32 %rounds, {k}
            %w{k} = mul i32 %v{k}, 5
            %v{k + 1} = select i32 %c{k}, %w{k}, %v{k}\n"""
    return f"{text}return %v{count}\n}}", 3 * 5**3


def row_of_tests(count):
    text = "global @cell i32 = 1\nfunc @f(i32 %rounds) -> i32 noinline {\n"
    for k in reversed(range(count)):
        text += f"""%c{k} = eq i32 %rounds, {k}
            branch %c{k}, found{k}, other{k}
        found{k}:
            store i32 @cell, {k} volatile
            return {7 * k}
        other{k}:\n"""
    return text + "return 0\n}", 21


def large_values(count):
    """Two arrays that change places in a loop, through selectors, a select and a freeze."""
    array = f"[{count} x i32]"
    text = f"""global @odd {array} = [{", ".join(str(2 * k + 1) for k in range(count))}]
    global @even {array} = [{", ".join(str(2 * k) for k in range(count))}]
    func @f(i32 %rounds) -> i32 noinline {{
        %odd = load {array} @odd volatile
        %even = load {array} @even volatile
        jump round(%odd, 0, %even)
    round({array} %a, i32 %i, {array} %b):
        %next = add i32 %i, 1
        %more = ult i32 %i, %rounds
        branch %more, round(%b, %next, %a), done
    done:
        %is_three = eq i32 %i, 3
        %chosen = select {array} %is_three, %a, %b
        %frozen = freeze {array} %chosen
        store {array} @odd, %frozen volatile
        %last = offset @odd, {4 * count - 4}
        %result = load i32 %last
        return %result\n}}"""
    return text, 2 * count - 2


def hash_in_a_loop(steps, index="0", branches=False):
    """Each round hashes the seed at an index, which a store keeps it from loading only once."""
    text = f"""global @seeds [64 x i32]
    global @hashes [64 x i32]
    export func @fill(ptr %seeds, ptr %hashes, i64 %count) noinline {{
        jump round(0)
    round(i64 %i):
        %from = element i32 %seeds, i64 {index}
        %to = element i32 %hashes, %i
        %v0 = load i32 %from\n"""
    value = 3
    for k in range(steps):
        text += f"""%high{k} = lshr i32 %v{k}, {k % 13 + 3}
            %mixed{k} = xor i32 %v{k}, %high{k}\n"""
        mixed = value ^ value >> k % 13 + 3
        if branches:
            text += f"""%is_low{k} = ult i32 %mixed{k}, 0x50000000
                branch %is_low{k}, low{k}, join{k}({k + 77})
            low{k}:
                store i32 %to, {k}
                jump join{k}({0x90000000 + k})
            join{k}(i32 %w{k}):
                %v{k + 1} = mul i32 %w{k}, %v0\n"""
            value = (0x90000000 + k if mixed < 0x50000000 else k + 77) * 3 & MASK
        else:
            text += f"%v{k + 1} = mul i32 %mixed{k}, {2 * k + 77}\n"
            value = mixed * (2 * k + 77) & MASK
    return text + f"""store i32 %to, %v{steps}
        %next = add i64 %i, 1
        %more = ult i64 %next, %count
        branch %more, round(%next), done
    done:
        return
    }}
    func @f(i32 %seed) -> i32 {{
        store i32 @seeds, %seed
        call @fill(@seeds, @hashes, 64)
        %hash = load i32 @hashes
        return %hash\n}}""", value


def check(name, text, value, level):
    path = tap.directory() / "huge.gate"
    path.write_text(text + MAIN)
    for way in [Way("gatec", level, target) for target in tap.TARGETS] + [Way("llvm", level)]:
        c_programs.check(way, path, f"{value}\n", name)
    tap.succeeds(f"{name} compiles with -g", tap.GATEC, "-g", f"-O{level}", path, "-o", "/dev/null")
    return path


def emitted(kind, path, level="-O2"):
    return c_programs.execute(tap.GATEC, "--target=x86_64-linux-gnu", level, "--emit", kind, path)


# A step is four instructions, so these lie well inside one piece and five.
for steps, cuts in ((150, 0), (550, 4)):
    code = emitted("asm", check(f"a block of {steps} steps", *long_block(steps), 2))
    tap.equal(len(re.findall(r"^\.Ltmp\d+:", code, re.M)), cuts, f"it is cut {cuts} times")
for count, level, is_huge in ((60, 3, False), (150, 2, False), (300, 2, True)):
    path = check(f"{count} loops", *row_of_loops(count), level)
    tap.equal("f is compiled as at level 0" in tap.run(tap.GATEC, path, "-o", "/dev/null").stderr,
              is_huge, f"there is {'a' if is_huge else 'no'} warning")
    code = emitted("llvm", path)
    tap.equal("optnone" in code, is_huge, f"LLVM's passes {'skip' if is_huge else 'see'} them")
for count, is_huge in ((150, False), (300, True)):
    text, value = row_of_loops(count)
    path = tap.directory() / "declined.gate"
    hardened = 'noinline attribute("gate.zero_registers", "used") {'
    path.write_text(text.replace("{", hardened, 1) + MAIN)
    result = tap.run(tap.GATEC, "--run", path)
    tap.equal((result.stdout, "f is compiled as at level 0" in result.stderr),
              (f"{value}\n", is_huge),
              f"{count} loops that the fast engine declines have the limit of an object")
for count, is_wide in ((100, False), (900, True)):
    code = emitted("llvm", check(f"{count} cases", *dispatch_loop(count), 2))
    tap.equal("optsize" in code, is_wide, f"blocks {'may not' if is_wide else 'may'} be copied")
for shape, count, is_long in ((row_of_exits, 50, False), (row_of_exits, 120, True),
                              (long_block, 350, False), (long_block, 450, True)):
    text, value = shape(count)
    code = emitted("llvm", check(f"a {shape.__name__} of {count}", text + VECTORISABLE, value, 2))
    tap.equal("x i32>" not in code, is_long, f"the loop passes {'skip' if is_long else 'see'} it")
for shape in (row_of_selects, row_of_tests):
    for count, is_long in ((100, False), (1300, True)):
        path = check(f"a {shape.__name__} of {count}", *shape(count), 2)
        tap.equal(emitted("llvm", path) == emitted("llvm", path, "-O1"), is_long,
                  f"it gets level {2 - is_long}")
for level in (1, 2):
    check("a long hash of one seed", *hash_in_a_loop(48), level)
    check("the same with branches", *hash_in_a_loop(48, branches=True), level)
for name, *shape in (("a short hash of one seed", 4), ("a long hash of each seed", 48, "%i")):
    code = emitted("llvm", check(name, *hash_in_a_loop(*shape), 2))
    tap.ok("x i32>" in code, "it is vectorised")
check("the largest values", *large_values(4096), 0)
check("large values", *large_values(100), 2)
tap.done()
