"""Reads the public headers, which keep to a plain style: a comment, then one declaration."""

import dataclasses
import re
from pathlib import Path

COMMENT = r"/\*(?:[^*]|\*(?!/))*\*/"
DECLARATION = re.compile(
    rf"(?:^(?P<comment>{COMMENT})\n)?"
    rf"^(?P<code>(?:GATE_API|typedef|enum) (?:{COMMENT}|[^;/])*;)",
    re.MULTILINE,
)
FUNCTION = re.compile(r"GATE_API (.*?) ?(\w+) ?\((.*)\);")
ENUMERATOR = re.compile(rf"^ +(\w+) = (\w+),? *({COMMENT})?", re.MULTILINE)


@dataclasses.dataclass(frozen=True)
class Parameter:
    type: str
    name: str


@dataclasses.dataclass(frozen=True)
class Declaration:
    name: str
    comment: str
    code: str


@dataclasses.dataclass(frozen=True)
class Function(Declaration):
    result: str
    parameters: list[Parameter]


@dataclasses.dataclass(frozen=True)
class Enumerator:
    name: str
    value: int
    comment: str


@dataclasses.dataclass(frozen=True)
class Enumeration(Declaration):
    enumerators: list[Enumerator]


@dataclasses.dataclass(frozen=True)
class Header:
    name: str
    comment: str
    declarations: list[Declaration]


def comment_text(comment: str) -> str:
    lines = re.sub(r"(?m)^ *(/\*|\*(?!/)) ?| *\*/$", "", comment)
    return lines.strip()


def read_parameter(text: str) -> Parameter:
    name = re.split(r"[ *]", text)[-1]
    return Parameter(text.removesuffix(name).strip(), name)


def read_declaration(comment: str, code: str) -> Declaration:
    flat = re.sub(r"\( ", "(", " ".join(code.split()))
    if function := FUNCTION.fullmatch(flat):
        result, name, listed = function.groups()
        parameters = [read_parameter(text) for text in listed.split(", ") if text != "void"]
        return Function(name, comment, flat.removeprefix("GATE_API "), result, parameters)
    if flat.startswith("enum {"):  # a lone constant, whose comment stands inside
        ((name, value, _),) = ENUMERATOR.findall(code)
        meaning = comment or comment_text(re.findall(COMMENT, code)[0])
        return Enumeration(name, meaning, code, [Enumerator(name, int(value, 0), "")])
    if flat.startswith("typedef enum"):
        enumerators = [
            Enumerator(name, int(value, 0), comment_text(note))
            for name, value, note in ENUMERATOR.findall(code)
        ]
        return Enumeration(flat.split()[2], comment, code, enumerators)
    return Declaration(re.findall(r"(\w+)(?:\)\(|;$)", flat)[0], comment, flat)


def read_header(path: Path) -> Header:
    text = path.read_text()
    declarations = [
        read_declaration(comment_text(match["comment"] or ""), match["code"])
        for match in DECLARATION.finditer(text)
    ]
    return Header(path.name, comment_text(re.findall(COMMENT, text)[0]), declarations)


def library_headers(source: Path) -> list[Header]:
    """The headers of libgate, which are those that gate.h includes."""
    directory = source / "include/gate"
    names = re.findall(r"#include <gate/(.*)>", (directory / "gate.h").read_text())
    return [read_header(directory / name) for name in names]


def runtime_headers(source: Path) -> list[Header]:
    """The headers of libgate-rt."""
    return [read_header(source / "include/gate/runtime.h")]


def functions(headers: list[Header]) -> list[Function]:
    return [item for header in headers for item in header.declarations
            if isinstance(item, Function)]


def enumerators(headers: list[Header]) -> list[Enumerator]:
    return [
        enumerator
        for header in headers
        for item in header.declarations
        if isinstance(item, Enumeration)
        for enumerator in item.enumerators
    ]
