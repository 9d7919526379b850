"""wasmrun as its users see it: WASI, traps, refusals, limits, and the listings of its guide."""

import os
import re
import sys
import time
from pathlib import Path

import scripts
import tap

WASMRUN = tap.BUILD / "examples/wasm/wasmrun"
WAYS = [["--engine", engine, f"-O{level}", *bounds] for engine in ("fast", "llvm", "interp")
        for level in (0, 2) for bounds in ([], ["--bounds-checks"])]
HEADER = b"\0asm\1\0\0\0"
BAD_DESCRIPTOR, BAD_ADDRESS, INVALID = 8, 21, 28


def module(contents):
    """A module's file, from its fields as text or from its bytes."""
    path = tap.directory() / "guest.wat"
    if isinstance(contents, bytes):
        path.with_suffix(".wasm").write_bytes(contents)
        return path.with_suffix(".wasm")
    path.write_text(f"(module {contents})")
    return scripts.assemble(path)


def check(name, status, pattern, *arguments, **options):
    """Passes if wasmrun ends with the status, and the pattern matches its standard error."""
    result = tap.run(WASMRUN, *arguments, timeout=120, **options)
    tap.ok(result.returncode == status and re.search(pattern, result.stderr), name,
           tap.describe(result))


def number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def sized(contents):
    return number(len(contents)) + contents


def vector(items):
    return number(len(items)) + b"".join(items)


def of_bodies(bodies, names=()):
    """A module of functions without parameters or results, which starts with the first."""
    sections = {1: vector([b"\x60\0\0"]), 3: vector([b"\0"] * len(bodies)),
                7: vector([sized(b"_start") + b"\0\0"]),
                10: vector([sized(body) for body in bodies]),
                0: sized(b"name") + b"\1" + sized(vector([number(index) + sized(name)
                                                          for index, name in enumerate(names)]))}
    return module(HEADER + b"".join(bytes([key]) + sized(data) for key, data in sections.items()))


def test_c_program():
    guest = tap.directory() / "program.wasm"
    if not Path("/usr/lib/wasm32-wasi/libc.a").exists():
        tap.skip("wasi-libc is not installed", "a C program")
        return
    tap.run(tap.CLANG, "--target=wasm32-wasi", "-O2", "-D_GNU_SOURCE", scripts.HERE / "guest.c",
            "-o", guest, check=True)
    text = "a line\n" * 1000
    for way in WAYS[::3]:
        before = time.time()
        result = tap.run(WASMRUN, *way, guest, "--", "-O0", "", "два слова", input=text)
        tap.ok((result.returncode, result.stdout) ==
               (44, f"[-O0][][два слова]{text}variables: 0\nfiles: 0\n") and
               before - 1 <= int(result.stderr) <= time.time(),
               f"a C program: {' '.join(way)}", tap.describe(result))


def test_system_calls():
    """Each guest exits with the answer to one call. At 0 lies a buffer that reaches too far."""
    for name, arguments, answer in [
            ("fd_write", (1, 0, 1, 16), BAD_ADDRESS), ("fd_write", (1, 65532, 1, 16), BAD_ADDRESS),
            ("fd_write", (1, 8, 1 << 29, 16), BAD_ADDRESS),
            ("fd_write", (1, 8, 1, -1), BAD_ADDRESS),
            ("fd_write", (1, 8, 1000, 16), 0), ("fd_write", (0, 8, 1, 16), BAD_DESCRIPTOR),
            ("fd_write", (3, 8, 1, 16), BAD_DESCRIPTOR), ("fd_read", (0, 0, 1, 16), BAD_ADDRESS),
            ("fd_read", (1, 8, 1, 16), BAD_DESCRIPTOR), ("fd_close", (-1,), BAD_DESCRIPTOR),
            ("args_get", (0, 65535), BAD_ADDRESS), ("args_sizes_get", (0, 65533), BAD_ADDRESS),
            ("fd_fdstat_get", (1, 65513), BAD_ADDRESS), ("fd_fdstat_get", (1, 65512), 0),
            ("clock_res_get", (4, 0), INVALID), ("clock_res_get", (1, 65528), 0)]:
        guest = module(f"""
            (import "wasi_snapshot_preview1" "{name}"
              (func $call (param {"i32 " * len(arguments)}) (result i32)))
            (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
            (memory 1) (data (i32.const 0) "\\ff\\ff\\00\\00\\02")
            (func (export "_start") {" ".join(f"(i32.const {n})" for n in arguments)}
              call $call call $exit unreachable)""")
        check(f"{name}{arguments}", answer, "^$", guest, input="text")


