"""The cases that are too regular to write by hand, or that differ by target."""

# How many pointer-sized arguments go in registers; eight doubles do on every target.
LIMITS = {
    "x86_64": {"": 6, "fast": 6, "handler": 11},
    "aarch64": {"": 8, "fast": 8, "handler": 17},
    "armv7": {"": 4, "fast": 4, "handler": 4},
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


def full_tail_call(convention, count):
    """Every argument register is in use, and each value moves to the next at every jump."""
    words, floats, jumps = range(1, count), range(FLOAT_LIMIT), 1001
    name = f"rotates_{convention}"
    signature = f"{convention} func(intptr, {listed('intptr', words)}, {listed('f64', floats)})"
    shown = [(n - 1 + jumps) % len(words) + 1 for n in words]
    shown += [(n + jumps) % len(floats) for n in floats]
    return f"""
; call: call_{name}() => {listed("{}", shown, "; ")}; 0
global @{name}.results [{len(shown)} x i64]
{convention} func @{name}(intptr %left, {listed("intptr %w{}", words)}, \
{listed("f64 %f{}", floats)}) {{
    %done = eq intptr %left, 0
    branch %done, end, again
again:
    %fewer = sub intptr %left, 1
    %callee = opaque ptr @{name}
    tail_call {signature} %callee(%fewer, {listed("%w{}", [*words[1:], 1])}, \
{listed("%f{}", [*floats[1:], 0])})
end:
    {lines(f"%p{{0}} = element i64 @{name}.results, {{0}}", range(len(shown)))}
    {chr(10).join(f"store intptr %p{n - 1}, %w{n}" for n in words)}
    {lines("%i{0} = ftos f64 %f{0} to i64", floats)}
    {chr(10).join(f"store i64 %p{len(words) + n}, %i{n}" for n in floats)}
    return
}}

export func @call_{name}(ptr %glue) -> i64 glue(0) {{
    call @{name}({jumps}, {listed("{}", words)}, {listed("{}", floats)})
    {chr(10).join(f"%r{n} = load i64 @{name}.results + {8 * n}{chr(10)}call_stub say(%r{n})"
                  for n in range(len(shown)))}
    return 0
}}
"""


def handler_registers(count):
    """Entry 0 of the stub table is probe.c, which is written in assembly."""
    words, floats = range(1, count + 1), range(21, 21 + FLOAT_LIMIT)
    return f"""
; call: handler_registers() => {listed("{}", [*words, *floats], " ")} 42
stub probe circuit(0) handler func({listed("intptr", words)}, {listed("f64", floats)}) -> i64
export func @handler_registers(ptr %glue) -> i64 glue(0) {{
    %result = call_stub probe({listed("{}", [*words, *floats])})
    call_stub show_registers({count})
    return %result
}}
"""


def cases(target, is_native_code):
    texts = [stack_arguments(10), stack_arguments(40), long_state()]
    texts += [
        guard_on_nan(comparison, is_negated, is_constant)
        for comparison in COMPARISONS
        for is_negated in (False, True)
        for is_constant in (False, True)
    ]
    texts += [full_tail_call(*limit) for limit in LIMITS[target].items()]
    if is_native_code:
        texts.append(handler_registers(LIMITS[target]["handler"]))
    return "".join(texts)
