"""A kernel is a circuit of one pointer, to a buffer that holds its operands and takes its results.

The bytes that the runners read are, for each kernel, its number of rows and the size of its buffer
as two 32-bit words, and then each row's buffer. They write, for each row, a 32-bit trap code and
the buffer as the kernel left it. So a store that is too wide shows as well.
"""

import dataclasses
import functools
import re
import struct
import typing

import tap

from .meaning import Trap
from .values import Type, mask, matches

UNTOUCHED = 0xA5
NOT_FOLDED = 0xFFFF  # the folding runner's code for a result that is no constant


class Opcode(typing.NamedTuple):
    """A row of the opcode table."""

    name: str
    group: str
    shape: str
    rule: str
    flags: str


OPCODES = {
    columns[0]: Opcode(*columns)
    for columns in re.findall(r"^OP\(\d+, \w+, (\w+), (\w+), (\w+), (\w+), (\w+),",
                              (tap.SOURCE / "libgate/ir/opcodes.def").read_text(), re.MULTILINE)
}


class Row(typing.NamedTuple):
    operands: tuple
    results: tuple | Trap
    before: bytes = b""  # what %memory points to, if the kernel uses it
    after: bytes = b""


def show(value):
    if isinstance(value, Trap):
        return "not folded" if value == NOT_FOLDED else f"trap {value}"
    return "(" + ", ".join(map(show, value)) + ")" if isinstance(value, tuple) else hex(value)


@dataclasses.dataclass(eq=False)
class Kernel:
    """The body reads %a, %b, %c and %d, and defines %r0, %r1 and so on. In it and in the
    declarations, @KERNEL stands for the circuit's name."""

    opcodes: str  # those that it is the test of
    title: str
    operands: list[Type]
    results: list[Type]
    body: str
    rows: list[Row]
    llvm: str = ""  # a pattern that LLVM IR at -O0 must hold
    declarations: str = ""
    folds: bool = False  # with constant operands, every result must fold
    is_light: bool = False  # there are too many like it to put through LLVM in every run
    shared: str = ""  # declarations that a module of several kernels has once
    c: str = ""  # C that it is linked with, which others may share
    is_interpreted: bool = True
    pointer_bits: int | None = None  # of the only targets that it is for

    def __post_init__(self):
        for type_ in self.operands + self.results:
            if type_.kind == "ptr":
                self.pointer_bits = type_.bits

    @functools.cached_property
    def offsets(self):
        """Where each operand and result lies, and then the size of the buffer."""
        offsets = []
        end = len(self.rows[0].before) if self.rows else 0
        for type_ in self.operands + self.results:
            offsets.append(end + -end % type_.size)
            end = offsets[-1] + type_.store_size + 1
        return offsets + [end + -end % 4]

    def text(self, name):
        return self.template.replace("@KERNEL", f"@{name}")

    @functools.cached_property
    def template(self):
        lines = [self.declarations, "export func @KERNEL(ptr %memory) {"]
        offsets = iter(self.offsets)
        for value, type_ in zip("abcd", self.operands):
            lines += [f"%{value}.at = offset %memory, {next(offsets)}",
                      f"%{value} = load {type_} %{value}.at"]
        lines.append(self.body)
        for i, type_ in enumerate(self.results):
            lines += [f"%r{i}.at = offset %memory, {next(offsets)}",
                      f"store {type_} %r{i}.at, %r{i}"]
        return "\n".join(lines + ["return", "}\n"])

    def buffer(self, memory, values):
        buffer = bytearray([UNTOUCHED]) * self.offsets[-1]
        buffer[:len(memory)] = memory
        for type_, at, value in zip(self.operands + self.results, self.offsets, values):
            size = type_.store_size
            buffer[at:at + size] = type_.pack(value).to_bytes(size, "little")
        return buffer

    @functools.cached_property
    def input(self):
        header = struct.pack("<II", len(self.rows), self.offsets[-1])
        return header + b"".join(self.buffer(row.before, row.operands) for row in self.rows)

    def row_output(self, row):
        if isinstance(row.results, Trap):
            return struct.pack("<I", row.results) + self.buffer(row.after, row.operands)
        return bytes(4) + self.buffer(row.after, row.operands + row.results)

    @functools.cached_property
    def output(self):
        return b"".join(map(self.row_output, self.rows))

    @property
    def traps(self):
        return any(isinstance(row.results, Trap) for row in self.rows)

    def read_row(self, row, output):
        """The row as a runner's output tells it."""
        code, buffer = int.from_bytes(output[:4], "little"), output[4:]
        image = int.from_bytes(buffer, "little")
        results = tuple(type_.unpack(image >> 8 * at & mask(8 * type_.store_size))
                        for type_, at in zip(self.results, self.offsets[len(self.operands):]))
        return row._replace(results=Trap(code) if code else results, after=buffer[:len(row.after)])

    def row_fault(self, row, output, is_folded):
        if is_folded and isinstance(row.results, Trap):
            row = row._replace(results=Trap(NOT_FOLDED))
        got = self.read_row(row, output)
        same_outcome = isinstance(got.results, Trap) == isinstance(row.results, Trap)
        if not same_outcome or not matches(got.results, row.results):
            return f"gives {show(got.results)}, expected {show(row.results)}"
        if got.after != row.after:
            return f"leaves {got.after.hex()}, expected {row.after.hex()}"
        if output != self.row_output(got):
            return f"leaves the buffer as {output[4:].hex()}, with bits changed outside its results"
        return None

    def faults(self, output, is_folded):
        """What is wrong with a runner's output."""
        if output == self.output and not (is_folded and self.traps):
            return []
        faults = []
        step = 4 + self.offsets[-1]
        for at, row in zip(range(0, len(output), step), self.rows):
            part = output[at:at + step]
            if part == self.output[at:at + step] and not isinstance(row.results, Trap):
                continue
            if fault := self.row_fault(row, part, is_folded):
                faults.append(f"{self.title}: {show(row.operands)} {fault}")
        return faults
