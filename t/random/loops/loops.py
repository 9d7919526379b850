"""Random loops and selects do on each engine, CPU and level what they do in the interpreter.

Programs go in batches, one module to each, and a batch's number decides its configurations. Without
arguments, this is the slice for `make check`.
"""

import argparse
import collections
import concurrent.futures
import dataclasses
import functools
import multiprocessing
import os
import re
import shlex
from pathlib import Path

import configurations
import driver
import oracle
import tap
from configurations import REFERENCE, Failed
from generator import generate
from program import reduce

BATCH = 40
MEASURE_EVERY = 7  # batches; measuring costs another run of LLVM's passes
LEAST_VECTORISED = 1 / 3


def outputs(gatec, configuration, text, programs):
    """Runs a module, and cuts what it writes into each program's part."""
    output, parts, end = configuration.run(gatec, text), [], 0
    for program in programs:
        start, end = end, end + oracle.output_size(program)
        parts.append(output[start:end])
    if end != len(output):
        raise Failed(f"the module wrote {len(output)} bytes, not {end}")
    return parts


def references(gatec, programs):
    return outputs(gatec, REFERENCE, driver.reference_module(programs), programs)


def faults(gatec, configuration, programs, right):
    """Each program that goes wrong, with a Difference or a Failed. Halving finds who crashed."""
    try:
        got = outputs(gatec, configuration, driver.module(programs, configuration.c_rules),
                      programs)
    except Failed as failure:
        half = len(programs) // 2
        found = half and faults(gatec, configuration, programs[:half], right[:half]) + \
            faults(gatec, configuration, programs[half:], right[half:])
        return found or [(programs[0], failure)]
    return [(program, difference) for program, *both in zip(programs, right, got)
            if (difference := oracle.first_difference(program, *both, configuration.c_rules))]


def symptom(fault):
    """A fault less its numbers. Reduction keeps this, lest it drift to a commoner fault."""
    return re.sub(r"0x\w+", "", fault.complaint) if isinstance(fault, oracle.Difference) else None


def reduced(gatec, configuration, program, fault):
    def fault_of(candidate):
        found = faults(gatec, configuration, [candidate], references(gatec, [candidate]))
        return next((new for _, new in found if symptom(new) == symptom(fault)), None)

    program = reduce(program, fault_of)
    return program, fault_of(program) or fault


def save(options, configuration, program, fault):
    """Leaves a failing program as a file that runs alone, and gives the line that reports it."""
    if isinstance(fault, oracle.Difference):
        program = dataclasses.replace(program, calls=(program.calls[fault.call],))
    if options.reduce:
        program, fault = reduced(options.gatec, configuration, program, fault)
    if isinstance(fault, oracle.Difference):
        text = driver.printing_module(program, fault, configuration.c_rules)
    else:
        text = driver.module([program], configuration.c_rules)
    path = options.failures / f"{program.seed}-{configuration.name}.gate"
    report = f"seed {program.seed}, {configuration.name}: {fault}"
    head = [*report.splitlines(), shlex.join(["gatec", *configuration.arguments, path.name])]
    options.failures.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"; {line}\n" for line in head) + text)
    return f"{report} ({path})"


def measure(gatec, configuration, programs):
    names = configuration.vectorised(gatec, driver.module(programs, configuration.c_rules))
    return [(configuration.machine, program.has_loop, program.name in names)
            for program in programs]


def try_batch(options, seeds):
    """Gives the reports for each configuration, and whether each measured loop was vectorised."""
    batch, programs = seeds[0] // BATCH, [generate(seed) for seed in seeds]
    chosen = [configurations.ALL[name] for name in options.configuration] or \
        [each for each in configurations.rotation(batch) if options.c_rules or not each.c_rules]
    try:
        right = references(options.gatec, programs)
    except Failed as failure:
        return {"the reference": [str(failure)]}, []
    reports, measured = {}, []
    for configuration in chosen:
        found = faults(options.gatec, configuration, programs, right)
        reports[configuration.name] = [save(options, configuration, *each) for each in found]
        if configuration.uses_llvm and batch % MEASURE_EVERY == 0:
            try:
                measured += measure(options.gatec, configuration, programs)
            except Failed as failure:
                reports[f"{configuration.name} with --emit llvm"] = [str(failure)]
    return reports, measured


def report_vectorised(measured):
    loops = collections.defaultdict(list)
    for machine, has_loop, vectorised in measured:
        if has_loop:
            loops[machine].append(vectorised)
    for machine, each in sorted(loops.items()):
        tap.note(f"{machine}: LLVM vectorised {sum(each)} of {len(each)} programs with loops")
    if len(measured) >= 4 * BATCH:
        share = sum(vectorised for *_, vectorised in measured) / len(measured)
        tap.ok(share >= LEAST_VECTORISED,
               f"LLVM vectorised {share:.0%} of a sample of {len(measured)} compiled programs")


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=15 * BATCH, help="how many programs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--configuration", action="append", default=[], metavar="NAME",
                        choices=configurations.ALL,
                        help="use this in place of the rotation, and may be repeated: %(choices)s")
    parser.add_argument("--gatec", default=tap.GATEC, help="that of another build")
    parser.add_argument("--no-c-rules", dest="c_rules", action="store_false",
                        help="leave c_rules out of the rotation")
    parser.add_argument("--reduce", action="store_true", help="shrink each program that fails")
    parser.add_argument("--failures", type=Path, default=tap.BUILD / "loop-failures",
                        help="the folder for programs that fail")
    return parser.parse_args()


def main():
    options = parse_options()
    for target in tap.TARGETS:
        if target.skip_reason:
            tap.skip(target.skip_reason, target.name)
    first, end = options.first, options.first + options.count
    batches = [range(max(start, first), min(start + BATCH, end))
               for start in range(first - first % BATCH, end, BATCH)]
    measured = []
    tap.directory()  # Forked workers inherit it, so that it is made and removed once.
    fork = multiprocessing.get_context("fork")
    with concurrent.futures.ProcessPoolExecutor(options.jobs, fork) as pool:
        outcomes = pool.map(functools.partial(try_batch, options), batches)
        for seeds, (reports, more) in zip(batches, outcomes):
            measured += more
            for name, lines in reports.items():
                tap.ok(not lines, f"seeds {seeds[0]} to {seeds[-1]}, {name}", "\n".join(lines))
    report_vectorised(measured)
    tap.done()


if __name__ == "__main__":
    main()
