"""Builds and runs exceptions.cc, so that configure needs no C++ compiler."""

import sys

import tap

tap.require("g++")
program = tap.directory() / "exceptions"
built = tap.run("g++", "-O2", "-D_Noreturn=[[noreturn]]", *tap.CFLAGS, "-o", program,
                tap.SOURCE / "t/host/exceptions.cc", tap.BUILD / "t/host/.libs/libscenario.a",
                tap.BUILD / "t/.libs/libtap.a", *tap.LIBS)
if built.returncode:
    sys.exit(tap.describe(built))
result = tap.run(program, capture_output=False)
sys.exit(result.returncode)
