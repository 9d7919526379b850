"""The kernels of the State, Depend, Values and Call groups."""

import re

from .aggregates import pairs, through
from .kernel import Kernel, Row
from .meaning import Trap
from .values import (EVERY_TYPE, F64, I1, I8, I32, I64, INTEGERS, edges, from_float, mask, signed)


def value_kernels(type_):
    llvm = re.escape(type_.llvm)
    values = edges(type_)
    yield Kernel("const", f"const {type_}", [], [type_] * len(values),
                 "\n".join(f"%r{i} = const {type_} {type_.literal(value)}"
                           for i, value in enumerate(values)), [Row((), tuple(values))],
                 folds=True)
    if not type_.lanes:
        yield Kernel("opaque", f"opaque {type_}", [type_], [type_], f"%r0 = opaque {type_} %a",
                     [Row((a,), (a,)) for a in values], r'call .* asm sideeffect ""')
    # The two selectors exchange their values on each round.
    yield Kernel("selector loop loop_back", f"selectors of {type_}", [I8, type_, type_],
                 [type_, type_], f"""
            jump round(%a, %b, %c)
        round(i8 %left, {type_} %r0, {type_} %r1):
            %next = sub i8 %left, 1
            %more = ne i8 %left, 0
            branch %more, round(%next, %r1, %r0), done
        done:""", [Row((n, a, b), (b, a) if n % 2 else (a, b))
                   for a, b in pairs(type_) for n in (0, 1, 4)], f"phi {llvm} ")
    for convention in ("", "fast", "handler"):
        extension = "zext" if not convention and type_.kind == "i" and not type_.lanes and \
            1 < type_.bits < 32 else ""
        passed = f"{type_} {extension}"
        yield Kernel("call arg return", f"{convention} call with {type_}", [type_, type_], [type_],
                     "%r0 = call @KERNEL.second(%a, %b)",
                     [Row((a, b), (b,)) for a, b in pairs(type_)], r"(?s)ret .*call |call .*ret ",
                     f"""export {convention} func @KERNEL.second({passed} %x, {passed} %y) \
                        -> {passed} noinline {{
                     return %y
                     }}""")


def switch_kernels():
    for type_ in INTEGERS:
        dense = list(dict.fromkeys(n & mask(type_.bits) for n in range(-3, 9) if n != 4))
        for title, cases in (("dense", dense), ("sparse", edges(type_)[1::2]), ("empty", [])):
            body = f"switch {type_} %a, done(100)\n"
            body += "".join(f"case {value:#x}, done({i})\n" for i, value in enumerate(cases))
            inputs = dict.fromkeys(edges(type_) + dense + [4 & mask(type_.bits)])
            yield Kernel("switch default case" if cases else "switch default",
                         f"{title} switch on {type_}", [type_], [I32], body + "done(i32 %r0):",
                         [Row((a,), (cases.index(a) if a in cases else 100,)) for a in inputs],
                         f"switch {type_} %a" if cases else "")


