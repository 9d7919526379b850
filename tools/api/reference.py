"""Writes the API reference from the public headers, as Markdown or as the manual page libgate(3).

Usage: reference.py markdown|man SOURCE-DIRECTORY
"""

import re
import sys
import textwrap
from pathlib import Path

import headers


def public_headers(source: Path) -> list[headers.Header]:
    return headers.library_headers(source) + headers.runtime_headers(source)


def paragraphs(comment: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in comment.split("\n\n") if paragraph]


def markdown_prose(text: str) -> str:
    """Sets the API's names as code, and keeps the rest from reading as markup."""
    parts = re.split(r"(`[^`]*`)", text)
    for index in range(0, len(parts), 2):
        escaped = re.sub(r"([*<|\[])", r"\\\1", parts[index])
        parts[index] = re.sub(r"\b((?:gate|GATE)_\w+)", r"`\1`", escaped)
    return "".join(parts)


def markdown_comment(comment: str) -> list[str]:
    return [textwrap.fill(markdown_prose(text), 100, break_on_hyphens=False)
            for text in paragraphs(comment)]


def markdown_declaration(item: headers.Declaration) -> list[str]:
    blocks = [f"### {item.name}"]
    if not isinstance(item, headers.Enumeration):
        return blocks + [f"    {item.code}"] + markdown_comment(item.comment)
    rows = [f"| `{each.name}` | {each.value} | {markdown_prose(each.comment)} |"
            for each in item.enumerators]
    table = "\n".join(["| Name | Value | Meaning |", "|---|---|---|", *rows])
    return blocks + markdown_comment(item.comment) + [table]


def markdown(source: Path) -> str:
    api = public_headers(source)
    blocks = [
        "# API reference",
        "Generated from the headers by `make update-api`; `man 3 libgate` has the same text.\n"
        "`<gate/gate.h>` includes every header but `runtime.h`, which belongs to libgate-rt.",
        "\n".join(f"- [{each.name}](#{each.name.replace('.', '')})" for each in api),
    ]
    for header in api:
        blocks += [f"## {header.name}", *markdown_comment(header.comment)]
        for item in header.declarations:
            blocks += markdown_declaration(item)
    return "\n\n".join(blocks) + "\n"


def roff(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-")
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fI\1\\fP", escaped)


def man_declaration(item: headers.Declaration) -> list[str]:
    enumeration = item if isinstance(item, headers.Enumeration) else None
    code = f"enum {item.name}" if enumeration else item.code
    lines = [".PP", re.sub(rf"\b{item.name}\b", rf"\\fB{item.name}\\fP", roff(code)), ".RS 4"]
    lines.append("\n.sp\n".join(map(roff, paragraphs(item.comment) or [""])))
    for each in enumeration.enumerators if enumeration else []:
        meaning = f": {each.comment}" if each.comment else ""
        lines += [".br", rf"\fB{each.name}\fP = {each.value}{roff(meaning)}"]
    return lines + [".RE"]


def man(source: Path) -> str:
    lines = []
    for header in public_headers(source):
        lines += [f".SS <gate/{header.name}>",
                  "\n.PP\n".join(map(roff, paragraphs(header.comment)))]
        for item in header.declarations:
            lines += man_declaration(item)
    template = (source / "tools/api/libgate.3.in").read_text()
    return template.replace("@REFERENCE@", "\n".join(lines))


if __name__ == "__main__":
    write = {"markdown": markdown, "man": man}[sys.argv[1]]
    sys.stdout.write(write(Path(sys.argv[2])))
