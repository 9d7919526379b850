"""The ABI: headers, version scripts, frozen lists and built libraries agree, and nothing changes.

After a header has changed, `make update-api` brings the others up to date.
"""

import platform
import re
import sys

import tap

sys.path.insert(0, str(tap.SOURCE / "tools/api"))
import abi  # noqa: E402
import headers  # noqa: E402
import reference  # noqa: E402

INCLUDE = tap.SOURCE / "include"
HEADERS = sorted(INCLUDE.glob("gate/*.h"))
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic", f"-I{INCLUDE}"]


def same(got, expected, name):
    got, expected = set(got), set(expected)
    tap.ok(got and got == expected, name,
           f"extra: {sorted(got - expected)}\nmissing: {sorted(expected - got)}")


def exports(path):
    """Each defined dynamic symbol with its version, but for the version nodes themselves."""
    listing = tap.run("nm", "-D", "--defined-only", path).stdout
    rows = [line.split() for line in listing.splitlines()]
    return [tuple(name.partition("@@")[::2]) for _, kind, name in rows if kind != "A"]


def check_description(library, path):
    name = f"{library.name}: abidiff finds no change from the stored description"
    if reason := tap.missing("abidiff"):
        tap.skip(reason, name)
    elif platform.machine() != "x86_64":
        tap.skip("the description is of x86-64", name)
    elif ".debug_info" not in tap.run("readelf", "-S", path).stdout:
        tap.skip("the library was built without -g", name)
    else:
        tap.succeeds(name, "abidiff", "--exported-interfaces-only", "--drop-private-types",
                     "--no-added-syms", "--headers-dir2", INCLUDE / "gate",
                     tap.SOURCE / f"t/abi/{library.name}.xml", path)


def check_library(library):
    path = tap.BUILD / f".libs/{library.name}.so"
    frozen = abi.read_list(tap.SOURCE / library.symbols)
    declared = library.exports(library.read_headers(tap.SOURCE))
    same(declared, frozen, f"{library.name}: the headers declare the frozen symbols")
    tap.ok((tap.SOURCE / library.script).read_text() == abi.version_script(frozen),
           f"{library.name}: the version script lists them")
    same(exports(path), frozen.items(), f"{library.name}: nm -D shows them, with their versions")
    tap.contains(tap.run("readelf", "-d", path).stdout, f"[{library.name}.so.0]",
                 f"{library.name}: the soname stays")
    check_description(library, path)


def check_enumerators():
    frozen = abi.read_list(tap.SOURCE / abi.ENUMERATORS)
    text = "".join(path.read_text() for path in HEADERS)
    same(re.findall(r"(?m)^ +(GATE_\w+)\b(?= =|,|$)", text), frozen, "every enumerator is frozen")
    program = "#include <gate/gate.h>\n#include <gate/runtime.h>\n" + "".join(
        f'_Static_assert({name} == {value}, "{name}");\n' for name, value in frozen.items())
    tap.succeeds("the compiler gives each its frozen value", *tap.CC, f"-I{INCLUDE}",
                 "-fsyntax-only", "-xc", "-", input=program)


def check_headers():
    api = reference.public_headers(tap.SOURCE)
    same([header.name for header in api] + ["gate.h"], [path.name for path in HEADERS],
         "gate.h includes every header of libgate")
    text = "".join(path.read_text() for path in HEADERS)
    same([function.name for function in headers.functions(api)],
         re.findall(r"(?m)^GATE_API [^(]*?(\w+)\(", text), "the generators see every function")
    tap.equal([item.name for header in api for item in header.declarations if not item.comment], [],
              "every declaration has a comment")

    code = re.sub(headers.COMMENT, "", text)
    forbidden = (r"\b(?:struct \w* ?\{|union\b|FILE\b|LLVM[A-Z]\w+|GATE_\w+_COUNT\b)"
                 r"|\.\.\.|#define \w+\(")
    tap.equal(re.findall(forbidden, code), [],
              "no layout, varargs, macro or foreign type is public")

    for compiler, language, standard in [(tap.CC, "c", "c99"), (["g++"], "c++", "c++11")]:
        name = f"each header compiles alone as {standard}"
        if reason := tap.missing(compiler[0]):
            tap.skip(reason, name)
        else:
            tap.succeeds(name, *compiler, f"-std={standard}", *STRICT, "-fsyntax-only",
                         f"-x{language}", *HEADERS)

    name = "every header gives its functions C linkage"
    if reason := tap.missing("g++"):
        tap.skip(reason, name)
    else:
        names = [function.name for function in headers.functions(api)]
        program = "#include <gate/gate.h>\n#include <gate/runtime.h>\n" + "".join(
            f'extern "C" decltype({name}) {name};\n' for name in names)
        tap.succeeds(name, "g++", f"-I{INCLUDE}", "-fsyntax-only", "-xc++", "-", input=program)


def check_reference():
    for page, write in [("docs/api.md", reference.markdown), ("docs/libgate.3", reference.man)]:
        tap.ok((tap.SOURCE / page).read_text() == write(tap.SOURCE), f"{page} is up to date")


for each in abi.LIBRARIES:
    check_library(each)
check_enumerators()
check_headers()
check_reference()
needed = tap.run("readelf", "-d", tap.BUILD / ".libs/libgate-rt.so").stdout
tap.equal(re.findall(r"\[(lib(?:LLVM|ffi|gate\.).*)\]", needed), [], "libgate-rt stands alone")
tap.done()
