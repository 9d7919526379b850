"""What a program may leave in memory: the interpreter's bits, but for the NaNs of arithmetic.

Those may have either sign, and an empty payload or an operand's. To tell them from NaNs that were
only moved, whose every bit counts, the interpreter runs a copy of the program that *marks* them:

    %sum = fadd f32 %a, %b      =>      %sum.raw = fadd f32 %a, %b
                                        %sum.0 = call @payload.f32(%a, 0)
                                        %sum.1 = call @payload.f32(%b, %sum.0)
                                        %sum = call @mark.f32(%sum.raw, %sum.1)

A marked NaN has a bit that no input has, and the union of its operands' payloads. The payload of an
input is a single bit, so the union says just which payloads are right.
"""

import dataclasses

from program import MOST_RESULTS, size


@dataclasses.dataclass(frozen=True)
class Layout:
    sign: int
    quiet: int

    @property
    def infinity(self):
        return self.sign - 2 * self.quiet

    @property
    def mark(self):
        return self.quiet >> 1

    def nans(self):
        """The positive NaNs among the inputs, four quiet and four signalling."""
        quiet = [self.quiet | payload for payload in (0, self.mark >> 1, self.mark >> 2, 4)]
        return [self.infinity | fraction
                for fraction in (*quiet, self.mark >> 3, self.mark >> 4, self.mark >> 5, 1)]

    def is_nan(self, bits):
        return bits & ~self.sign > self.infinity


LAYOUTS = {"f32": Layout(1 << 31, 1 << 22), "f64": Layout(1 << 63, 1 << 51)}

# Payloads are gathered as those of f64, where a conversion puts that of an f32 29 bits up.
MARKERS = """
func @payload.f64(f64 %value, i64 %others) -> i64 {
    %nan = funo f64 %value, %value
    %bits = bitcast f64 %value to i64
    %payload = and i64 %bits, 0x7ffffffffffff
    %union = or i64 %payload, %others
    %result = select i64 %nan, %union, %others
    return %result
}

func @payload.f32(f32 %value, i64 %others) -> i64 {
    %nan = funo f32 %value, %value
    %bits = bitcast f32 %value to i32
    %payload = and i32 %bits, 0x3fffff
    %wide = zext i32 %payload to i64
    %aligned = shl i64 %wide, 29
    %union = or i64 %aligned, %others
    %result = select i64 %nan, %union, %others
    return %result
}

func @mark.f64(f64 %value, i64 %payloads) -> f64 {
    %nan = funo f64 %value, %value
    %bits = or i64 %payloads, 0x7ffc000000000000
    %marked = bitcast i64 %bits to f64
    %result = select f64 %nan, %marked, %value
    return %result
}

func @mark.f32(f32 %value, i64 %payloads) -> f32 {
    %nan = funo f32 %value, %value
    %aligned = lshr i64 %payloads, 29
    %narrow = trunc i64 %aligned to i32
    %bits = or i32 %narrow, 0x7fe00000
    %marked = bitcast i32 %bits to f32
    %result = select f32 %nan, %marked, %value
    return %result
}
"""


def _passing_over_nans(statement):
    """fminnum or fmaxnum by its definition, so that the interpreter's own is on trial too."""
    name, kind, (a, b) = statement.result, statement.result.kind, statement.operands
    return [f"{name}.nan.a = funo {kind} {a}, {a}", f"{name}.nan.b = funo {kind} {b}, {b}",
            f"{name}.a = select {kind} {name}.nan.a, {b}, {a}",
            f"{name}.b = select {kind} {name}.nan.b, {a}, {b}",
            f"{name}.raw = {statement.arithmetic.removesuffix('num')} {kind} {name}.a, {name}.b"]


def marking(statement):
    """The statement as the reference spells it."""
    if not statement.arithmetic:
        return str(statement)
    name, payloads = statement.result, "0"
    if statement.arithmetic in ("fminnum", "fmaxnum"):
        lines = _passing_over_nans(statement)
    else:
        lines = [f"{name}.raw = {statement.form.format(*statement.operands)}"]
    for number, operand in enumerate(statement.operands):
        lines.append(f"{name}.{number} = call @payload.{operand.kind}({operand}, {payloads})")
        payloads = f"{name}.{number}"
    return "\n".join([*lines, f"{name} = call @mark.{name.kind}({name}.raw, {payloads})"])


def complaint(kind, right, got, c_rules):
    """What is wrong with an item, given the reference's, or None."""
    layout = LAYOUTS.get(kind)
    if not (layout and layout.is_nan(right) and right & layout.mark):
        return None if got == right else f"is {got:#x}, not {right:#x}"
    payload = got & layout.quiet - 1
    if not layout.is_nan(got):
        return f"is {got:#x}, not a NaN"
    if payload & (~right | layout.mark) or payload.bit_count() > 1:
        return f"is {got:#x}, whose payload is no operand's"
    if not got & layout.quiet and not c_rules:
        return f"is {got:#x}, not a quiet NaN"
    return None


@dataclasses.dataclass(frozen=True)
class Difference:
    call: int
    place: str
    kind: str
    complaint: str

    def __str__(self):
        return f"the {self.kind} at {self.place} {self.complaint}"


def _regions(program):
    """What the driver writes after a call, as a symbol, an offset, a type and a length."""
    cells = program.results + ("i64",) * (MOST_RESULTS - len(program.results))
    return [("@results", 8 * number, kind, 8) for number, kind in enumerate(cells)] + \
        [(f"@array{number}", 0, kind, items * size(kind))
         for number, (kind, items) in enumerate(program.arrays)]


def output_size(program):
    return len(program.calls) * sum(length for *_, length in _regions(program))


def first_difference(program, right, got, c_rules):
    """Compares a program's output with the reference's."""
    regions, end = _regions(program), 0
    for call in range(len(program.calls)):
        for symbol, offset, kind, length in regions:
            start, end = end, end + length
            if right[start:end] == got[start:end]:
                continue
            code = {1: "B", 2: "H", 4: "I", 8: "Q"}[size(kind)]
            items = (memoryview(output)[start:end].cast(code) for output in (right, got))
            for number, (a, b) in enumerate(zip(*items)):
                if a != b and (wrong := complaint(kind, a, b, c_rules)):
                    return Difference(call, f"{symbol} + {offset + number * size(kind)}", kind,
                                      wrong)
    return None
