"""Makes a module that runs programs: their circuits, their inputs, and driver.gate."""

import functools
import random
import struct
from pathlib import Path

import oracle
from generator import POOL_ITEMS
from program import ARRAYS, FLOATS, INTEGERS, MOST_ITEMS, MOST_RESULTS, MOST_SHIFT, size, width

DRIVER = Path(__file__).with_name("driver.gate").read_text()
KINDS = INTEGERS + FLOATS  # in the order of their pools
POOL_BYTES = 8 * POOL_ITEMS
SAMPLES = 64


def integer_samples(kind):
    top, source = 1 << width(kind) - 1, random.Random(kind)
    samples = [0, 1, -1, 2, *range(3, 23), *range(-9, -1), top, top - 1, top + 1, top >> 1,
               127, 128, 255, 256, -128, 100, 32767, 65535]
    samples += [source.getrandbits(64) for _ in range(SAMPLES - len(samples))]
    return [sample % (2 * top) for sample in samples]


def float_samples(kind):
    layout = oracle.LAYOUTS[kind]

    def bits(*numbers):
        code = "<f" if kind == "f32" else "<d"
        return [int.from_bytes(struct.pack(code, number), "little") for number in numbers]

    tame = bits(0, 1, 0.5, 2, 1.5, 2.5, 3, 0.1, 0.75, 7, 100, 127.5, 128, 255, 256, 1e-3)
    wild = [0, 0, layout.infinity, layout.infinity, 1, layout.infinity - 1, *bits(2**31, 2**63)]
    magnitudes = tame + wild + layout.nans()
    return [magnitude | sign for magnitude in magnitudes for sign in (0, layout.sign)]


@functools.cache
def samples(kind):
    values = float_samples(kind) if kind in FLOATS else integer_samples(kind)
    assert len(values) == SAMPLES
    return f"global @samples.{kind} [{SAMPLES} x i64] = [{', '.join(map(hex, values))}] constant\n"


def record(number, program, call):
    """A call as @perform reads it."""
    fields = [number, call.n, call.m, call.scalars]
    for (kind, items), start, (target, shift) in zip(program.arrays, call.contents, call.pointers):
        fields += [KINDS.index(kind) * POOL_BYTES + start * size(kind), items * size(kind),
                   target, shift * size(kind)]
    return str(fields + [0] * (4 + 4 * ARRAYS - len(fields)))


def data(programs, attributes):
    records = [record(number, program, call)
               for number, program in enumerate(programs) for call in program.calls]
    arrays = [f"@array{number}" for number in range(ARRAYS)]
    circuits = ", ".join(program.name for program in programs)
    return "".join([
        *(f"export global {name} [{MOST_ITEMS + MOST_SHIFT} x i64]{attributes}\n"
          for name in arrays),
        f"export global @results [{MOST_RESULTS} x i64]{attributes}\n",
        f"global @arrays [{ARRAYS} x ptr] = [{', '.join(arrays)}] constant\n",
        f"global @circuits [{len(programs)} x ptr] = [{circuits}] constant\n",
        f"global @calls [{len(records)} x [20 x i32]] = [{', '.join(records)}] constant\n",
        f"global @pools [{len(KINDS) * POOL_ITEMS} x i64]\n",
        *map(samples, KINDS)])


def assemble(programs, main, c_rules, spell=str):
    attributes = " c_rules" if c_rules else ""
    fills = "".join(f"    call @fill_pool(@pools + {number * POOL_BYTES}, @samples.{kind}, "
                    f"{size(kind)})\n" for number, kind in enumerate(KINDS))
    return "\n".join([*(program.text(attributes, spell) for program in programs),
                      f"export func @main() -> i32 {{\n{fills}{main}    return 0\n}}\n",
                      data(programs, attributes), DRIVER])


def module(programs, c_rules=False, spell=str):
    """A module that writes out all that each call of each program leaves in memory."""
    count = sum(len(program.calls) for program in programs)
    return assemble(programs, f"    call @perform_all({count})\n", c_rules, spell)


def reference_module(programs):
    return module(programs, spell=oracle.marking) + oracle.MARKERS


def printing_module(program, difference, c_rules):
    """A module that makes the program's first call and prints the item that was wrong."""
    bits = f"i{width(difference.kind)}"
    widen = "or i64 %item, 0" if bits == "i64" else f"zext {bits} %item to i64"
    main = (f"    call @perform(@calls)\n    %item = load {bits} {difference.place}\n"
            f"    %wide = {widen}\n    call @printf(@format, %wide)\n")
    return assemble([program], main, c_rules) + '\nglobal @format [8 x i8] = "0x%llx\\n\\00"\n'
