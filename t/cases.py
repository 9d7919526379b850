"""Runs the cases under t/cases, or those given as arguments. t/cases/README.md has the format.

Each case gets a driver, in .gate text too, that makes its calls and prints the bits of every scalar
in the results. What those should be is worked out here, apart from the code under test.
"""

import dataclasses
import functools
import math
import re
import struct
import subprocess
import sys
from pathlib import Path

import tap

LEVELS = ("-O0", "-O2")
ENGINES = ("llvm", "interp", "fast")
STRING = r'"(?:[^"\\]|\\.)*"'
SYMBOL = rf"@(?:{STRING}|[\w.]+)"
TOKEN = re.compile(rf"{SYMBOL}|{STRING}|->|[-$%]?[\w.]+(?:(?<=\d[ep])[-+]\d+|:\w+)?|\S")
DIRECTIVE = re.compile(r"; (run|error|refused|skip|fallback): (.*)")
RUN = re.compile(rf"({SYMBOL})\((.*)\)(?: = (.*)| traps (\d+))?")
FLOAT_FORMATS = {"f32": ("<f", 32), "f64": ("<d", 64)}

DRIVER = """
import func @dprintf(i32, ptr, ...) -> i32
import func @fork() -> i32
import func @wait(ptr) -> i32
import func @_exit(i32) noreturn
global @driver.scalar [17 x i8] = "%d %llx %016llx\\n\\00" constant
global @driver.trap [9 x i8] = "trap %d\\n\\00" constant

func @driver.show(i32 %call, i64 %high, i64 %low) noinline {
    call @dprintf(1, @driver.scalar, %call, %high, %low)
    return
}

func @driver.on_trap(i32 %code) {
    call @dprintf(1, @driver.trap, %code)
    call @_exit(0)
    unreachable
}

; A trap never resumes, so a call that is to trap gets a process of its own.
func @driver.apart(ptr %call) noinline {
    %process = call @fork()
    %is_child = eq i32 %process, 0
    branch %is_child, child, parent
child:
    call func() %call()
    call @_exit(0)
    unreachable
parent:
    call @wait(0)
    return
}
"""


@dataclasses.dataclass
class Type:
    text: str
    members: list = None  # None for a scalar


def split_list(tokens):
    """Cuts tokens at the commas that are in no brackets."""
    parts, depth = [[]], 0
    for token in tokens:
        depth += (token in "([{<") - (token in ")]}>")
        if token == "," and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts if tokens else []


def closing(tokens, start):
    """The index of the bracket that closes tokens[start]."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] in "([{<") - (tokens[index] in ")]}>")
        if not depth:
            return index
    raise ValueError(f"unbalanced brackets: {' '.join(tokens)}")


def read_type(tokens, text):
    """The type that the tokens start with, in a module that was printed as `text`."""
    if tokens[0].startswith("$"):
        definition = re.search(rf"^type \{tokens[0]} = (.*)", text, re.MULTILINE)[1]
        return Type(tokens[0], read_type(TOKEN.findall(definition), text).members)
    start = tokens[0] == "packed"
    if tokens[start] not in "[{<":
        return Type(tokens[0])
    end = closing(tokens, start)
    if tokens[start] == "{":
        members = [read_type(part, text) for part in split_list(tokens[start + 1:end])]
    else:
        members = [read_type(tokens[3:end], text)] * int(tokens[1])
    return Type(" ".join(tokens[:end + 1]), members)


def read_signature(symbol, text):
    """The types of a function's named parameters, and of its result or None."""
    name = re.escape(symbol[1:])
    tokens = TOKEN.findall(re.search(rf'func @(?:{name}|"{name}")(\(.*)', text)[1])
    end = closing(tokens, 0)
    params = [read_type(part, text) for part in split_list(tokens[1:end]) if part != ["..."]]
    return params, read_type(tokens[end + 2:], text) if "->" in tokens[end + 1:end + 2] else None