def test_backtraces():
    """The positions are those that wasm-objdump gives."""
    for cause, opcode, code in [
            ("out of bounds memory access", "i32.load", "(i32.load (local.get 0))"),
            ("integer divide by zero", "i32.rem_u", "(i32.rem_u (local.get 0) (global.get 0))"),
            ("undefined element", "call_indirect", "(call_indirect (result i32) (local.get 0))"),
            ("unreachable", "unreachable", "unreachable")]:
        guest = module(f"""(memory 1) (table 1 funcref) (global (mut i32) (i32.const 0))
            (func $inner (param i32) (result i32) {code})
            (func $middle (param i32) (result i32)
              (i32.add (call $inner (local.get 0)) (i32.const 1)))
            (func (export "_start") (global.set 0 (call $middle (i32.const -1))))""")
        listing = tap.run("wasm-objdump", "-d", guest).stdout
        places = re.findall(rf"(?m)^ 0*(\w+):.*\| (?:{opcode}|call)\b", listing)
        frames = "".join(f"    in ${name} at {guest}:0x{place}\n"
                         for name, place in zip(("inner", "middle", 2), places, strict=True))
        for way in WAYS:
            check(f"{cause}: {' '.join(way)}", 134, re.escape(f"trap: {cause}\n{frames}") + r"\Z",
                  *way, guest)


def test_runaways():
    guest = module('(func $deep (export "_start") (call $deep))')
    for way in WAYS[::2]:
        check(f"recursion: {' '.join(way)}", 134,
              r"exhausted\n(    in \$deep .*\n){32}    \.\.\.\n$", *way, guest)
    for engine in ("fast", "llvm", "interp"):
        for code in ("(loop (br 0))", "(return_call $spin)"):
            check(f"{code} is interrupted: {engine}", 134, r"interruption\n    in \$spin",
                  "--engine", engine, "--timeout", 1,
                  module(f'(func $spin (export "_start") {code})'))
    guest = module("""
        (import "wasi_snapshot_preview1" "fd_read"
          (func $read (param i32 i32 i32 i32) (result i32)))
        (memory 1) (data (i32.const 4) "\\01")
        (func (export "_start")
          (loop (br_if 0 (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))))""")
    silent, held_open = os.pipe()
    check("a guest that waits for input is interrupted", 134, "interruption", "--timeout", 1, guest,
          stdin=silent)
    os.close(held_open)


def test_refusals():
    for message, contents in [
            ("unexpected end", b""), ("magic header", b"(module)"),
            ("length out of bounds", HEADER + b"\1\x7f"),
            ("unknown import: env.f", '(import "env" "f" (func))'),
            ("unknown import", '(import "wasi_snapshot_preview1" "fd_open" (func))'),
            ("incompatible import type", '(import "wasi_snapshot_preview1" "proc_exit" (func))'),
            ("no function _start", '(func (export "_start") (param i32))'),
            ("no function _start", '(memory (export "_start") 1)'),
            ("no room for table 1", "(table 6000000 funcref) (table 6000000 funcref)"),
            ("too many parameters", f"(func (param {'i32 ' * 1001}))")]:
        check(message, 1, message, module(contents))
    many_locals = vector([number(50000) + b"\x7f"]) + b"\x0b"
    check("invalid code", 1, "at 0x.*type mismatch in I32_ADD", of_bodies([b"\0\x6a\x0b"]))
    check("a function may have 50,000 locals", 0, "^$", of_bodies([many_locals]))
    check("but not every function", 1, "too many locals", of_bodies([many_locals] * 100))
    check("a missing file", 1, "absent.wasm: No such file", "absent.wasm")
    check("a folder", 1, "Is a directory", tap.directory())
    for words in ([], ["-O4", "x"], ["--engine", "slow", "x"], ["--timeout", "0", "x"]):
        check(f"misuse: {words}", 2, "usage: wasmrun", *words)


def test_names():
    for name, shown in [(b"\x1b[2J\0\n\xc2\x9b", r"\$\?\[2J\?\?\?\? "), (b"\xff", r"\$0 "),
                        ("é".encode() * 100, r"\$é{63} "),
                        (b"is_interrupted", r"\$is_interrupted ")]:
        check(f"a function named {name[:14]}", 134, f"in {shown}", "--timeout", 100,
              of_bodies([b"\0\0\x0b"], [name]))
    check("functions of one name", 0, "^$", of_bodies([b"\0\x0b"] * 20000, [b"same"] * 20000))


def test_guide():
    if tap.EMULATOR:
        tap.skip("its listings start wasmrun without the emulator", "the guide")
        return
    tap.succeeds("the guide", sys.executable, tap.SOURCE / "t/project/docs.py",
                 tap.SOURCE / "examples/wasm/README.md",
                 env={**os.environ, "PATH": f"{WASMRUN.parent}:{os.environ['PATH']}"})


tap.require("wat2wasm", "wasm-objdump")
test_c_program()
test_system_calls()
test_backtraces()
test_runaways()
test_refusals()
test_names()
test_guide()
tap.done()
