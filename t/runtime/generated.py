"""The cases that are too regular to write by hand, or that differ by target."""

# How many pointer-sized arguments go in registers; eight doubles do on every target.
LIMITS = {
    "x86_64": {"": 6, "fast": 6, "handler": 11},
    "aarch64": {"": 8, "fast": 8, "handler": 17},
    "armv7": {"": 4, "fast": 4, "handler": 4},
    "riscv64": {"": 8, "fast": 8, "handler": 8},
}
FLOAT_LIMIT = 8
COMPARISONS = {
    **dict.fromkeys(["feq", "flt", "fle", "fgt", "fge", "ford", "fone"], False),
    **dict.fromkeys(["fne", "funo", "fueq", "fult", "fule", "fugt", "fuge"], True),
}


def listed(pattern, numbers, separator=", "):
    return separator.join(pattern.format(n) for n in numbers)


def lines(pattern, numbers):
    return listed(pattern, numbers, "\n")


def stack_arguments(count):
    """An object is held across collecting calls, to a circuit and to C, with many arguments."""
    numbers = range(1, count)
    sums = "\n".join(f"%s{n} = add i64 %s{n - 1}, %a{n}" for n in numbers)
    pairs = range(count // 2 - 1)
    return f"""
; call: stack_arguments_{count}() => {sum(numbers)}; {2 * sum(pairs)}; 99
func @takes_{count}(ptr %glue, {listed("i64 %a{}", numbers)}) -> i64 collects noinline glue(0) {{
    %object = call @new(%glue, 0)
    call @collect(%glue)
    %s0 = load i64 %object, 0
    {sums}
    return %s{count - 1}
}}

func @passes_{count}(ptr %glue) -> i64 collects noinline glue(0) {{
    %object = call @new(%glue, 99)
    %callee = opaque ptr @takes_{count}
    call func(ptr, {listed("i64", numbers)}) -> i64 collects %callee(%glue, {listed("{}", numbers)})
    %sum = call @takes_{count}(%glue, {listed("{}", numbers)})
    call_stub say(%sum)
    %pairs = call_stub add_pairs(%glue, {len(pairs)}, {listed("i64 {0}, {0}.0", pairs)})
    call_stub say(%pairs)
    %number = load i64 %object, 0
    return %number
}}

export func @stack_arguments_{count}(ptr %glue) -> i64 collects glue(0) {{
    %object = call @new(%glue, 0)
    %inner = call @passes_{count}(%glue)
    %outer = load i64 %object, 0
    %sum = add i64 %inner, %outer
    return %sum
}}
"""


def long_state():
    """The marks that tell which values are roots take three words."""
    numbers = range(130)
    values = (f"%o{n}" if n % 3 == 0 else str(n) for n in numbers)
    shown = (f"<{n}>" if n % 3 == 0 else str(n) for n in numbers)
    return f"""
; call: long_state() => state 1: {" ".join(shown)}; <0>
export func @long_state(ptr %glue) -> tagged collects throws glue(0) {{
    {lines("%o{0} = call @new(%glue, {0})", numbers[::3])}
    %state = frame_state 1, {", ".join(values)}
    guard 0, %state
    return 0
}}
"""


def crowded_exits(name, count, frame="", attributes=""):
    """More integers and doubles than any target has registers, and constants. Each guard has
    another order of them, and the argument says which fails."""
    numbers, guards = range(1, count), range(5)
    values = [(f"%v{n}", n) for n in numbers] + [("%minus", 0), ("%wide", 1 << 40), ("%small", 7)]
    orders = [values[7 * guard:] + values[:7 * guard] for guard in guards]
    types = ["f64" if n % 2 else "i64" for n in range(count)]
    texts = [f"""
global @{name}.words [{count} x i64] = [{listed("{}", range(count))}]
export func @{name}(ptr %glue, i64 %failing) -> i64 collects throws {attributes} glue(0) {{
    {frame}
    %zero = load i64 @{name}.words volatile
    %minus = sub i64 0, %zero
    %wide = const i64 {1 << 40}
    %small = const i64 7"""]
    texts += [f"%v{n} = load {types[n]} @{name}.words + {8 * n} volatile" for n in numbers]
    for guard, order in zip(guards, orders):
        shown = [number for _, number in order]
        texts.append(f"""
; call: {name}({guard}) => state 1: {listed("{}", shown, " ")}; {shown[0]}
    %state{guard} = frame_state 1, {", ".join(value for value, _ in order)}
    %holds{guard} = ne i64 %failing, {guard}
    guard %holds{guard}, %state{guard}""")
    texts += [f"store {types[n]} @{name}.words + {8 * n}, %v{n} volatile" for n in numbers]
    return "\n".join([*texts, "return 0", "}", ""])


def guard_on_nan(comparison, is_negated, is_constant):
    """NaN against 1.0, in both senses."""
    name = f"guard_{comparison}_{is_negated:d}{is_constant:d}"
    holds = COMPARISONS[comparison] != is_negated
    return f"""
; call: {name}(0x7ff8000000000000) => {"1" if holds else "state 1:; 0"}
export func @{name}(ptr %glue, i64 %bits) -> i64 collects throws glue(0) {{
    %nan = {"const f64 nan" if is_constant else "bitcast i64 %bits to f64"}
    %test = {comparison} f64 %nan, 1.0
    %negated = not i1 %test
    %state = frame_state 1
    guard {"%negated" if is_negated else "%test"}, %state
    return 1
}}
"""


def full_tail_call(name, convention, word, count):
    """Every argument register is in use, and each value moves to the next at every jump."""
    words, floats, jumps = range(1, count), range(FLOAT_LIMIT), 101
    signature = f"{convention} func({word}, {listed(word, words)}, {listed('f64', floats)})"
    parameters = f"{word} %left, {listed(word + ' %w{}', words)}, {listed('f64 %f{}', floats)}"
    rotated = f"{listed('%w{}', [*words[1:], 1])}, {listed('%f{}', [*floats[1:], 0])}"
    shown = [(n - 1 + jumps) % len(words) + 1 for n in words]
    shown += [(n + jumps) % len(floats) for n in floats]
    results = [f"store {word} @{name}.results + {8 * (n - 1)}, %w{n}" for n in words]
    results += [f"%i{n} = ftos f64 %f{n} to i64" for n in floats]
    results += [f"store i64 @{name}.results + {8 * (len(words) + n)}, %i{n}" for n in floats]
    say = f"%r{{0}} = load i64 @{name}.results + {{0}}\ncall_stub say(%r{{0}})"
    return f"""
; call: call_{name}() => {listed("{}", shown, "; ")}; 0
global @{name}.results [{len(shown)} x i64]
{convention} func @{name}({parameters}) {{
    %done = eq {word} %left, 0
    branch %done, end, again
again:
    %fewer = sub {word} %left, 1
    %callee = opaque ptr @{name}
    tail_call {signature} %callee(%fewer, {rotated})
end:
    {lines("{}", results)}
    return
}}

export func @call_{name}(ptr %glue) -> i64 glue(0) {{
    call @{name}({jumps}, {listed("{}", words)}, {listed("{}", floats)})
    {lines(say, range(0, 8 * len(shown), 8))}
    return 0
}}
"""


def handler_registers(name, index, types):
    """Arguments count from 1, and doubles from 21. The callee is probe.c, in assembly."""
    floats = range(21, 21 + FLOAT_LIMIT)
    arguments = [*range(1, len(types) + 1), *floats]
    signature = f"handler func({', '.join(types)}, {listed('f64', floats)}) -> i64"
    return f"""
; call: {name}() => {listed("{}", arguments, " ")} 42
stub {name}.probe circuit({index}) {signature}
export func @{name}(ptr %glue) -> i64 glue(0) {{
    %result = call_stub {name}.probe({listed("{}", arguments)})
    call_stub show_registers({len(types)})
    return %result
}}
"""


def cases(target, is_native_code):
    texts = [stack_arguments(10), stack_arguments(40), long_state()]
    realigned = "%slot = slot i64 align(64)\nstore i64 %slot, 1 volatile"
    moving = "%room = alloca i64 %failing\n%kept = opaque ptr %room"
    texts += [
        crowded_exits("crowded", 72),
        crowded_exits("crowded_past_tables", 270),
        crowded_exits("crowded_cold", 72, attributes="cold"),
        crowded_exits("crowded_realigned", 72, realigned),
        crowded_exits("crowded_moving", 72, f"{realigned}\n{moving}"),
    ]
    texts += [
        guard_on_nan(comparison, is_negated, is_constant)
        for comparison in COMPARISONS
        for is_negated in (False, True)
        for is_constant in (False, True)
    ]
    for convention, count in LIMITS[target].items():
        texts.append(full_tail_call(f"rotates_{convention}", convention, "intptr", count))
    count = LIMITS[target]["handler"]
    texts.append(full_tail_call("rotates_bytes", "handler", "i8", count))
    if is_native_code:
        texts.append(handler_registers("wide", 3, ["intptr"] * count))
        texts.append(handler_registers("narrow", 4, ["i16 zext", "i8"] + ["intptr"] * (count - 2)))
    return "".join(texts)
