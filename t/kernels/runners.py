"""Every way to check kernels. A runner takes a batch, and gives each kernel's faults."""

import collections
import dataclasses
import functools
import os
import re
import subprocess
import typing
from pathlib import Path

import tap

TOOL = tap.BUILD / "t/kernels/tool"
OBJDUMP = Path(os.environ["GATE_OPT"]).with_name("llvm-objdump")
HOST = next(target for target in tap.TARGETS if target.native)
BATCH = 500
SECONDS = 300  # for a batch, in case that wrong code never ends


class Failure(Exception):
    """A program failed on a whole batch."""


def execute(*command, stdin=b"", seconds=SECONDS):
    try:
        result = subprocess.run(tap.command_line(*command), input=stdin, capture_output=True,
                                timeout=seconds)
    except subprocess.TimeoutExpired as timeout:
        raise Failure(timeout) from None
    if result.returncode:
        raise Failure(f"status {result.returncode}: {result.stderr.decode(errors='replace')}")
    return result


def module_text(batch):
    shared = dict.fromkeys(kernel.shared for kernel in batch)
    return "\n".join([*shared, *(kernel.text(f"k{i}") for i, kernel in enumerate(batch))])


def tool(action, level, target, text, *libraries, stdin=b""):
    assert TOOL.exists(), "run `make t/kernels/tool` first"
    path = tap.directory() / "kernels.gate"
    path.write_text(text)
    return execute(TOOL, action, level, target.triple, path, *libraries, stdin=stdin)


@functools.cache
def c_object(target, source):
    path = tap.directory() / f"{target.name}{hash(source)}.o"
    execute(*target.cc, "-O1", "-fPIC", "-Wno-psabi", "-c", f"-I{tap.SOURCE}/t/kernels", "-o", path,
            "-xc", "-", stdin=source.encode(), seconds=None)
    return path


@functools.cache
def c_library(source):
    path = c_object(HOST, source).with_suffix(".so")
    execute(*HOST.cc, "-shared", "-o", path, c_object(HOST, source))
    return path


def c_sources(batch):
    return dict.fromkeys(kernel.c for kernel in batch if kernel.c)


def by_kernel(pattern, output):
    """Joins what the pattern's second group matches, by the kernel's number in the first."""
    found = collections.defaultdict(str)
    for number, part in re.findall(pattern, output.decode(), re.MULTILINE):
        found[int(number)] += part + "\n"
    return found


def rows(batch):
    return b"".join(kernel.input for kernel in batch)


def compare(batch, output, is_folded=False):
    if len(output) != sum(len(kernel.output) for kernel in batch):
        raise Failure(f"{len(output)} bytes of output are not as many as the rows have")
    faults, at = [], 0
    for kernel in batch:
        faults.append(kernel.faults(output[at:at + len(kernel.output)], is_folded))
        at += len(kernel.output)
    return faults


def round_trip(target, batch):
    """Also sees that each kernel has the gates that it claims to test."""
    text = module_text(batch)
    printed = tool("text", 0, target, text).stdout
    if tool("text", 0, target, printed.decode()).stdout != printed:
        raise Failure(f"this changes when it is parsed and printed again:\n{printed.decode()}")
    gates = by_kernel(r"^k(\d+)\S* (.*)", tool("opcodes", 0, target, text).stdout)
    return [[f"{kernel.title}: has no `{opcode}`" for opcode in kernel.opcodes.split()
             if opcode not in gates[i].split()] for i, kernel in enumerate(batch)]


def lowering(target, batch):
    code = by_kernel(r"^define [^@\n]*@k(\d+)\b((?s:.*?))^\}",
                     tool("ir", 0, target, module_text(batch)).stdout)
    return [[] if re.search(kernel.llvm, code[i]) else
            [f"{kernel.title}: no match for {kernel.llvm} in\n{code[i]}"]
            for i, kernel in enumerate(batch)]


def folder(target, batch):
    result = tool("fold", 0, target, module_text(batch), stdin=rows(batch))
    return compare(batch, result.stdout, is_folded=True)


def engine(name, level, target, batch):
    """No engine may leave work to another."""
    result = tool(name, level, target, module_text(batch), *map(c_library, c_sources(batch)),
                  stdin=rows(batch))
    faults = compare(batch, result.stdout)
    for i, reason in by_kernel(r"^k(\d+)\S* (.*)", result.stderr).items():
        faults[i].append(f"{batch[i].title}: left to another engine: {reason}")
    return faults


def legalized(name, rules_of, target, batch):
    """The interpreter, which shares no expansion with the legaliser, runs what that makes."""
    result = tool(f"legal-{name}", 0, rules_of, module_text(batch),
                  *map(c_library, c_sources(batch)), stdin=rows(batch))
    return compare(batch, result.stdout)


