"""The JIT loads objects as users have them: cached, from other compilers, and put through tools."""

import itertools
import struct

import tap

LOAD = tap.BUILD / "t/jit/load"
NATIVE = next(target for target in tap.TARGETS if target.native)
LD, STRIP, CXX = (f"{NATIVE.toolchain}-{name}" if tap.EMULATOR else name
                  for name in ("ld", "strip", "g++"))
RELEASE = tap.SOURCE / "t/jit/release-0.1"
SHT_PROGBITS, SHT_INIT_ARRAY, WRITABLE_DATA = 1, 14, 3
TRAPS = ["trap 1"] * 4

# Each call adds its argument to a thread-local that starts as 5 and to one that starts as 0.
OWN = """
export global @first i64 = 5 thread_local
global @second i64 thread_local align(256)
export func @run(i64 %n) -> i64 {
    %a = atomic_rmw add i64 @first, %n relaxed
    %b = atomic_rmw add i64 @second, %n relaxed
    %sum = add i64 %a, %b
    %part = udiv i64 %sum, %n
    return %part
}
"""
OWN_IN_C = """
__thread long first = 5;
static __thread long second __attribute__((aligned(256))), third[3] = {1, 2, 3};
long run(long n) {
    long *volatile hidden = &second;
    long sum = first + second + (long)hidden % 256 + third[n]++ - second - 2;
    first += n, second += n;
    return sum;
}
"""
COUNTS = ["5", "7", "5", "9"]
IMPORTING = """
import global @NAME i64 thread_local
export func @run(i64 %n) -> i64 {
    %old = atomic_rmw add i64 @NAME, %n relaxed
    return %old
}
"""
IMPORTING_IN_C = "extern __thread long NAME; long run(long n) { return (NAME += n) - n; }"
DIVIDE = """
export func @divide(i64 %n) -> i64 {
    %part = udiv i64 60, %n
    return %part
}
"""
CALLER = """
import func @divide(i64) -> i64
global @base i64
func @start() {
    store i64 @base, 100
    return
}
constructor @start
export func @run(i64 %n) -> i64 {
    %part = call @divide(%n)
    %base = load i64 @base
    %sum = add i64 %part, %base
    return %sum
}
"""
THROWING = """
struct counted { long &count; ~counted() { count++; } };
[[gnu::noinline]] static void fail(long n, long &count) { counted c{count}; throw n; }
extern "C" long run(long n) {
    long count = 0;
    try { fail(n, count); } catch (long thrown) { return 10 * thrown + count; }
    return 0;
}
"""
# The unwinder finds no entry for this frame, and must not take a neighbour's for it.
WITHOUT_TABLES = """
int backtrace(void **, int);
long run(long n) {
    void *volatile junk[16], *addresses[16];
    for (int i = 0; i < 16; i++) junk[i] = addresses[i] = (void *)n;
    int count = backtrace(addresses, 16);
    for (int i = 0; i < count; i++) if (addresses[i] == junk[0]) return -1;
    return count > 0;
}
"""

paths = (tap.directory() / f"{number}.o" for number in itertools.count())


def make(*command, text=None):
    """The object that a command writes."""
    path = next(paths)
    result = tap.run(*command, "-o", path, input=text)
    assert result.returncode == 0, tap.describe(result)
    return path


def gatec(text, *options):
    return make(tap.GATEC, "-", *options, text=text)


def cc(compiler, text, *options):
    return make(*compiler, "-O2", "-fPIC", *options, "-c", "-xc", "-", text=text)


def check(name, argument, objects, expected):
    result = tap.run(LOAD, argument, *objects)
    tap.ok(not result.returncode and result.stdout.splitlines() == expected, name,
           tap.describe(result))


def check_thread_locals(name, build, own, importing):
    check(f"{name}: an object's own thread-locals", 1, [build(own)], COUNTS)
    check(f"{name}: those of another unit", 2,
          [gatec("export global @other i64 = 5 thread_local"),
           build(importing.replace("NAME", "other"))], COUNTS)
    check(f"{name}: those of the process", 1, [build(importing.replace("NAME", "hosts_own"))],
          ["1000", "1001", "1000", "1002"])


for level in ("-O0", "-O2"):
    check_thread_locals(f"gatec {level}", lambda text: gatec(text, level), OWN, IMPORTING)
    check(f"gatec {level}: a trap reaches the generic call", 0, [gatec(OWN, level)], TRAPS)
for name, compiler in {"cc": tap.CC, "clang": [tap.CLANG, f"--target={NATIVE.triple}"]}.items():
    if reason := tap.missing(compiler[0]):
        tap.skip(reason, name)
        continue
    check_thread_locals(name, lambda text: cc(compiler, text), OWN_IN_C, IMPORTING_IN_C)
    check(f"{name}: the local-dynamic model, a section for each variable, and debugging data", 1,
          [cc(compiler, OWN_IN_C, "-ftls-model=local-dynamic", "-fdata-sections", "-g")], COUNTS)
    tap.contains(tap.run(LOAD, 1, cc(compiler, OWN_IN_C, "-ftls-model=initial-exec")).stdout,
                 "dynamic models for thread-locals", f"{name}: a static model is refused")

pair = [gatec(DIVIDE, "-g"), gatec(CALLER, "-g")]
joined = make(LD, "-r", *pair)
for name, objects in {
    "two objects": pair,
    "strip -g": [make(STRIP, "-g", path) for path in pair],
    "strip --strip-unneeded": [make(STRIP, "--strip-unneeded", path) for path in pair],
    "ld -r": [joined],
    "ld -r and strip": [make(STRIP, "--strip-unneeded", joined)],
    "ld -r with C": [make(LD, "-r", cc(tap.CC, "__thread int unused = 1;"), *pair)],
}.items():
    check(f"{name}: the constructor and the code run", 4, objects, ["115"] * 4)
    check(f"{name}: a trap reaches the generic call", 0, objects, TRAPS)

check("code without unwind tables ends a backtrace", 1,
      [cc(tap.CC, "int getpid(void); int neighbour(void) { return getpid() + 1; }"),
       cc(tap.CC, WITHOUT_TABLES, "-fno-asynchronous-unwind-tables", "-fno-unwind-tables")],
      ["1"] * 4)

# A byte is added, or the stamp would give the damage away.
damaged = bytearray(gatec(DIVIDE + CALLER.replace("import func @divide(i64) -> i64", "")
                          + "export global @data [2 x i64] = [1, 2]").read_bytes() + b"\0")
table, header_size, count = struct.unpack_from("<Q10xHH", damaged, 40)
for header in range(table, table + header_size * count, header_size):
    if struct.unpack_from("<IQ", damaged, header + 4) == (SHT_PROGBITS, WRITABLE_DATA):
        damaged[header + 4] = SHT_INIT_ARRAY
        (path := next(paths)).write_bytes(damaged)
        check("data whose type is damaged is not called as constructors", 4, [path], ["115"] * 4)
        break
else:
    tap.ok(False, "the object has data")

for level in ("O0", "O2"):
    stored = RELEASE / f"{NATIVE.name}-{level}.elf"
    check(f"an object of 0.1.0 at -{level}", 4, [stored], ["47", "48", "49", "50"])
    check("and its own trap handler", 0, [stored], ["trap handler 1"])

if reason := tap.missing(CXX):
    tap.skip(reason, "C++")
else:
    library = tap.run(CXX, "-print-file-name=libstdc++.so").stdout.strip()
    thrower = make(CXX, "-O2", "-fPIC", "-c", "-xc++", "-", text=THROWING)
    check("C++ throws and catches within an object", 4, [library, thrower], ["41"] * 4)
tap.done()
