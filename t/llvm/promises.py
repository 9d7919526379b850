"""What regions, flags and known divisors let LLVM do, and that it cannot without them."""

import os
import re

import tap

OPT = os.environ["GATE_OPT"]


def emit(kind, text, *options):
    result = tap.run(tap.GATEC, "--emit", kind, *options, "-", input=text)
    if result.returncode:
        raise SystemExit(tap.describe(result))
    return result.stdout


def optimised(text):
    """Only LLVM's passes have run on this, so nothing in it is the work of libgate's own."""
    result = tap.run(OPT, "-O2", "-vectorize-loops=false", "-disable-loop-unrolling", "-S",
                     input=emit("llvm", text, "-O0"))
    if result.returncode:
        raise SystemExit(tap.describe(result))
    return result.stdout


def loops(code):
    """The blocks of LLVM IR that branch to themselves."""
    return [block for block in code.split("\n\n") if (label := re.match(r"([\w.]+):", block))
            and re.search(rf"br .*label %{re.escape(label[1])}(?![\w.])", block)]


LOOP = """
    region a
    region b
    region c
    export func @f(ptr %out, ptr %scale, ptr %other, i64 %count, i64 %size) {{
        jump round(0)
    round(i64 %i):
        %factor = load i64 %scale {}
        %product = mul i64 %i, %factor
        %at = element [3 x i64] %out, %i
        store i64 %at, %product regions(b)
        {}
        %next = add i64 %i, 1
        %more = ult i64 %next, %count
        branch %more, round(%next), done
    done:
        return
    }}"""

# How the load is described, what else the loop does, and whether the load may leave the loop.
REGIONS = [
    ("regions(a)", "", True),
    ("regions(a, c)", "", True),
    ("", "", False),
    ("regions(b)", "", False),
    ("regions(a, b)", "", False),
    ("volatile regions(a)", "", False),
    ("regions(a)", "store i64 %other, %i", False),
    ("regions(a)", "store i64 %other, %i regions(c)", True),
    ("regions(a)", "store i64 %other, %i regions(a, c)", False),
    ("regions(a)", "opaque", False),
    ("regions(a)", "memset %other, 0, %size regions(c)", True),
    ("regions(a)", "memset %other, 0, %size", False),
    ("regions(a)", "memcpy %other, %out, %size regions(c) from regions(b)", True),
    ("regions(a)", "memcpy %other, %out, %size regions(a) from regions(b)", False),
    ("regions(a)", "memmove %other, %out, %size from regions(b)", False),
    ("regions(a)", "%old = atomic_rmw add i64 %other, 1 relaxed regions(c)", True),
    ("regions(a)", "%old = atomic_rmw add i64 %other, 1 acquire regions(c)", False),
]


def check_regions(how, compile_):
    for load, statement, is_hoisted in REGIONS:
        code = compile_(LOOP.format(load, statement))
        found = loops(code)
        is_inside = any(re.search(r"load (volatile )?i64, ptr %scale", loop) for loop in found)
        tap.ok(found and is_inside != is_hoisted,
               f"{how}: `load {load}` {'leaves' if is_hoisted else 'stays in'} a loop that stores b"
               + (statement and f" and `{statement}`"), code)


# With the flag, the statements have a result that LLVM knows, and without it they have none.
FLAGS = [
    ("nsw", "%t = add FLAG i32 %a, 1 | %r = sgt i32 %t, %a"),
    ("nuw", "%t = add FLAG i32 %a, %b | %r = uge i32 %t, %a"),
    ("nuw", "%t = sub FLAG i32 %a, %b | %r = ule i32 %t, %a"),
    ("nsw", "%t = mul FLAG i32 %a, %a | %r = sge i32 %t, 0"),
    ("nsw", "%t = abs FLAG i32 %a | %r = sge i32 %t, 0"),
    ("nuw", "%t = shl FLAG i32 %a, 3 | %u = lshr i32 %t, 3 | %r = eq i32 %u, %a"),
    ("exact", "%t = ashr FLAG i32 %a, 3 | %u = shl i32 %t, 3 | %r = eq i32 %u, %a"),
    ("exact", "%t = udiv FLAG i32 %a, 7 | %u = mul i32 %t, 7 | %r = eq i32 %u, %a"),
    ("unchecked", "%t = clz FLAG i32 %a | %r = ult i32 %t, 32"),
    ("unchecked", "%t = udiv FLAG i32 %a, %b | %r = ule i32 %t, %a"),
    ("inbounds", "%t = offset FLAG %p, 8 | %r = ugt ptr %t, %p"),
    ("nnan", "%t = fmul FLAG f64 %x, %y | %r = ford f64 %t, 0"),
    ("ninf", "%t = fadd FLAG f64 %x, %y | %r = fne f64 %t, inf"),
    ("nsz", "%t = fadd FLAG f64 %x, 0 | %u = bitcast f64 %t to i64 | %v = bitcast f64 %x to i64 |"
            "%r = eq i64 %u, %v"),
]


def check_flags():
    for flag, statements in FLAGS:
        text = ("export func @f(i32 %a, i32 %b, f64 %x, f64 %y, ptr %p) -> i1 {\n"
                + statements.replace("|", "\n") + "\nreturn %r\n}")
        codes = [emit("llvm", text.replace("FLAG", word), "-O2") for word in (flag, "")]
        tap.ok([bool(re.search(r"\{\n(\S+:\n)?\s*ret i1 true\n\}", code)) for code in codes]
               == [True, False], f"only with {flag} is this known: {statements}", "".join(codes))


def divisions(flag, cases):
    return "".join(f"""export fast func @f{i}({type_} %a, {type_} %b) -> {type_} {{
            {prelude}
            %r = {op} {flag} {type_} %a, {divisor}
            return %r
        }}\n""" for i, (op, type_, prelude, divisor) in enumerate(cases))


def check_divisions(target):
    """Costing nothing is having the very code of the `unchecked` division."""
    def is_free(level, *cases):
        checked, unchecked = (emit("asm", divisions(flag, cases), level, "--target", target.triple)
                              for flag in ("", "unchecked"))
        return checked == unchecked

    ops = ("sdiv", "udiv", "srem", "urem")
    literals = [(op, type_, "", divisor) for op in ops for divisor in (7, -3, 16)
                for type_ in ("i8", "i24", "i32", "i64", "i128", "<4 x i32>")]
    literals += [(op, "i32", "", -1) for op in ("udiv", "urem")]
    for level in ("-O0", "-O2"):
        tap.ok(is_free(level, *literals),
               f"{target.name} {level}: a constant divisor needs no check")
    tap.ok(is_free("-O2", *((op, "i32", "%low = and i32 %b, 0xff\n%d = or i32 %low, 1", "%d")
                            for op in ops)),
           f"{target.name} -O2: nor does one whose bits show that it is neither 0 nor -1")
    tap.ok(not is_free("-O2", ("udiv", "i32", "", "%b")),
           f"{target.name} -O2: an unknown divisor is checked")


check_regions("gatec -O2", lambda text: emit("llvm", text, "-O2"))
if reason := tap.missing(OPT):
    tap.skip(reason, "regions under LLVM's passes alone")
else:
    check_regions("LLVM alone", optimised)
check_flags()
for each in tap.TARGETS:
    check_divisions(each)
tap.done()
