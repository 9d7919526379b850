"""Runs every listing in README.md and docs/*.md, or in the pages given as arguments.

The words after a block's opening fence say how it is checked. Any other block fails.

    c                 A whole program: it compiles without a warning, runs and exits with 0.
    c statements      The same, inside a main that has `gate_module *m`, which ends with no error.
    gate              gatec compiles it.
    python, perl, lua It runs and exits with 0. With the word `continued`, it is appended to the
                      previous listing.
    output            What the previous listing printed.
    console           A transcript. A command follows `$ ` and may go on after a backslash; what it
                      prints on both streams comes next. Only a command that prints may fail.
    sh                Commands that build or install libgate, and so cannot run inside its tests.
                      They parse, and the ./scripts and make targets that they name exist.
    text              A diagram or a grammar: nothing to run.
    ANY from=PATH     An excerpt: these lines stand in that file of the tree, however indented.
    ANY file=NAME     Saved under that name, and run by a later transcript that mentions it.

In output and excerpts, a line `...` (or `/* ... */`, or `# ...`) stands for any lines, and `...`
within a line for any text. The blocks of a page share one directory, which has `examples`, and in
which gatec, cc, `pkg-config gate`, python3, perl and lua use the library that was just built.
"""

import dataclasses
import os
import re
import shlex
import sys
from pathlib import Path

import tap

