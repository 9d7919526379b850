"""The ways to compile and run a module, all through gatec, and which of them a batch gets."""

import dataclasses
import re
import subprocess
import tempfile
from pathlib import Path

import tap

LEVELS = (1, 2, 3)
TIMEOUT = 120


class Failed(Exception):
    """A command did not end well."""


def output_of(*command, text=""):
    # A file takes every write whole, as a pipe need not, and wakes no reader for each.
    with tempfile.TemporaryFile(dir=tap.directory()) as output:
        try:
            result = tap.run(*command, input=text, capture_output=False, stdout=output,
                             stderr=subprocess.PIPE, timeout=TIMEOUT)
        except subprocess.TimeoutExpired as error:
            raise Failed(f"{command[0]} ran for over {TIMEOUT} s") from error
        if result.returncode:
            raise Failed(f"{command[0]} ended with status {result.returncode}: {result.stderr}")
        output.seek(0)
        return output.read()


@dataclasses.dataclass(frozen=True)
class Configuration:
    machine: str
    options: tuple
    level: int
    target: tap.Target | None = None  # for an object; without one, the module runs in the JIT
    c_rules: bool = False

    @property
    def name(self):
        return f"{self.machine}-O{self.level}{'-c_rules' if self.c_rules else ''}"

    @property
    def uses_llvm(self):
        return "--engine" not in self.options

    @property
    def arguments(self):
        return [*([] if self.target else ["--run"]), *self.options, f"-O{self.level}"]

    def run(self, gatec, text):
        """What the module's @main writes."""
        command = [gatec, "-", "-j", 1, *self.arguments]
        if not self.target:
            return output_of(*command, text=text)
        with tempfile.TemporaryDirectory(dir=tap.directory()) as folder:
            code, program = Path(folder, "loops.o"), Path(folder, "loops")
            output_of(*command, "-o", code, text=text)
            output_of(*self.target.cc, code, "-lm", "-o", program)
            return output_of(*self.target.runner, program)

    def vectorised(self, gatec, text):
        """The circuits that have vectors after LLVM's passes. No program starts with any."""
        code = output_of(gatec, "-", "--emit", "llvm", *self.options, f"-O{self.level}", text=text)
        functions = re.findall(r"(?ms)^define [^@]*(@\w+)(.*?)^}", code.decode())
        return {name for name, body in functions if re.search(r"<\d+ x ", body)}


REFERENCE = Configuration("interp", ("--engine", "interp"), 0)


def _llvm_machines():
    yield "host", ("--cpu", "native"), None
    for target in tap.TARGETS:
        if not target.skip_reason:
            yield target.name, ("--target", target.triple), target
        if target.native and target.name == "x86_64" \
                and "avx2" in Path("/proc/cpuinfo").read_text().split():
            yield "x86-64-v3", ("--cpu", "x86-64-v3"), None


LLVM = [Configuration(machine, options, level, target)
        for level in LEVELS for machine, options, target in _llvm_machines()]
OWN = [Configuration(engine, ("--engine", engine), level)
       for engine, level in [("fast", 2), ("fast", 0), ("fast", 3), ("interp", 0), ("fast", 2),
                             ("fast", 1), ("interp", 2)]]


def with_c_rules(configuration):
    return dataclasses.replace(configuration, c_rules=True)


ALL = {each.name: each for plain in LLVM + OWN for each in (plain, with_c_rules(plain))}


def rotation(batch):
    """LLVM at each level, LLVM once more with c_rules, and one of libgate's own engines."""
    machines = len(LLVM) // len(LEVELS)
    plain = [LLVM[row * machines + (batch + 2 * row) % machines] for row in range(len(LEVELS))]
    own = OWN[batch % len(OWN)]
    return [*plain, with_c_rules(LLVM[(batch + 1) % len(LLVM)]),
            with_c_rules(own) if batch % 4 == 3 else own]
