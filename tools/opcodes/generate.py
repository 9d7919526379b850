#!/usr/bin/python3
"""Derives the opcode header, the plain constructors and the reference page from the opcode table.

Usage: generate.py [--check] SOURCE-DIRECTORY
"""
import argparse
import re
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

NOTICE = "Generated from libgate/ir/opcodes.def by `make generate`: do not edit."


class Row(NamedTuple):
    number: str
    enumerator: str
    name: str
    group: str
    shape: str
    rule: str
    flags: str
    payload: str
    extra: str
    effects: str
    meaning: str


class Rule(NamedTuple):
    """How a type rule reads in the reference, and its constructor's parameters if it is plain."""
    typing: str
    parameters: str | None = None


RULES = {
    "NOTHING": Rule(""),
    "BRANCH": Rule("i1"),
    "SWITCH": Rule("integer"),
    "RETURN": Rule("the result, if any"),
    "TAIL_CALL": Rule("ptr, arguments"),
    "THROW": Rule("tagged"),
    "TRAP": Rule(""),
    "TRAP_IF": Rule("i1"),
    "ARG": Rule("→ its parameter's type"),
    "CONST": Rule("→ T"),
    "ADDRESS": Rule("→ ptr"),
    "SELECTOR": Rule("T, … → T"),
    "SELECT": Rule("B, T, T → T", "condition if_true if_false"),
    "FREEZE": Rule("T → T", "value"),
    "OPAQUE": Rule("T → T, or nothing"),
    "PLACEHOLDER": Rule("→ T"),
    "WATCH": Rule("T"),
    "INT_UNARY": Rule("I → I", "a"),
    "INT_BINARY": Rule("I, I → I", "a b"),
    "INT_TERNARY": Rule("I, I, I → I", "high low amount"),
    "BSWAP": Rule("I → I", "a"),
    "CRC": Rule("i8, i16, i32 or i64; i32 → i32", "data crc"),
    "OVERFLOW": Rule("I, I → {I, B}", "a b"),
    "FLOAT_UNARY": Rule("F → F", "a"),
    "FLOAT_BINARY": Rule("F, F → F", "a b"),
    "FLOAT_TERNARY": Rule("F, F, F → F", "a b addend"),
    "EQUALITY": Rule("two of I, ptr or tagged → B", "a b"),
    "SIGNED_ORDER": Rule("I, I → B", "a b"),
    "UNSIGNED_ORDER": Rule("two of I or ptr → B", "a b"),
    "FLOAT_COMPARE": Rule("F, F → B", "a b"),
    "WIDEN": Rule("I → wider I", "value type"),
    "NARROW": Rule("I → narrower I", "value type"),
    "PROMOTE": Rule("F → wider F", "value type"),
    "DEMOTE": Rule("F → narrower F", "value type"),
    "INT_TO_FLOAT": Rule("I → F", "value type"),
    "FLOAT_TO_INT": Rule("F → I", "value type"),
    "BITCAST": Rule("I or F → I or F", "value type"),
    "PTR_TO_INT": Rule("ptr → integer", "value type"),
    "INT_TO_PTR": Rule("integer → ptr", "value type"),
    "SLOT": Rule("→ ptr"),
    "ALLOCA": Rule("integer → ptr"),
    "MACHINE_POINTER": Rule("→ ptr", ""),
    "POINTER": Rule("ptr", "pointer"),
    "OFFSET": Rule("ptr, integer → ptr", "pointer bytes"),
    "ELEMENT": Rule("ptr, integers → ptr"),
    "LOAD": Rule("base → T"),
    "STORE": Rule("base, T"),
    "COPY": Rule("base, base, length"),
    "FILL": Rule("base, i8, length"),
    "RMW": Rule("base, T → T"),
    "CMPXCHG": Rule("base, T, T → T"),
    "PREFETCH": Rule("ptr"),
    "MASKED_LOAD": Rule("ptr, B → V"),
    "MASKED_STORE": Rule("ptr, V, B"),
    "GATHER": Rule("ptr, offsets, B → V"),
    "SCATTER": Rule("ptr, V, offsets, B"),
    "PAUSE": Rule("", ""),
    "EXTRACT": Rule("T, integer → member", "whole index"),
    "INSERT": Rule("T, member, integer → T", "whole member index"),
    "SPLAT": Rule("lane → vector", "value type"),
    "SHUFFLE": Rule("vector, vector → vector"),
    "REDUCE": Rule("vector → lane"),
    "SWIZZLE": Rule("V, indices → V", "vector indices"),
    "COMPRESS": Rule("V, B → V", "vector mask"),
    "CALL": Rule("ptr, arguments → result"),
    "VA_START": Rule("ptr", "list"),
    "VA_ARG": Rule("ptr → T", "list type"),
    "VA_COPY": Rule("ptr, ptr", "to from"),
    "CALL_STUB": Rule("arguments → result"),
    "GUARD": Rule("i1, frame state", "condition state"),
    "FRAME_STATE": Rule("[frame state], scalars and virtual objects → frame state"),
    "VIRTUAL_OBJECT": Rule("scalars and virtual objects → virtual object"),
    "TAGGED_BITS": Rule("tagged → i64", "value"),
    "TAGGED_FROM": Rule("i64 → tagged", "bits"),
    "IS_KIND": Rule("tagged → i1"),
    "PENDING": Rule("→ i1", ""),
    "CATCH": Rule("→ tagged", ""),
    "LOAD_STUB": Rule("integer → ptr", "index"),
}