def scalar_bits(literal, kind):
    """The bits of a literal; None for `nan` alone, which stands for every NaN."""
    literal = "0" if literal == "zero" else literal
    if kind not in FLOAT_FORMATS:
        width = int(kind[1:]) if kind[0] == "i" else 64
        value = int(literal, 0)
        if not -(1 << width - 1) <= value < 1 << width:
            raise ValueError(f"{literal} does not fit {kind}")
        return value % (1 << width)
    if literal == "nan":
        return None
    number, _, payload = literal.replace("nan", "inf").partition(":")
    value = float.fromhex(number) if "x" in number else float(number)
    packed = struct.pack(FLOAT_FORMATS[kind][0], value)
    return int.from_bytes(packed, "little") | int(payload or "0", 0)


def expected_scalars(tokens, kind):
    """(type, bits) for each scalar in a literal."""
    if kind.members is None:
        return [(kind.text, scalar_bits("".join(tokens), kind.text))]
    parts = split_list(tokens[1:-1]) if tokens[0] in "[{<" else [tokens] * len(kind.members)
    return [scalar for part, member in zip(parts, kind.members, strict=True)
            for scalar in expected_scalars(part, member)]


def is_nan(bits, kind):
    form, width = FLOAT_FORMATS[kind]
    return math.isnan(struct.unpack(form, bits.to_bytes(width // 8, "little"))[0])


def show_statements(value, kind, number):
    """Statements that print each scalar of a value."""
    if kind.members is not None:
        for index, member in enumerate(kind.members):
            yield f"{value}.{index} = extract {kind.text} {value}, {index}"
            yield from show_statements(f"{value}.{index}", member, number)
        return
    width = int(kind.text[1:]) if kind.text[0] in "if" else 64
    to_bits = {"f": f"bitcast {kind.text} {value} to i{width}", "t": f"tagged_bits {value}",
               "p": f"ptrtoint ptr {value} to i64"}.get(kind.text[0])
    if to_bits:
        value += ".bits"
        yield f"{value} = {to_bits}"
    high, low = "0", value if width == 64 else f"{value}.low"
    if width != 64:
        yield f"{low} = {'zext' if width < 64 else 'trunc'} i{width} {value} to i64"
    if width > 64:
        high = f"{value}.high"
        yield f"{value}.top = lshr i{width} {value}, 64"
        yield f"{high} = trunc i{width} {value}.top to i64"
    yield f"call @driver.show({number}, {high}, {low})"


class Call:
    """One `run` line, with constant operands or with hidden ones."""

    def __init__(self, number, line, text, hides):
        self.number = number
        self.name = f"{line}, {'hidden' if hides else 'constant'} operands"
        callee, arguments, result, self.trap = RUN.fullmatch(line).groups()
        params, result_type = read_signature(callee, text)
        operands = [" ".join(part) for part in split_list(TOKEN.findall(arguments))]
        globals_, body = [], []
        for index, param in enumerate(params if hides else []):
            home = f"@driver.{number}.{index}"
            globals_.append(f"global {home} {param.text} = {operands[index]}")
            operands[index] = f"%operand{index}"
            body.append(f"{operands[index]} = load {param.text} {home} volatile")
        body.append(f"{'%result = ' if result else ''}call {callee}({', '.join(operands)})")
        self.scalars = expected_scalars(TOKEN.findall(result), result_type) if result else []
        body += show_statements("%result", result_type, number) if result else []
        self.text = "\n".join([*globals_, f"func @driver.{number}() noinline {{", *body,
                               "return", "}\n"])
        self.statement = (f"call @driver.apart(@driver.{number})" if self.trap
                          else f"call @driver.{number}()")

    def fault(self, lines):
        """Takes this call's lines from the output, and says what is wrong with them, if any is."""
        if self.trap and (got := next(lines, "nothing")) != f"trap {self.trap}":
            return f"{self.name}: got {got}"
        for index, (kind, bits) in enumerate(self.scalars):
            line = next(lines, "nothing")
            if not line.startswith(f"{self.number} "):
                return f"{self.name}: got {line}"
            got = int("".join(line.split()[1:]), 16)
            if not (is_nan(got, kind) if bits is None else got == bits):
                return f"{self.name}: scalar {index} is {got:#x} ({got})"
        return None


def gatec(*arguments, text):
    try:
        return tap.run(tap.GATEC, "-", *arguments, input=text, timeout=60)
    except subprocess.TimeoutExpired as expired:
        return subprocess.CompletedProcess(expired.cmd, -1, "", "timed out")


def fallback_reasons(text, level):
    """Why the fast engine leaves circuits of a module to LLVM."""
    result = tap.run(tap.BUILD / "t/fast/fallbacks", level.removeprefix("-O"), input=text)
    if result.returncode:
        return {tap.describe(result)}
    return set(re.findall(r"^fallback: (.*)", result.stdout, re.MULTILINE))


@functools.cache
def fast_engine_fault():
    """Why the fast engine compiles nothing on this machine, or None."""
    processor = set(Path("/proc/cpuinfo").read_text().split())
    is_new_enough = {"avx2", "bmi2", "fma"} <= processor or "asimd" in processor
    return None if is_new_enough else "the machine is not x86-64-v3"


class Program:
    """A case as it is printed for a target, with its driver."""

    def __init__(self, case, *options):
        self.name = case.name
        self.is_for_fast_engine = "fast" not in case.skips and not case.find("fallback")
        text = gatec("--emit", "gate", *options, text=case.text).stdout
        self.calls = []
        for line, _ in case.find("run"):
            for hides in (False, True) if RUN.fullmatch(line)[2] else (False,):
                self.calls.append(Call(len(self.calls), line, text, hides))
        imports = re.findall(rf"import func ({SYMBOL})", text)
        driver = [line for line in DRIVER.split("\n")
                  if not any(line.startswith(f"import func {name}(") for name in imports)]
        if "\ntrap_handler " not in text:
            driver.append("trap_handler @driver.on_trap")
        self.text = "\n".join([text, *driver, *(call.text for call in self.calls),
                               "export func @main() {", *(call.statement for call in self.calls),
                               "return", "}\n"])

    def text_with_prefix(self, prefix):
        """The text with its own symbols renamed, so that all the cases link into one program."""
        imports = re.findall(rf"import (?:\w+ )+({SYMBOL})", self.text)

        def rename(match):
            if match[0][0] != "@" or match[0] in imports:
                return match[0]
            return re.sub('@"?', lambda sigil: sigil[0] + prefix, match[0], count=1)
        return re.sub(f"{SYMBOL}|{STRING}", rename, self.text)

    def check_output(self, where, result):
        lines = iter(result.stdout.splitlines())
        fault = next(filter(None, (call.fault(lines) for call in self.calls)), None)
        tap.ok(not result.returncode and not fault and not list(lines), f"{self.name}: {where}",
               f"{fault or ''}\nstatus {result.returncode}\n{result.stderr}")


class Case:
    def __init__(self, name, text):
        self.name = name
        self.text = text
        self.directives = [(kind, value.strip(), number)
                           for number, line in enumerate(text.split("\n"), 1)
                           for kind, value in DIRECTIVE.findall(line)]
        self.skips = {word: line for line, _ in self.find("skip")
                      for word in line.partition("(")[0].split()}

    def find(self, wanted):
        return [(value, number) for kind, value, number in self.directives if kind == wanted]

    def check_error(self, part, line):
        result = gatec("--emit", "gate", text=self.text)
        first = result.stderr.partition("\n")[0]
        tap.ok(result.returncode == 1 and re.match(rf"<stdin>:{line}:\d+: error: ", first)
               and part in first, f"{self.name}: {part}", tap.describe(result))

    def check_round_trip(self):
        first = gatec("--emit", "gate", text=self.text)
        second = first if first.returncode else gatec("--emit", "gate", text=first.stdout)
        return tap.ok(not second.returncode and first.stdout == second.stdout,
                      f"{self.name}: round trip", tap.describe(first) + tap.describe(second))

    def check_compiles(self):
        """For a case without calls: each target compiles it, or refuses as the case says."""
        refusal = "".join(part for part, _ in self.find("refused"))
        for target in tap.TARGETS:
            results = [gatec(level, "--target", target.triple, "-o", "/dev/null", text=self.text)
                       for level in LEVELS if target.name not in self.skips]
            if results:
                tap.ok(all(r.returncode == bool(refusal) and refusal in r.stderr for r in results),
                       f"{self.name}: {target.name} {refusal or 'compiles it'}",
                       "".join(map(tap.describe, results)))

    def check_engines(self):
        program = Program(self)
        for engine in ENGINES:
            if engine in self.skips:
                tap.skip(self.skips[engine], f"{self.name}: {engine}")
                continue
            for level in (*LEVELS, "-O1", "-O3") if engine == "llvm" else LEVELS:
                result = gatec("--run", "--engine", engine, level, text=program.text)
                program.check_output(f"{engine} {level}", result)
            if engine == "fast":
                self.check_fallbacks(program)

    def check_fallbacks(self, program):
        """Or a case would pass on the fast engine with none of that engine's code."""
        name = f"{self.name}: the fast engine falls back only as the case says"
        if fault := fast_engine_fault():
            tap.skip(fault, name)
            return
        reasons = set().union(*(fallback_reasons(program.text, level) for level in LEVELS))
        tap.equal(sorted(reasons), sorted(reason for reason, _ in self.find("fallback")), name)


def check_objects(programs, target, level, *options):
    """Links the programs into one, whose argument says which to run."""
    where = " ".join([target.name, level, *options[:2]])
    objects = {}
    for index, program in enumerate(programs):
        path = tap.directory() / f"case{index}.o"
        result = gatec(level, *options, "-o", path, text=program.text_with_prefix(f"case{index}_"))
        if result.returncode:
            program.check_output(where, result)
        else:
            objects[index] = path
    main = "".join(["#include <stdlib.h>\nint main(int argc, char **argv) {\n",
                    *(f"void case{i}_main(void); if (atoi(argv[1]) == {i}) case{i}_main();\n"
                      for i in objects), "}\n"])
    linked = tap.directory() / "cases"
    if objects and tap.succeeds(f"the cases link: {where}", *target.cc, *objects.values(), "-xc",
                                "-", "-lm", "-o", linked, input=main):
        for i in objects:
            programs[i].check_output(where, tap.run("timeout", 60, *target.runner, linked, i))


def check_target(cases, target):
    programs = []
    for case in cases:
        if reason := target.skip_reason or case.skips.get(target.name):
            tap.skip(reason, f"{case.name}: {target.name}")
        else:
            programs.append(Program(case, "--target", target.triple))
    for level in LEVELS:
        check_objects(programs, target, level)
        if target.fast_cpus:
            check_objects([program for program in programs if program.is_for_fast_engine], target,
                          level, *target.fast_options(level.removeprefix("-O")))
    # Level 1 has passes of its own, which leave the code generator other shapes.
    check_objects([program for program in programs if program.name.startswith("repairs/")],
                  target, "-O1")


def read_cases(path):
    """A file's cases. Each keeps its line numbers, as the lines before it become blank."""
    name = "/".join(path.parts[-2:])
    line = 1
    for part in re.split(r"^(?=; ---)", path.read_text(), flags=re.MULTILINE):
        yield Case(name if line == 1 else f"{name}:{line}", "\n" * (line - 1) + part)
        line += part.count("\n")


def main():
    paths = map(Path, sys.argv[1:]) if sys.argv[1:] else (tap.SOURCE / "t/cases").rglob("*.gate")
    runnable = []
    for case in (case for path in sorted(paths) for case in read_cases(path)):
        if errors := case.find("error"):
            case.check_error(*errors[0])
        elif not case.check_round_trip():
            continue
        elif case.find("run"):
            case.check_engines()
            runnable.append(case)
        else:
            case.check_compiles()
    for target in tap.TARGETS:
        check_target(runnable, target)
    tap.done()


main()