def flow_kernels():
    yield Kernel("entry depend_entry", "an empty circuit", [], [], "", [Row((), ())], "ret void")
    yield Kernel("branch if_true if_false block merge depend_relay depend_selector",
                 "effects in the arms of a branch", [I1], [I8], """
            branch %a, yes, no
        yes:
            store i8 %memory, 1
            jump done
        no:
            store i8 %memory, 2
            jump done
        done:
            %r0 = load i8 %memory""",
                 [Row((1,), (1,), b"\0", b"\1"), Row((0,), (2,), b"\0", b"\2")],
                 r"br i1 %a, label \S+, label ")
    yield Kernel("loop", "a loop with two ways in", [I1, I32], [I32], """
            branch %a, double(1), bump(1)
        double(i32 %x):
            %twice = mul i32 %x, 2
            jump bump(%twice)
        bump(i32 %y):
            %r0 = add i32 %y, 3
            %more = ult i32 %r0, %b
            branch %more, double(%r0), done
        done:""", [Row((0, 0), (4,)), Row((1, 0), (5,)), Row((0, 20), (25,)), Row((1, 20), (29,))])
    yield Kernel("trap", "a trap after a store", [I1], [], """
            store i8 %memory, 1
            branch %a, stop, done
        stop:
            trap 300
        done:""", [Row((0,), (), b"\0", b"\1"), Row((1,), Trap(300), b"\0", b"\1")],
                 r"@llvm\.trap")
    yield Kernel("trap_if", "a trap between two stores", [I1], [], """
            store i8 %memory, 1
            trap_if 300, %a
            store i8 %memory, 2""",
                 [Row((0,), (), b"\0", b"\2"), Row((1,), Trap(300), b"\0", b"\1")], r"@llvm\.trap")
    yield Kernel("unreachable", "a promise that is kept", [I1], [I1], """
            branch %a, never, done
        never:
            unreachable
        done:
            %r0 = not i1 %a""", [Row((0,), (1,))], "unreachable")
    # As plain calls, a million of these would overflow every engine's stack.
    yield Kernel("tail_call", "a million tail calls", [I32], [I32],
                 "%r0 = call @KERNEL.down(%a, 0)",
                 [Row((n,), (3 * n,)) for n in (0, 1, 10**6)], "musttail call ", """
        export func @KERNEL.down(i32 %n, i32 %sum) -> i32 noinline {
            %room = slot [512 x i8]
            store i32 %room, %n volatile align(1)
            %stop = eq i32 %n, 0
            branch %stop, done, more
        more:
            %fewer = sub i32 %n, 1
            %larger = add i32 %sum, 3
            %self = opaque ptr @KERNEL.down
            tail_call func(i32, i32) -> i32 %self(%fewer, %larger)
        done:
            return %sum
        }""")


def narrow_tail_kernel():
    signature = "(i8 sext %n, i1 %negate) -> i16 zext"
    return Kernel("tail_call", "a tail call with narrow integers", [I8, I1], [I32],
                  "%narrow = call @KERNEL.first(%a, %b)\n%r0 = zext i16 %narrow to i32",
                  [Row((a, b), (signed(8, a + 1 & 0xFF) * (1 - 2 * b) & 0xFFFF,))
                   for a in edges(I8) for b in (0, 1)], "musttail call ", f"""
        export func @KERNEL.first{signature} noinline {{
            %next = add i8 %n, 1
            tail_call @KERNEL.second(%next, %negate)
        }}
        export func @KERNEL.second{signature} noinline {{
            %wide = sext i8 %n to i16
            %opposite = neg i16 %wide
            %result = select i16 %negate, %opposite, %wide
            return %result
        }}""")


def symbol_kernels():
    for flags in ("", "constant", "thread_local"):
        yield Kernel("address", f"the address of a {flags} global", [I32], [I32],
                     "%p = element i32 @KERNEL.table, %a\n%r0 = load i32 %p",
                     [Row((i,), (10 + i,)) for i in range(3)], r"ptr @\w+\.table",
                     f"global @KERNEL.table [3 x i32] = [10, 11, 12] {flags}")
    yield Kernel("address call", "a call through a table of addresses", [I32, I32], [I32], """
            %p = element ptr @KERNEL.table, %a
            %callee = load ptr %p
            %r0 = call func(i32) -> i32 %callee(%b)""",
                 [Row((0, 5), (6,)), Row((1, 5), (6,)), Row((2, mask(32)), (1,))],
                 r"call i32 %callee\(", """
        import func @abs(i32) -> i32
        global @KERNEL.table [3 x ptr] = [@KERNEL.next, @KERNEL.alias, @abs]
        alias @KERNEL.alias = @KERNEL.next
        func @KERNEL.next(i32 %n) -> i32 {
            %next = add i32 %n, 1
            return %next
        }""")


