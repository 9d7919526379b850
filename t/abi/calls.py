"""The C ABI against gcc, in both directions, on each target and engine.

    t/run ../t/abi/calls.py [--seed N] [--count N] [--runner REGEX]
"""

import argparse
import random
import re

import tap
from kernels import runners, signatures

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--count", type=int, default=80, help="of random signatures")
parser.add_argument("--runner", default="", help="use only the runners whose names match")
arguments = parser.parse_args()

kernels = signatures.kernels([
    *signatures.shapes(),
    *signatures.random_signatures(random.Random(arguments.seed), arguments.count)])
tap.note(f"{len(kernels)} signatures")
for runner in runners.runners(lambda kernel: True):
    if re.search(arguments.runner, runner.name):
        runners.report(runner, kernels, lambda kernel: [kernel.title.partition(":")[0]])
tap.done()