def check_encodings(path, cpu):
    """A disassembler that knows only the CPU's features reads every instruction."""
    listing = execute(OBJDUMP, "--disassemble", f"--mcpu={cpu}", path).stdout
    if unknown := re.findall(rb".*<unknown>.*", listing):
        raise Failure(f"no instruction of {cpu}: {unknown[:5]}")


def compiled(action, level, target, batch):
    """The object is linked with nothing but libc, libm, libgcc and libatomic."""
    names = ", ".join(f"@k{i}" for i in range(len(batch)))
    text = f"""{module_text(batch)}
        export global @kernels [{len(batch)} x ptr] = [{names}] constant
        import func @on_trap(i32)
        trap_handler @on_trap\n"""
    path, program = tap.directory() / "kernels.o", tap.directory() / "kernels"
    path.write_bytes(tool(action, level, target, text).stdout)
    if action.startswith("fast-object-"):
        check_encodings(path, action.removeprefix("fast-object-"))
    sources = ['#include "linked.c"\n#include "rows.c"', *c_sources(batch)]
    execute(*target.cc, *(c_object(target, c) for c in sources), path, "-lm", "-latomic", "-o",
            program)
    return compare(batch, execute(*target.runner, program, stdin=rows(batch)).stdout)


@dataclasses.dataclass
class Runner:
    name: str
    check: typing.Callable
    target: tap.Target
    takes: typing.Callable
    skip_reason: str | None = None
    patience: int = 40  # how often it will halve a batch that fails

    def wants(self, kernel):
        bits = 32 if self.target.name == "armv7" else 64
        return kernel.pointer_bits in (None, bits) and self.takes(kernel)

    def faults(self, batch):
        """A failure of the whole is narrowed down to the kernels that cause it."""
        try:
            return self.check(self.target, batch)
        except Failure as failure:
            if len(batch) == 1 or not self.patience:
                return [[f"{kernel.title} (in a batch of {len(batch)}): {failure}"]
                        for kernel in batch]
        self.patience -= 1
        return self.faults(batch[:len(batch) // 2]) + self.faults(batch[len(batch) // 2:])


def runners(reaches_llvm):
    """`reaches_llvm` picks the kernels for the runners that are slow."""
    def runs(kernel):
        return bool(kernel.rows)

    def runs_slowly(kernel):
        return runs(kernel) and reaches_llvm(kernel)

    yield Runner("text", round_trip, HOST, lambda kernel: True)
    yield Runner("LLVM instruction", lowering, HOST,
                 lambda kernel: kernel.llvm and reaches_llvm(kernel))
    for target in tap.TARGETS:
        yield Runner(f"folded for {target.name}", folder, target,
                     lambda kernel, target=target: kernel.folds and runs(kernel)
                     and (target.native or kernel.pointer_bits))
    for name, target in [*(("fast", target) for target in tap.TARGETS if target.fast_cpus),
                         *(("llvm", target) for target in tap.TARGETS)]:
        yield Runner(f"legalised for {name} on {target.name}",
                     functools.partial(legalized, name, target), HOST,
                     lambda kernel: runs(kernel) and kernel.is_interpreted)
    for level in (0, 2):
        yield Runner(f"interp -O{level}", functools.partial(engine, "interp", level), HOST,
                     lambda kernel: runs(kernel) and kernel.is_interpreted)
        yield Runner(f"fast -O{level}", functools.partial(engine, "fast", level), HOST, runs)
        for target in tap.TARGETS:
            yield Runner(f"{target.name} -O{level}", functools.partial(compiled, "object", level),
                         target, runs_slowly, target.skip_reason)
            # The levels take turns with the CPUs.
            for cpu in target.fast_cpus[-1:] if level else target.fast_cpus[:1]:
                yield Runner(f"fast object for {target.name} -O{level}",
                             functools.partial(compiled, f"fast-object-{cpu}", level), target,
                             runs, target.skip_reason)
    # Unlike an object, this is for the machine's own CPU.
    yield Runner("llvm -O2", functools.partial(engine, "llvm", 2), HOST, runs_slowly)


def report(runner, kernels, topics=lambda kernel: kernel.opcodes.split()):
    """One result for each topic that the runner has kernels of."""
    kernels = list(filter(runner.wants, kernels))
    if runner.skip_reason:
        tap.skip(runner.skip_reason, runner.name)
        return
    faults = collections.defaultdict(list)
    for start in range(0, len(kernels), BATCH):
        batch = kernels[start:start + BATCH]
        for kernel, found in zip(batch, runner.faults(batch), strict=True):
            for topic in topics(kernel):
                faults[topic] += found[:3]
    for topic, found in faults.items():
        tap.ok(not found, f"{topic}: {runner.name}", "\n".join(found[:30]))