def variadic_kernel():
    """More of each class than there are registers for, read twice over."""
    count = 10
    steps = "".join(f"""%n{i} = va_arg i32 %list
        %w{i} = sext i32 %n{i} to i64
        %x{i} = va_arg f64 %list
        %y{i} = ftos f64 %x{i} to i64
        %z{i} = va_arg i64 %list
        %p{i} = add i64 %w{i}, %y{i}
        %q{i} = xor i64 %p{i}, %z{i}
        %m{i} = mul i64 %h{i}, 31
        %h{i + 1} = add i64 %m{i}, %q{i}\n""" for i in range(count))
    extras = ", ".join(f"%a, f64 {i}.5, %b" if i % 2 else f"i32 {i}, %c, i64 -{i}"
                       for i in range(count))

    def digest(a, b, number):
        total = 1
        for i in range(count):
            total = total * 31 + ((signed(32, a) + i ^ b) if i % 2 else (i + int(number) ^ -i))
        return 2 * total & mask(64)

    rows = [Row((a, b, from_float(64, number)), (digest(a, b, number),))
            for a, b, number in zip(edges(I32), edges(I64)[2:], (-1e15, 0.0, 77.25))]
    return Kernel("va_start va_arg va_copy va_end", "a variadic circuit", [I32, I64, F64], [I64],
                  f"%r0 = call @KERNEL.twice(1, {extras})", rows, r"@llvm\.va_start", f"""
        func @KERNEL.digest(i64 %h0, ptr %list) -> i64 {{
            {steps}
            return %h{count}
        }}
        func @KERNEL.twice(i64 %seed, ...) -> i64 {{
            %list = slot va_list
            %copy = slot va_list
            va_start %list
            va_copy %copy, %list
            %first = call @KERNEL.digest(%seed, %list)
            %second = call @KERNEL.digest(%seed, %copy)
            va_end %list
            va_end %copy
            %sum = add i64 %first, %second
            return %sum
        }}""")


def annotation_kernels():
    rows = [Row((a,), (a,)) for a in edges(I32)]
    yield Kernel("opaque", "the memory barrier", [I32], [I32], "opaque\n%r0 = freeze i32 %a", rows,
                 r'asm sideeffect "", "~\{memory\}"')
    yield Kernel("watch", "a watched variable", [I32], [I32],
                 "declare 1\nwatch 1, %a\n%r0 = freeze i32 %a", rows,
                 declarations='variable 1 "count" i32')


def raw_kernels():
    """Text cannot spell these two. tool.c makes them from the names `forked` and `late`."""
    yield Kernel("depend_and", "two loads in the arms of a fork", [], [I8], """
            %first = load i8 %memory
            %p = offset %memory, 1
            %forked = load i8 %p
            %r0 = sub i8 %first, %forked""", [Row((), (7,), b"\x09\x02", b"\x09\x02")],
                 r"(?s)load i8.*load i8")
    yield Kernel("placeholder", "an operand that comes late", [I32, I32], [I32],
                 "%late = mul i32 %a, %b\n%r0 = sub i32 %late, %b", [Row((6, 7), (35,))], "mul i32")


def kernels():
    for type_ in EVERY_TYPE:
        yield from value_kernels(type_)
    yield from through("selector", """%c1 = opaque i1 1
            branch %c1, join(%in), other
        other:
            opaque
            jump join(zero)
        join(WHOLE %out):""", "phi ")
    for convention in ("", "fast", "handler"):
        yield from through("call", "%out = call @KERNEL.second(zero, %in)", "call ", f"""
            export {convention} func @KERNEL.second(WHOLE %x, WHOLE %y) -> WHOLE noinline {{
                return %y
            }}""")
    yield from switch_kernels()
    yield from flow_kernels()
    yield narrow_tail_kernel()
    yield from symbol_kernels()
    yield variadic_kernel()
    yield from annotation_kernels()
    yield from raw_kernels()
