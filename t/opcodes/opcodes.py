"""Walks the opcode table: every row has kernels, and each of them means the same everywhere.

    t/run ../t/opcodes/opcodes.py [--all] [--runner REGEX] [OPCODE...]
"""

import argparse
import re
import zlib

import tap
from kernels import aggregates, arithmetic, control, lanes, memory, runners, runtime
from kernels.kernel import OPCODES

SAMPLE = 24  # LLVM gets one in so many of the light kernels

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--all", action="store_true", help="put every kernel through LLVM")
parser.add_argument("--runner", default="", help="use only the runners whose names match")
parser.add_argument("opcodes", nargs="*", metavar="OPCODE")
arguments = parser.parse_args()
chosen = set(arguments.opcodes or OPCODES)

kernels = [kernel for source in (arithmetic.kernels(chosen), aggregates.kernels(), memory.kernels(),
                                 lanes.kernels(), control.kernels(), runtime.kernels())
           for kernel in source if chosen.intersection(kernel.opcodes.split())]
tested = {opcode for kernel in kernels if kernel.rows for opcode in kernel.opcodes.split()}
tap.equal(sorted(chosen - tested), [], "every opcode has a kernel")
tap.note(f"{len(kernels)} kernels with {sum(len(kernel.rows) for kernel in kernels)} rows")


def reaches_llvm(kernel):
    return arguments.all or not kernel.is_light or zlib.crc32(kernel.title.encode()) % SAMPLE == 0


for runner in runners.runners(reaches_llvm):
    if re.search(arguments.runner, runner.name):
        runners.report(runner, kernels)
tap.done()
