"""The programs as WebAssembly: examples/wasm beside Wasmer's Cranelift and Singlepass."""

import dataclasses
import functools
import os
import re
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import bench
from compilers import BUILD, C_FLAGS, CLANG, Program
from programs import PROGRAMS

WASMER = os.environ.get("WASMER", "wasmer")
WASMRUN = BUILD / "examples" / "wasm" / "wasmrun"
FAST, QUICK, CRANELIFT, SINGLEPASS = "fast engine -O2", "fast engine -O0", "Cranelift", "Singlepass"
LEVELS = {FAST: "-O2", QUICK: "-O0"}
NAMES = [FAST, CRANELIFT, QUICK, SINGLEPASS]

METHOD = """\
The programs are those of `bench/programs`, built by `clang -O2` for WASI. A guest has no files, so
it reads the one that it names from its standard input. It has no `longjmp` either, so a Duktape
script goes without the line that throws. Each compile is a process on one thread, from the module's
bytes to code, less the time of the same process on an empty module; libgate loads the code, and
Wasmer writes it to a file. Each run is timed by the guest. Both runtimes use guard pages."""

# What stands in for the parts of C that WASI lacks, and the guest's stopwatch.
HEADERS = {
    "setjmp.h": """
        typedef int jmp_buf[1];
        #define setjmp(place) 0
        #define _setjmp setjmp
        #define longjmp(place, value) __builtin_trap()
        #define _longjmp longjmp
    """,
    "guest.h": """
        #include <stdio.h>
        #include <wasi/api.h>
        #define fopen(path, mode) stdin
        static __wasi_timestamp_t guest_start, guest_end;
        __attribute__((constructor)) static void start_guest(void)
        {
            __wasi_clock_time_get(CLOCK, 1, &guest_start);
        }
        __attribute__((destructor)) static void end_guest(void)
        {
            __wasi_clock_time_get(CLOCK, 1, &guest_end);
            fprintf(stderr, "%llu", guest_end - guest_start);
        }
    """,
}
CLOCK = "__WASI_CLOCKID_" + ("PROCESS_CPUTIME_ID" if bench.CPU_TIME else "MONOTONIC")


@dataclasses.dataclass
class Times:
    compile: dict[str, float]
    run: dict[str, float]


def build(program: Program, directory: Path) -> Path:
    module = directory / f"{program.name}.wasm"
    flags = [flag for flag in C_FLAGS if flag != "-fPIE"]
    bench.execute(CLANG, "--target=wasm32-wasi", "-O2", *flags, f"-I{directory}", "-idirafter",
                  "/usr/include", "-D_GNU_SOURCE", f"-DCLOCK={CLOCK}", "-include", "guest.h",
                  program.source, "-Wl,--strip-all,-z,stack-size=1048576", "-o", module)
    return module


def artifact(name: str, module: Path) -> Path:
    return module.with_suffix(f".{name}.wasmu")


def compile_module(name: str, module: Path) -> None:
    if name in LEVELS:
        bench.execute(WASMRUN, LEVELS[name], "--compile-only", module)
    else:
        bench.execute(WASMER, "compile", "--quiet", f"--{name.lower()}", "--compiler-threads", 1,
                      module, "-o", artifact(name, module))


def time_compiles(module: Path, empty: Path) -> dict[str, float]:
    best = bench.race({(name, path): functools.partial(compile_module, name, path)
                       for name in NAMES for path in (module, empty)})
    return {name: best[name, module] - best[name, empty] for name in NAMES}


def standard_input(arguments: list[str]) -> bytes:
    files = [Path(word) for word in arguments if os.path.isfile(word)]
    return b"".join(re.sub(rb".*\bthrow\b.*", b"", path.read_bytes()) if path.suffix == ".js" else
                    path.read_bytes() for path in files)


def run(name: str, module: Path, arguments: list[str]) -> tuple[bytes, float]:
    """What the program prints, and how long it takes."""
    command = ([str(WASMRUN), LEVELS[name], str(module)] if name in LEVELS else
               [WASMER, "run", "--quiet", f"--{name.lower()}", str(artifact(name, module))])
    result = subprocess.run([*command, "--", *arguments], capture_output=True,
                            input=standard_input(arguments))
    bench.check(not result.returncode, f"{module.stem} on {name}: {result.stderr.decode()}")
    return result.stdout, int(result.stderr) / 1e9


def time_input(module: Path, arguments: list[str]) -> dict[str, float]:
    runs = [(name, *run(name, module, arguments)) for _ in range(bench.ROUNDS) for name in NAMES]
    outputs = {output for _, output, _ in runs}
    bench.check(len(outputs) == 1 and all(outputs), f"{module.stem}: outputs differ: {outputs}")
    return {name: min(seconds for runner, _, seconds in runs if runner == name) for name in NAMES}


def time_runs(module: Path, program: Program) -> dict[str, float]:
    inputs = [time_input(module, [str(word) for word in arguments])
              for arguments in (program.arguments, *program.other_inputs)]
    return {name: statistics.geometric_mean(times[name] for times in inputs) for name in NAMES}


def measure(directory: Path) -> dict[str, Times]:
    for name, text in HEADERS.items():
        (directory / name).write_text(text)
    empty = directory / "empty.wasm"
    empty.write_bytes(b"\0asm\1\0\0\0")
    results = {}
    for program in PROGRAMS:
        module = build(program, directory)
        results[program.name] = Times(time_compiles(module, empty), time_runs(module, program))
    return results


def main() -> None:
    bench.check(shutil.which(WASMER), "wasmer is not installed; WASMER may name it")
    with tempfile.TemporaryDirectory(prefix="gate-") as directory:
        results = measure(Path(directory))
    compiles = {name: sum(times.compile[name] for times in results.values()) for name in NAMES}
    runs = {name: statistics.geometric_mean(times.run[name] for times in results.values())
            for name in NAMES}
    version = bench.execute(WASMER, "--version").strip()
    bench.begin("WebAssembly", f"{METHOD} The peer is {version}.")
    for name, peer, most in ((FAST, CRANELIFT, 0.35), (QUICK, SINGLEPASS, 1)):
        bench.compare(f"{name}: compile, summed", compiles[name], "s", peer, compiles[peer], most)
        bench.compare("... run, geometric mean", runs[name], "s", peer, runs[peer], 1)
    for phase in ("compile", "run"):
        rows = [[program, *(bench.amount(getattr(times, phase)[name], "s") for name in NAMES)]
                for program, times in results.items()]
        print("", *bench.table([f"{phase.capitalize()} time", *NAMES], rows), sep="\n")


if __name__ == "__main__":
    main()
