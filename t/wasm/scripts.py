"""Runs scripts in the .wast format of WebAssembly's specification on examples/wasm."""

import dataclasses
import functools
import json
import os
import tarfile
from pathlib import Path

import tap

HERE = Path(__file__).parent
ARCHIVE = Path(os.environ.get("GATE_WASM", tap.SOURCE / "../shared/wasm")) / "spec.tar.xz"
BITS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "f32": 32, "f64": 64, "funcref": 64,
        "externref": 64}
QUIET_NAN = {32: 0x7fc << 20, 64: 0x7ff8 << 48}
FIRST_WORD = {"assert_malformed": "refused", "assert_invalid": "refused",
              "assert_unlinkable": "unlinkable", "assert_uninstantiable": "trap",
              "assert_trap": "trap", "assert_exhaustion": "trap"}
# The specification leaves messages open. These are the ones that differ from its tests'.
OTHER_TEXT = {
    ("bulk.wast", 221): "uninitialized element",  # without the element's index
    ("global.wast", 292): "unknown local",  # as true of `local.get` in a constant
    ("select.wast", 324): "type mismatch",  # wast2json drops the empty `(result)`
}


@dataclasses.dataclass(frozen=True)
class Configuration:
    engine: str
    level: int
    bounds: str

    def __str__(self):
        return f"{self.engine}-O{self.level}-{self.bounds}"


CONFIGURATIONS = [Configuration(engine, level, bounds) for engine in ("fast", "llvm", "interp")
                  for level in (0, 2) for bounds in ("guard-pages", "checks")]


def assemble(source):
    """The binary form of a .wat file."""
    binary = tap.directory() / f"{source.stem}.wasm"
    tap.run("wat2wasm", "--enable-tail-call", "--debug-names", source, "-o", binary, check=True)
    return binary


def lanes_of(value):
    """The width of a value's lanes, and the lanes, as numbers or names of NaNs."""
    if value["type"] == "v128":
        return BITS[value["lane_type"]], value["value"]
    if value["type"].endswith("ref"):
        return 64, [0 if value["value"] == "null" else int(value["value"]) + 1]
    return BITS[value["type"]], [value["value"]]


def spell_value(value):
    bits, lanes = lanes_of(value)
    number = sum(int(lane) << bits * index for index, lane in enumerate(lanes))
    return "." + number.to_bytes(16, "little").hex()


def spell_name(name):
    return "." + name.encode().hex()


def is_lane(got, expected, bits):
    if expected == "nan:canonical":
        return got & ~(1 << bits - 1) == QUIET_NAN[bits]
    if expected == "nan:arithmetic":
        return got & QUIET_NAN[bits] == QUIET_NAN[bits]
    return got == int(expected)


def is_value(word, expected):
    number = int.from_bytes(bytes.fromhex(word[1:]), "little")
    bits, lanes = lanes_of(expected)
    return all(is_lane(number >> bits * index & (1 << bits) - 1, lane, bits)
               for index, lane in enumerate(lanes))


def is_right(script, command, answer):
    first, *words = answer.split(" ")
    if command["type"] == "assert_return":
        return (first == "ok" and len(words) == len(command["expected"]) and
                all(map(is_value, words, command["expected"])))
    if command["type"] not in FIRST_WORD:
        return first == "ok"
    # Which fault of a malformed module is found first is up to the decoder.
    if command["type"] == "assert_malformed":
        return first == "refused"
    text = OTHER_TEXT.get((script, command["line"]), command["text"])
    return first == FIRST_WORD[command["type"]] and text in answer


class Script:
    """A script's commands, but for those that test the text format, and a line for each."""

    def __init__(self, source):
        self.name = source.name
        self.directory = tap.directory() / source.stem
        self.directory.mkdir()
        listing = self.directory / "script.json"
        tap.run("wast2json", "--enable-tail-call", source, "-o", listing, check=True)
        self.commands = [command for command in json.loads(listing.read_text())["commands"]
                         if command.get("module_type") != "text"]
        self.commands[:0] = [{"type": "module", "filename": str(host_module())},
                             {"type": "register", "as": "spectest"}]
        self.instances = {}
        self.module_count = 0
        self.input = "".join(f"{self.line_for(command)}\n" for command in self.commands)

    def line_for(self, command):
        if command["type"] == "module":
            self.instances[None] = self.instances[command.get("name")] = self.module_count
        if "filename" in command:
            self.module_count += 1
            return f"module {command['filename']}"
        if command["type"] == "register":
            return f"register {self.instances[command.get('name')]} {spell_name(command['as'])}"
        action = command["action"]
        return " ".join([action["type"], str(self.instances[action.get("module")]),
                         spell_name(action["field"]), *map(spell_value, action.get("args", []))])

    @property
    def assertion_count(self):
        return sum(command["type"].startswith("assert_") for command in self.commands)

    def failures(self, configuration):
        result = tap.run(tap.BUILD / "t/wasm/driver", *dataclasses.astuple(configuration),
                         input=self.input, cwd=self.directory)
        answers = result.stdout.splitlines()
        found = [f"{self.name}:{command.get('line')}: got {answer} for {command}"
                 for command, answer in zip(self.commands, answers)
                 if not is_right(self.name, command, answer)]
        if result.returncode or len(answers) != len(self.commands):
            found.append(f"{self.name}: status {result.returncode} before "
                         f"{self.commands[len(answers):][:1]}\n{result.stderr}")
        return found


@functools.cache
def host_module():
    return assemble(HERE / "spectest.wat")


def own_scripts():
    return [Script(source) for source in sorted(HERE.glob("cases/*.wast"))]


def specification():
    """The sources of the specification's scripts; none if they are absent."""
    if ARCHIVE.exists():
        with tarfile.open(ARCHIVE) as archive:
            archive.extractall(tap.directory())
    return sorted(tap.directory().glob("spec/*.wast"))


def check(scripts, configuration):
    """One result for all the scripts, with the first failures of each."""
    failures = [failure for script in scripts for failure in script.failures(configuration)[:3]]
    count = sum(script.assertion_count for script in scripts)
    tap.ok(count and not failures, f"{configuration}: {count} assertions of {len(scripts)} scripts",
           "\n".join(failures))
