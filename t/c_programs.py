"""C programs through clang's front end and libgate: what the importer's tests and campaigns share.

Time limits count processor time, so that a busy machine fails nothing.
"""

import dataclasses
import multiprocessing
import os
import signal
import tempfile
from pathlib import Path

import tap

# A front end's output, with the hints of an optimised build but none of its passes.
UNOPTIMISED = ["-O2", "-Xclang", "-disable-llvm-passes"]
HOST = next(target for target in tap.TARGETS if target.native)
CACHE = tap.BUILD / "t" / "cache" / f"llvm-{tap.LLVM_MAJOR}"
COMPILE_SECONDS = 600


class Failure(Exception):
    """A step that did not succeed. `result` is that of tap.run."""

    def __init__(self, result):
        super().__init__(result)
        self.result = result

    def __str__(self):
        return tap.describe(self.result)[:2000]

    @property
    def is_timeout(self):
        return self.result.returncode == -signal.SIGPROF

    @property
    def is_refusal(self):
        """Whether the importer has named something that circuits cannot represent."""
        return self.result.returncode == 1 and "cannot import" in self.result.stderr


def execute(*command, seconds=COMPILE_SECONDS, **options):
    """What a command prints. Raises Failure unless it succeeds in time."""
    result = tap.run(*command, preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds),
                     **options)
    if result.returncode:
        raise Failure(result)
    return result.stdout


def front_end(source, output, target, *flags):
    """Makes LLVM IR of a C file: text if `output` ends in .ll, or else bitcode."""
    execute(tap.CLANG, f"--target={target.triple}", "-w", "-fPIC", "-emit-llvm", *flags,
            "-S" if output.suffix == ".ll" else "-c", source, "-o", output)
    return output


@dataclasses.dataclass(frozen=True)
class Way:
    """How to run a whole program: on an engine of the JIT, or as an object from clang, from
    gatec, or as `fast-object` from gatec's fast engine."""

    tool: str
    level: int
    target: tap.Target = HOST

    def __str__(self):
        return f"{self.tool} -O{self.level} on {self.target.name}"

    @property
    def skip_reason(self):
        return self.target.skip_reason

    def build(self, code, directory):
        """The command that runs `code`, which is LLVM IR or .gate text."""
        if self.tool == "fast":
            return [tap.BUILD / "t" / "llvm" / "import" / "run_fast", self.level, code]
        if self.tool in ("interp", "llvm"):
            return [tap.GATEC, "--run", "--engine", self.tool, f"-O{self.level}", code, "--"]
        compiler = [tap.CLANG, "-w", "-fPIC", "-c"] if self.tool == "clang" else [tap.GATEC, "-j1"]
        if self.tool == "fast-object":
            compiler += self.target.fast_options(self.level)
        execute(*compiler, f"--target={self.target.triple}", f"-O{self.level}", code,
                "-o", directory / "program.o")
        execute(*self.target.cc, directory / "program.o", "-o", directory / "program", "-lm")
        return [*self.target.runner, directory / "program"]

    def run(self, code, *arguments, seconds=60):
        """What the program prints."""
        with tempfile.TemporaryDirectory(prefix="gate-") as directory:
            command = self.build(code, Path(directory))
            return execute(*command, *arguments, seconds=seconds, cwd=directory)


def check(way, code, expected, name, *arguments):
    """One result: the program prints what is expected."""
    name = f"{name}, {way}"
    if way.skip_reason:
        return tap.skip(way.skip_reason, name)
    try:
        return tap.equal(way.run(code, *arguments), expected, name)
    except Failure as failure:
        return tap.ok(False, name, failure)


def cached(path, compute):
    """The text of a file in the cache, which `compute` gives the first time."""
    if not path.exists():
        unfinished = path.with_name(f"{path.name}.{os.getpid()}")
        unfinished.write_text(compute())
        unfinished.rename(path)
    return path.read_text()


def in_parallel(function, items, jobs):
    """The results of a function for each item, in order, as they come."""
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        yield from pool.imap(function, items)