FENCE = re.compile(r"^( *)```+(.*)\n((?:.*\n)*?) *```+ *$", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# AddressSanitizer prints this in any program that has coroutines.
NOTICE = re.compile(r"^==\d+==WARNING: ASan doesn't fully support makecontext.*\n", re.MULTILINE)
GAPS = ("...", "/* ... */", "# ...")
INTERPRETERS = {"python": "python3", "perl": "perl", "lua": "lua"}
STATEMENTS = """\
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#pragma GCC diagnostic ignored "-Wunused-variable"
int main(void)
{
    gate_module *m = gate_module_new("listing", NULL);
%s
    int listing_failed = gate_module_error(m) != NULL;
    if (listing_failed)
        fputs(gate_module_error(m), stderr);
    gate_module_free(m);
    return listing_failed;
}
"""


@dataclasses.dataclass
class Block:
    place: str
    language: str
    words: dict
    text: str


def read_blocks(path):
    page = path.read_text()
    for match in FENCE.finditer(page):
        indent, info, text = match.groups()
        language, *words = info.split() or [""]
        line = page.count("\n", 0, match.start()) + 1
        yield Block(
            place=f"{path.name}:{line}: {info.strip()}",
            language=language,
            words=dict(word.partition("=")[::2] for word in words),
            text=re.sub(f"(?m)^{indent}", "", text),
        )


def squeezed(text):
    return "".join(line.strip() + "\n" for line in text.splitlines() if line.strip())


def pattern(text):
    """A regular expression for the lines of `text`, with its gaps."""
    return "".join(
        r"(?:.*\n)*?" if line in GAPS else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in squeezed(text).splitlines()
    )


def prints(output, expected):
    return re.fullmatch(pattern(expected), squeezed(NOTICE.sub("", output)))


def make_environment():
    """An environment in which the build directory looks like an installed libgate."""
    tools = tap.directory() / "tools"
    tools.mkdir()
    commands = {"gatec": [tap.GATEC], "cc": tap.CC + tap.CFLAGS}
    for language, name in INTERPRETERS.items():
        commands[name] = [str(tap.BUILD / "t/run"), f"--{language}"]
    for name, command in commands.items():
        (tools / name).write_text(
            f'#!/bin/sh\nPATH={shlex.quote(os.environ["PATH"])} exec {shlex.join(command)} "$@"\n'
        )
        (tools / name).chmod(0o755)
    for name in ("gate", "gate-rt"):
        libraries = shlex.join(f"-l{name}" if word == "-lgate" else word for word in tap.LIBS)
        (tools / f"{name}.pc").write_text(
            f"Name: {name}\nDescription:\nVersion: {os.environ['GATE_VERSION']}\n"
            f"Cflags: {shlex.join(tap.CFLAGS)}\nLibs: {libraries}\n"
        )
    return {**os.environ, "PATH": f"{tools}:{os.environ['PATH']}", "PKG_CONFIG_PATH": str(tools)}


class Page:
    """Checks the blocks of one page in order."""

    def __init__(self, path, environment):
        self.blocks = list(read_blocks(path))
        self.environment = environment
        self.directory = tap.directory() / path.name
        self.directory.mkdir()
        (self.directory / "examples").symlink_to(tap.SOURCE / "examples")
        self.script = ""
        self.script_output = ""
        self.output = ""
        self.skip_reason = None

    def shell(self, command, **options):
        return tap.run("sh", "-c", command, cwd=self.directory, env=self.environment, **options)

    def run_listing(self, block, name, text, command):
        (self.directory / name).write_text(text)
        result = self.shell(command)
        self.output, self.skip_reason = result.stdout, None
        tap.ok(result.returncode == 0, block.place, tap.describe(result))

    def check_c(self, block):
        text = STATEMENTS % block.text if "statements" in block.words else block.text
        command = "cc -Wall -Wextra -Werror listing.c -o listing $(pkg-config --libs gate) -lm"
        self.run_listing(block, "listing.c", text, command + " && ./listing")

    def check_gate(self, block):
        self.run_listing(block, "listing.gate", block.text, "gatec listing.gate -o listing.o")

    def check_script(self, block):
        continued = "continued" in block.words
        earlier_output = self.script_output if continued else ""
        self.script = (self.script if continued else "") + block.text
        if block.language not in os.environ["GATE_BINDINGS"].split():
            self.skip_reason = f"the {block.language} binding is not built"
            tap.skip(self.skip_reason, block.place)
            return
        self.run_listing(block, "script", self.script, f"{INTERPRETERS[block.language]} script")
        self.script_output = self.output
        self.output = self.output.removeprefix(earlier_output)

    def check_output(self, block):
        if self.skip_reason:
            tap.skip(self.skip_reason, block.place)
        else:
            tap.ok(prints(self.output, block.text), block.place, self.output)

    def check_console(self, block):
        if not block.text.startswith("$ "):
            tap.ok(False, block.place, "a transcript starts with a command")
        for command, expected in COMMAND.findall(block.text):
            result = self.shell("exec 2>&1\n" + command, input="")
            passed = prints(result.stdout, expected) and (result.returncode == 0 or expected)
            tap.ok(passed, f"{block.place}: {command}", tap.describe(result))

    def check_sh(self, block):
        faults = [self.shell("sh -n", input=block.text).stderr]
        text = re.sub(r"#.*", "", block.text)
        scripts = re.findall(r"(?<![\w./])\./([\w/.-]+)", text)
        faults += [f"no {name}" for name in scripts if not (tap.SOURCE / name).exists()]
        makefile = (tap.BUILD / "Makefile").read_text()
        for target in re.findall(r"\bmake (?:-C \S+ |-\S+ )*([a-z][\w-]*)", text):
            if not re.search(rf"(?m)^([\w-]+ )*{target}( [\w-]+)*:", makefile):
                faults.append(f"no make target {target}")
        tap.ok(not any(faults), block.place, "\n".join(faults))

    def check_excerpt(self, block):
        path = tap.SOURCE / block.words["from"]
        whole = squeezed(path.read_text()) if path.is_file() else ""
        found = re.search("(?m)^" + pattern(block.text), whole)
        tap.ok(whole and found, block.place, f"these lines are not in {path}")

    def check_file(self, block):
        name = block.words["file"]
        (self.directory / name).write_text(block.text)
        later = self.blocks[self.blocks.index(block):]
        used = any(name in other.text for other in later if other.language == "console")
        tap.ok(used, block.place, "no later transcript uses it")

    def check(self, block):
        checks = {"c": self.check_c, "gate": self.check_gate, "output": self.check_output,
                  "console": self.check_console, "sh": self.check_sh, "text": lambda _: None,
                  **dict.fromkeys(INTERPRETERS, self.check_script)}
        if block.words.keys() - {"from", "file", "statements", "continued"}:
            tap.ok(False, block.place, "an unknown word: see the top of t/project/docs.py")
        elif "from" in block.words or "file" in block.words:
            if "from" in block.words:
                self.check_excerpt(block)
            if "file" in block.words:
                self.check_file(block)
        elif block.language in checks:
            checks[block.language](block)
        else:
            tap.ok(False, block.place, "an unclassified block: see the top of t/project/docs.py")


def main():
    pages = [Path(name) for name in sys.argv[1:]]
    environment = make_environment()
    for path in pages or [tap.SOURCE / "README.md", *sorted(tap.SOURCE.glob("docs/*.md"))]:
        page = Page(path, environment)
        for block in page.blocks:
            page.check(block)
    tap.done()


main()
