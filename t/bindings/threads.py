"""Parallel loops, and Python's own threads, with or without a GIL."""

import array
import concurrent.futures
import os
import sys
import sysconfig
import threading

import gate
import tap
from gate import capi, prange
from oracle import agree_on, refused

os.environ["GATE_THREADS"] = "3"


@agree_on(*[(array.array("q", range(-3, n)),) for n in (-3, -2, 5, 3000)])
def reductions(items):
    total, product, least, most, bits = 5, 1.0, 0, -9, 0
    for i in prange(len(items)):
        x = items[i]
        items[i] = 2 * x
        if x == 4:
            continue
        total -= x
        product *= 2 if x < 3 else 1
        least = min(least, x)
        most = max(x, most)
        bits = bits ^ x
    return total, product, least, most, bits


@gate.jit
def row_total(i):
    total = 0
    for j in prange(i):
        total += j
    return total


@agree_on(0, 300)
def nested_loops_and_calls(n):
    total, scales = 0, [n, 2]
    for i in prange(n, 0, -3):
        for j in prange(i):
            total += j * scales[0]
        total += row_total(i)
    return total


@refused("'last' outlasts a round", 9)
def a_variable_that_is_not_reduced(n):
    last = 0
    for i in prange(n):
        last = i
    return last


@refused("'total' outlasts a round", 9)
def a_running_total(n):
    total = 0
    for i in prange(n):
        total += i
        print(total)


@refused("no way out", 9)
def a_break(n):
    for i in prange(n):
        if i > 3:
            break


def test_teams():
    def harmonic(n):
        total = 0.0
        for i in prange(1, n):
            total += 1 / i
        return total

    sums = set()
    for os.environ["GATE_THREADS"] in "1", "7", "3":
        sums.add(gate.jit(harmonic)(10**6))
    tap.ok(len(sums) == 1 and abs(sums.pop() - 14.3927257228657) < 1e-11,
           "a sum of floats is the same on any number of threads")

    seen, barrier = set(), threading.Barrier(3, timeout=60)

    @gate.host
    def meet(i: int) -> None:
        if i:
            seen.add(threading.get_ident())
            barrier.wait()

    @gate.jit
    def together(rounds):
        for i in prange(4):
            x = 0
            for j in range(rounds):
                x ^= x * 3 % 1001 + j
            meet(i if x != -1 else 0)

    together(10**6)
    tap.equal(len(seen), 3, "threads run rounds at once")

    @gate.jit
    def overrun(items, n):
        for i in prange(n):
            items[i] = 1

    tap.raises(IndexError, "index 700000 ", "the earliest round's exception is the loop's",
               overrun, bytearray(700_000), 10**7)


def test_pythons_threads():
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        tap.ok(not sys._is_gil_enabled(), "the GIL stays off")

    @gate.jit
    def triangle(n, unit):
        total = unit * 0
        for i in range(n):
            total += i * unit
        return total

    module = capi.module_parse_file(tap.SOURCE / "t/bindings/sample.gate", None, 0)
    jit, options = capi.jit_new(), capi.options_new()
    capi.options_set_engine(options, capi.ENGINE_FAST)
    capi.jit_define_callback(jit, "callback", abs)
    capi.jit_add(jit, module, options)
    same = capi.jit_function(jit, "same")

    def work(seed):
        unit = (1, 0.5, 1j, True)[seed % 4]
        for n in range(1000, 2000):
            try:
                capi.type_int(module, n % 100 + 1)
            except gate.Error as error:
                assert "another thread" in str(error)
            assert same(n) == n and triangle(n, unit) == n * (n - 1) // 2 * unit
        return True

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        tap.ok(all(pool.map(work, range(16))), "threads build, call and promote one function")

    def cancel(done, total):
        thread = threading.Thread(target=capi.options_set_cancelled, args=[options, True])
        thread.start()
        thread.join()

    capi.options_set_engine(options, capi.ENGINE_LLVM)
    capi.options_set_progress(options, cancel)
    error = tap.raises(gate.Error, "", "another thread may cancel a compile", capi.compile, module,
                       options)
    tap.equal(error.code, capi.ERROR_CANCELLED, "with that code")


test_teams()
test_pythons_threads()
tap.done()