FLAGS = {
    "NONE": "", "UNCHECKED": "unchecked", "NSW": "nsw", "WRAP": "nsw nuw",
    "SHIFT": "unchecked nsw nuw", "EXACT": "unchecked exact", "INBOUNDS": "inbounds",
    "FAST": "fast-math", "CAUGHT": "caught",
}

REFERENCE_INTRODUCTION = """\
# Opcodes

<!-- {notice} -->

Each row gives an opcode's name in text, its fixed number, its value operands and result, its
immediates as `gate_ref_immediate` numbers them, and the flags that it takes.
[Semantics](semantics.md) has the rules that hold for all of them: NaNs, flags and poison, traps and
memory.

- **I** is an integer of any width or a vector of them, **F** a float or a vector of them, and **B**
  is i1 or a vector of as many i1. Vectors work lane by lane. **T** is any value type.
- A **base** is a ptr, or a tagged reference with an offset as one more operand. A **length** is i32
  or i64.
- **V** is a vector whose lanes have 8, 16, 32 or 64 bits. Its **offsets** are as many i32 or i64,
  and its **indices** as many integers of its lanes' width.
- An opcode marked † is an effect: it has a place in its block's depend chain and is never
  speculated. The other value opcodes are pure, and float until they are scheduled.
"""


def read_table(source: Path) -> list[Row]:
    text = (source / "libgate/ir/opcodes.def").read_text(encoding="utf-8")
    rows = re.findall(r'^OP\((.*?), "(.*)"\)$', text, re.MULTILINE)
    return [Row._make([*columns.split(", "), meaning]) for columns, meaning in rows]


def comment(text: str) -> str:
    return textwrap.fill(f"/* {text} */", 100, subsequent_indent=" * ") + "\n"


def prototype(prefix: str, row: Row, parameters: list[str]) -> str:
    declared = [f"gate_{'type' if name == 'type' else 'ref'} {name}" for name in parameters]
    return f"{prefix}gate_ref gate_{row.name}({', '.join(['gate_circuit *c', *declared])})"


def plain_constructors(rows: list[Row]) -> list[tuple[Row, list[str]]]:
    return [(row, names.split()) for row in rows
            if (names := RULES[row.rule].parameters) is not None]


def header(source: Path, rows: list[Row]) -> str:
    template = (source / "tools/opcodes/opcodes.h.in").read_text(encoding="utf-8")
    enumerators = ",\n".join(f"    GATE_OP_{row.enumerator} = {row.number}" for row in rows)
    declarations = "".join(comment(row.meaning) + prototype("GATE_API ", row, names) + ";\n"
                           for row, names in plain_constructors(rows))
    return (template.replace("@NOTICE@", NOTICE).replace("@ENUMERATORS@", enumerators)
            .replace("@CONSTRUCTORS@\n", declarations))


def constructors(rows: list[Row]) -> str:
    text = (f"/* The constructors that take operands, and at most a type.\n * {NOTICE} */\n"
            '/* clang-format off */\n#include "api/construct.h"\n')
    for row, names in plain_constructors(rows):
        op = f"GATE_OP_{row.enumerator}"
        if "type" in names:
            call = f"construct_typed(c, {op}, 0, {names[0]}, type)"
        else:
            operands = f"(gate_ref[]){{{', '.join(names)}}}" if names else "NULL"
            call = f"construct_plain(c, {op}, 0, {operands}, {len(names)})"
        text += f"\n{prototype('', row, names)}\n{{\n    return {call};\n}}\n"
    return text


def immediates(row: Row) -> str:
    return ", ".join(f"{index}: {kind.lower().replace('_', ' ')}"
                     for index, kind in enumerate((row.payload, row.extra)) if kind != "NONE")


def reference(rows: list[Row]) -> str:
    text = REFERENCE_INTRODUCTION.format(notice=NOTICE)
    for group in dict.fromkeys(row.group for row in rows):
        text += (f"\n## {group.capitalize()}\n\n"
                 "| Opcode | Number | Types | Immediates | Flags | Meaning |\n"
                 "|---|---|---|---|---|---|\n")
        for row in rows:
            if row.group == group:
                mark = " †" if row.shape == "EFFECT" else ""
                text += (f"| `{row.name}`{mark} | {row.number} | {RULES[row.rule].typing} "
                         f"| {immediates(row)} | {FLAGS[row.flags]} | {row.meaning} |\n")
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="report stale files, write nothing")
    parser.add_argument("source", type=Path)
    arguments = parser.parse_args()
    rows = read_table(arguments.source)
    outputs = {
        "include/gate/opcodes.h": header(arguments.source, rows),
        "libgate/api/opcodes.c": constructors(rows),
        "docs/opcodes.md": reference(rows),
    }
    stale = False
    for name, text in outputs.items():
        path = arguments.source / name
        if not arguments.check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            print(f"{name} is stale: run `make generate`", file=sys.stderr)
            stale = True
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
