"""The kernels of the Runtime group and of `throw`. Each makes its own glue, and never collects."""

from .kernel import Kernel, Row
from .values import I1, I32, I64, edges, mask

EMPTY = 2

MACHINE = "".join(f'glue "{triple}" runtime_table(16) stub_table(32) current_frame(0) '
                  "pending_exception(8)\n"
                  for triple in ("x86_64-linux-gnu", "aarch64-linux-gnu", "armv7-linux-gnueabihf",
                                 "riscv64-linux-gnu"))
MACHINE += f"""
    empty {EMPTY}
    kind odd mask(0x1) pattern(0x1)
    kind high mask(0xffff000000000001) pattern(0xffff000000000000)
    stub deoptimize runtime(0) func(ptr, i32, ptr, i32) -> i64
    stub second circuit(1) func(i64, i64) -> i64
    deoptimizer deoptimize

    func @deoptimizer(ptr %glue, i32 %id, ptr %values, i32 %count) -> i64 collects glue(0) {{
        %code = mul i32 %id, %count
        %wide = zext i32 %code to i64
        %at = offset %values, 8
        %second = load i64 %at
        %sum = add i64 %wide, %second
        return %sum
    }}
    hidden func @second(i64 %x, i64 %y) -> i64 {{
        return %y
    }}
    func @start(ptr %glue) {{
        store ptr %glue, 0
        %exception = offset %glue, 8
        store i64 %exception, {EMPTY}
        %functions = offset %glue, 16
        store ptr %functions, @deoptimizer
        %stubs = offset %glue, 32
        %stub = element ptr %stubs, 1
        store ptr %stub, @second
        return
    }}
"""


def with_glue(opcodes, title, rows, body, flags="", declarations="", llvm=""):
    """The body is that of a circuit of %glue and the i64 %a, which gives an i64. The kernel calls
    it as a host would, by a plain signature."""
    return Kernel(opcodes, title, [I64], [I64], """
            %glue = slot [6 x i64]
            call @start(%glue)
            %inner = opaque ptr @KERNEL.inner
            %r0 = call func(ptr, i64) -> i64 %inner(%glue, %a)""", rows, llvm, f"""{declarations}
        func @KERNEL.inner(ptr %glue, i64 %a) -> i64 {flags} glue(0) {{
            {body}
        }}""", shared=MACHINE)


def kernels():
    values = edges(I64) + [0xFFFF << 48, mask(64) - 1]
    yield Kernel("tagged_from tagged_bits", "bits through a tagged value", [I64], [I64],
                 "%value = tagged_from %a\n%r0 = tagged_bits %value",
                 [Row((a,), (a,)) for a in values], r"store i64 %a\b")
    yield Kernel("is_kind", "one kind, and either of two", [I64], [I1, I1], """
            %value = tagged_from %a
            %r0 = is_kind %value kinds(high)
            %r1 = is_kind %value kinds(odd, high)""",
                 [Row((a,), (int(a >> 48 == 0xFFFF and a % 2 == 0), int(a >> 48 == 0xFFFF) | a % 2))
                  for a in values], "icmp ", shared=MACHINE)
    yield with_glue("call_stub", "a stub from the glue's table", [Row((a,), (a,)) for a in values],
                    "%result = call_stub second(7, %a)\nreturn %result",
                    llvm="load atomic ptr, .* acquire")
    yield with_glue("load_stub", "an entry of the stub table, by an unsigned index",
                    [Row((a,), (a,)) for a in values], """
            %one = opaque i1 1
            %entry = load_stub %one
            %result = call func(i64, i64) -> i64 %entry(7, %a)
            return %result""", llvm="load atomic ptr, .* acquire")
    yield with_glue("guard frame_state", "a guard that small numbers pass",
                    [Row((a,), (1 if a < 3 else a + 200 & mask(64),)) for a in values], """
            %small = ult i64 %a, 3
            %state = frame_state 100, i32 5, %a
            guard %small, %state
            return 1""", "collects", llvm="br i1 ")
    yield with_glue("virtual_object", "an object that the deoptimiser makes before its frame",
                    [Row((a,), (1 if a < 3 else a + 214 & mask(64),)) for a in values], """
            %small = ult i64 %a, 3
            %object = virtual_object 7, i32 5, %a
            %state = frame_state 100, i32 5, %object
            guard %small, %state
            return 1""", "collects", llvm="br i1 ")
    yield with_glue("throw pending catch", "odd numbers are thrown and caught",
                    [Row((a,), (a if a % 2 else 40,)) for a in values], """
            %result = call caught @KERNEL.thrower(%glue, %a)
            %failed = pending
            branch %failed, handler, done
        handler:
            %exception = catch
            %bits = tagged_bits %exception
            %still = pending
            %sum = or i64 %bits, %result
            %checked = select i64 %still, 0, %sum
            return %checked
        done:
            return %result""", declarations="""
        func @KERNEL.thrower(ptr %glue, i64 %a) -> i64 throws glue(0) {
            %odd = trunc i64 %a to i1
            branch %odd, fail, done
        fail:
            %exception = tagged_from %a
            throw %exception
        done:
            return 40
        }""", llvm=rf"icmp \w+ i64 \S+ {EMPTY}\b")
    yield Kernel("frame_address stack_pointer", "a slot lies between the two pointers", [I32],
                 [I1, I1], """
            %room = alloca %a
            %seen = opaque ptr %room
            %frame = frame_address
            %stack = stack_pointer
            %r0 = ule ptr %stack, %seen
            %r1 = ult ptr %seen, %frame""", [Row((16,), (1, 1))], r"@llvm\.frameaddress")
