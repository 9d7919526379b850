"""Adds what is new in the public headers to the frozen lists, and writes the version scripts.

Usage: abi.py SOURCE-DIRECTORY VERSION

A list only grows. A symbol keeps the version node of the release that added it, and an enumerator
keeps its value; if the headers have dropped or changed one, nothing is written.
"""

import dataclasses
import sys
from collections.abc import Callable
from pathlib import Path

import headers


@dataclasses.dataclass(frozen=True)
class Library:
    name: str
    node_prefix: str
    script: str
    read_headers: Callable[[Path], list[headers.Header]]
    undeclared: tuple[str, ...] = ()

    @property
    def symbols(self) -> str:
        return f"t/abi/{self.name}.symbols"

    def exports(self, api: list[headers.Header]) -> list[str]:
        return sorted([*(function.name for function in headers.functions(api)), *self.undeclared])


# gdb looks for these by name.
FOR_DEBUGGERS = ("__jit_debug_descriptor", "__jit_debug_register_code")
LIBRARIES = [
    Library("libgate", "GATE", "libgate/libgate.map", headers.library_headers, FOR_DEBUGGERS),
    Library("libgate-rt", "GATE_RT", "libgate/rt/libgate-rt.map", headers.runtime_headers),
]
ENUMERATORS = "t/abi/enumerators"


def read_list(path: Path) -> dict[str, str]:
    lines = path.read_text().splitlines() if path.exists() else []
    return {name: value for name, value in map(str.split, lines)}


def list_text(entries: dict[str, str]) -> str:
    return "".join(f"{name} {value}\n" for name, value in sorted(entries.items()))


def release_of(node: str) -> list[int]:
    return [int(number) for number in node.rpartition("_")[2].split(".")]


def version_script(symbols: dict[str, str]) -> str:
    text = "/* Written by `make update-api`: do not edit. */\n"
    previous = ""
    for node in sorted(set(symbols.values()), key=release_of):
        names = "".join(f"    {name};\n" for name in sorted(symbols) if symbols[name] == node)
        end = f"}} {previous};\n" if previous else "local:\n    *;\n};\n"
        text += f"{node} {{\nglobal:\n{names}{end}"
        previous = node
    return text


def update(source: Path, version: str) -> None:
    release = ".".join(version.split(".")[:2])
    files = {}
    broken = []
    values: dict[str, str] = {}
    for library in LIBRARIES:
        api = library.read_headers(source)
        values |= {item.name: str(item.value) for item in headers.enumerators(api)}
        declared = library.exports(api)
        symbols = read_list(source / library.symbols)
        broken += [f"{library.symbols}: {name} is gone" for name in symbols if name not in declared]
        for name in declared:
            symbols.setdefault(name, f"{library.node_prefix}_{release}")
        files[library.symbols] = list_text(symbols)
        files[library.script] = version_script(symbols)

    frozen = read_list(source / ENUMERATORS)
    broken += [f"{ENUMERATORS}: {name} is no longer {value}"
               for name, value in frozen.items() if values.get(name) != value]
    files[ENUMERATORS] = list_text(frozen | values)

    if broken:
        sys.exit("\n".join(broken) + "\nThis breaks the ABI. If no release has had these, delete "
                 "their lines from the lists.")
    for name, text in files.items():
        (source / name).write_text(text)


if __name__ == "__main__":
    update(Path(sys.argv[1]), sys.argv[2])
