"""The Test Anything Protocol for tests in Python, the environment from t/run, and the targets.

Each check prints one result and returns whether it passed; a test ends with `tap.done()`.
"""

import atexit
import dataclasses
import functools
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(os.environ["GATE_SOURCE"])
BUILD = Path(os.environ["GATE_BUILD"])
VECTORS = Path(os.environ["GATE_VECTORS"])
GATEC = os.environ["GATEC"]
CLANG = os.environ["GATE_CLANG"]
LLVM_MAJOR = int(os.environ["GATE_LLVM_MAJOR"])
SANITIZERS = os.environ["GATE_SANITIZERS"]
CC = shlex.split(os.environ["CC"])
CFLAGS = shlex.split(os.environ["GATE_CFLAGS"])
LIBS = shlex.split(os.environ["GATE_LIBS"])
HOST = os.environ["GATE_HOST"]  # the machine that libgate was built for
EMULATOR = shlex.split(os.environ["GATE_EMULATOR"])  # empty, unless that is another than this one

ELF_MACHINE = slice(18, 20)  # where an ELF header has e_machine

_results = []


def note(text):
    for line in str(text).splitlines():
        print("#", line, flush=True)


def _report(passed, name, directive=""):
    _results.append(passed)
    name = name.replace("#", "\\#").replace("\n", " ")
    print(f"{'ok' if passed else 'not ok'} {len(_results)} - {name}{directive}", flush=True)


def ok(passed, name, detail=""):
    """Passes if `passed` is true, and otherwise shows `detail`."""
    _report(bool(passed), name)
    if not passed:
        note(detail)
    return bool(passed)


def equal(got, expected, name):
    return ok(got == expected, name, f"     got: {got!r}\nexpected: {expected!r}")


def contains(text, part, name):
    return ok(part in text, name, f"    got: {text}\nwithout: {part}")


def raises(kind, part, name, function, *arguments):
    """Passes if the call raises that kind of exception with `part` in its text, and returns it."""
    try:
        result = function(*arguments)
    except Exception as error:
        ok(isinstance(error, kind) and part in str(error), name, f"raised {error!r}")
        return error
    ok(False, name, f"returned {result!r}")
    return None


def skip(reason, name):
    _report(True, name, f" # SKIP {reason}")


def skip_all(reason):
    """Ends a test that cannot run at all."""
    print(f"1..0 # SKIP {reason}")
    sys.exit(0)


def done():
    if not _results:
        ok(False, "the test checked something")
    print(f"1..{len(_results)}")
    sys.exit(0 if all(_results) else 1)


def missing(*programs):
    """The reason to skip if one of the programs is not installed, else None."""
    return next((f"{name} is not installed" for name in programs if not shutil.which(name)), None)


def require(*programs):
    """Skips the whole test unless all the programs are installed."""
    if reason := missing(*programs):
        skip_all(reason)


@functools.cache
def directory():
    """The test's temporary directory, which is removed at exit."""
    path = tempfile.mkdtemp(prefix="gate-")
    atexit.register(shutil.rmtree, path)
    return Path(path)


def command_line(*command):
    """The words that start a command. A cross build's own programs need the emulator."""
    words = [str(word) for word in command]
    if EMULATOR and os.path.isfile(words[0]) and "/" in words[0]:
        with open(words[0], "rb") as program, open(BUILD / ".libs/libgate.so", "rb") as library:
            if program.read(20)[ELF_MACHINE] == library.read(20)[ELF_MACHINE]:
                return [*EMULATOR, *words]
    return words


def run(*command, **options):
    """Runs a command to its end, as subprocess.run does, and captures its output as text."""
    options = {"capture_output": True, "text": True, "errors": "replace", **options}
    return subprocess.run(command_line(*command), **options)


def describe(result):
    """What a finished command was, and what came of it."""
    return f"{shlex.join(result.args)}: status {result.returncode}\n{result.stdout}{result.stderr}"


def succeeds(name, *command, **options):
    """Passes if the command exits with 0, and otherwise shows what it printed."""
    result = run(*command, **options)
    return ok(result.returncode == 0, name, describe(result))


@dataclasses.dataclass(frozen=True)
class Target:
    """A target, and how to link and run its programs: natively, or else under qemu-user."""

    name: str
    triple: str
    toolchain: str
    qemu: str
    fast_cpus: tuple = ()  # the least that the fast engine has code for, then one with all it uses
    has_stack_maps: bool = True

    @property
    def native(self):
        return self.name == HOST

    def fast_options(self, level):
        """For an object from the fast engine alone. Level 0 is for the least CPU."""
        cpu = self.fast_cpus[-1 if int(level) else 0]
        return ["--engine", "fast", "--no-fallback", "--cpu", cpu]

    @property
    def cc(self):
        """The command that compiles and links C for the target, as a list."""
        return CC if self.native else [f"{self.toolchain}-gcc"]

    @property
    def runner(self):
        """What goes before a program of the target to run it, as a list."""
        if self.native:
            return EMULATOR
        if self.name == platform.machine():
            return []
        return [self.qemu, "-L", f"/usr/{self.toolchain}"]

    @property
    def skip_reason(self):
        """Why its programs cannot be run here, or None if they can."""
        if self.native:
            return None
        if EMULATOR:
            return "the compiler is emulated: a native build tests the other targets"
        return missing(self.cc[0], self.qemu)


TARGETS = [
    Target("x86_64", "x86_64-linux-gnu", "x86_64-linux-gnu", "qemu-x86_64", ("x86-64-v3",)),
    Target("aarch64", "aarch64-linux-gnu", "aarch64-linux-gnu", "qemu-aarch64",
           ("generic", "neoverse-n1")),
    Target("armv7", "armv7-linux-gnueabihf", "arm-linux-gnueabihf", "qemu-arm",
           has_stack_maps=False),
    Target("riscv64", "riscv64-linux-gnu", "riscv64-linux-gnu", "qemu-riscv64",
           has_stack_maps=False),
]
