"""The numeric results of WebAssembly's specification tests, folded, interpreted and compiled."""

import collections

import tap
from kernels import runners
from kernels.kernel import OPCODES, Kernel, Row
from kernels.meaning import DIVIDE_BY_ZERO, DIVIDE_OVERFLOW
from kernels.values import Choice, Type, infinity, is_nan, quiet_bit

PATH = tap.VECTORS / "wasm-numeric.tsv"

INTEGER_NAMES = {
    "shr_s": "ashr", "shr_u": "lshr",
    **{f"{name}_{sign}": sign + name for name in "div rem lt le gt ge".split() for sign in "su"},
}
FLOAT_NAMES = {name: f"f{name}" for name in "add sub mul div neg abs min max trunc".split()
               + "eq ne lt le gt ge".split()}
CONVERSIONS = {
    "wrap": "trunc", "promote": "fpromote", "demote": "fdemote", "reinterpret": "bitcast",
    "extend_s": "sext", "extend_u": "zext", "convert_s": "stof", "convert_u": "utof",
    "trunc_s": "ftos", "trunc_u": "ftou",
}


def read_type(text):
    return Type(text[0], int(text[1:3]))


def read_value(text):
    bits = read_type(text).bits
    if text.endswith(":nan"):
        return Choice(infinity(bits) | quiet_bit(bits), lambda got: is_nan(bits, got))
    return int(text[4:], 16)


def translate(name, source, result):
    """The opcode that stands for a WebAssembly operation, and statements that define %r0."""
    words = name.split("_")
    if source != result and len(words) > 1 and words[1] not in "su":
        opcode = CONVERSIONS[words[0] + (name[-2:] if len(words) > 2 else "")]
        return opcode, f"%r0 = {opcode} {source} %a to {result}"
    if name.startswith("extend"):
        low = "i" + words[0].removeprefix("extend")
        return "sext", f"%low = trunc {source} %a to {low}\n%r0 = sext {low} %low to {result}"
    opcode = "eq" if name == "eqz" else (FLOAT_NAMES if source.kind == "f"
                                         else INTEGER_NAMES).get(name, name)
    second = ", 0" if name == "eqz" else "" if "UNARY" in OPCODES[opcode].rule else ", %b"
    operation = f"{opcode} {source} %a{second}"
    if OPCODES[opcode].group == "COMPARE":
        return opcode, f"%test = {operation}\n%r0 = zext i1 %test to i32"
    return opcode, f"%r0 = {operation}"


def make_kernel(title, lines):
    rows = []
    for expected, *operands in lines:
        values = tuple(map(read_value, operands))
        trap = DIVIDE_OVERFLOW if values[-1] else DIVIDE_BY_ZERO
        rows.append(Row(values, trap if expected == "trap" else (read_value(expected),)))
    result, *operands = map(read_type, next(line for line in lines if line[0] != "trap"))
    opcode, body = translate(title[4:], operands[0], result)
    return Kernel(opcode, title, operands, [result], body, rows, folds=True)


if not PATH.exists():
    tap.skip_all(f"{PATH} is absent; GATE_VECTORS names its directory")

operations = collections.defaultdict(list)
for title, *line in map(str.split, PATH.read_text().splitlines()):
    # Where WebAssembly's plain conversion to an integer traps, libgate's saturates.
    if line[0] != "trap" or ".trunc_" not in title:
        operations[title].append(line)
kernels = [make_kernel(title, lines) for title, lines in operations.items()]
tap.note(f"{len(kernels)} operations with {sum(len(kernel.rows) for kernel in kernels)} rows")

for runner in runners.runners(lambda kernel: True):
    runners.report(runner, kernels)
tap.done()
