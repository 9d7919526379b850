"""One huge function, such as a query compiler or a code generator emits, beside other compilers."""

import random
import tempfile
from pathlib import Path

import bench
import compilers
from compilers import BASELINE, FAST, FROM_SOURCE, LLVM

STATEMENTS = 1500
VARIABLES = [f"v{i}" for i in range(12)]
FORMS = [
    "{a} += ({b} ^ {n}u) * {c};",
    "{a} ^= {b} >> {shift} | {c} << {shift};",
    "{a} -= table[{b} & 255] + {n}u;",
    "table[{a} & 255] += {b} - {c};",
    "if (({a} & 255) < 250) {b} += {c} + {n}u; else {c} ^= table[{b} & 255];",
    "for (unsigned i = {a} >> 31; i < limit; i++) {b} = {b} * 33 + table[({c} + i) & 255];",
]
WEIGHTS = [4, 4, 4, 3, 4, 1]
PROGRAM = """\
#include <stdio.h>
unsigned table[256];
volatile unsigned rounds = 10000, limit = 3;
__attribute__((noinline)) unsigned huge(unsigned seed, unsigned limit)
{{
    unsigned {variables};
    {statements}
    return {result};
}}
int main(void)
{{
    unsigned sum = 1;
    for (unsigned i = 0; i < rounds; i++)
        sum = huge(sum, limit);
    return printf("%u\\n", sum) < 0;
}}
"""


def statement(chance: random.Random) -> str:
    a, b, c = chance.sample(VARIABLES, 3)
    return chance.choices(FORMS, WEIGHTS)[0].format(a=a, b=b, c=c, n=chance.getrandbits(32),
                                                    shift=chance.randrange(1, 32))


def generate() -> str:
    chance = random.Random(1)
    return PROGRAM.format(
        variables=", ".join(f"{name} = seed + {i}" for i, name in enumerate(VARIABLES)),
        statements="\n    ".join(statement(chance) for _ in range(STATEMENTS)),
        result=" ^ ".join(VARIABLES))


def main() -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
        print(generate(), file=source, flush=True)
        results = compilers.race(compilers.Program("huge", Path(source.name)),
                                 [BASELINE, *LLVM, *FAST, *FROM_SOURCE])
    bench.begin("One huge function",
                f"{STATEMENTS:,} generated statements (arithmetic, table accesses, branches and\n"
                "small loops) in one function, measured as the real programs are.")
    base = results[BASELINE]
    rows = [[name, bench.amount(times.compile, "s"),
             bench.amount(times.compile / base.compile, "x"),
             bench.amount(times.run, "s"), bench.amount(times.run / base.run, "x")]
            for name, times in results.items()]
    print(*bench.table(["Compiler", "Compile", "Ratio", "Run", "Ratio"], rows), sep="\n")


if __name__ == "__main__":
    main()
