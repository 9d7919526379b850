"""Tiers, the disk cache and pickling, which show in new processes."""

import gc
import importlib.util
import os
import pickle
import weakref

import gate
import tap
from oracle import prints

KERNEL = """\
import gate, sys

FACTOR = {factor}

def term(i):
    return {term}

@gate.jit{options}
def total(n):
    result = 0
    for i in range(n):
        result += term(i) * FACTOR
    return result

def has_llvm():
    return "libLLVM" in open("/proc/self/maps").read()
"""


def kernel(factor=1, term="i", options=""):
    return KERNEL.format(factor=factor, term=term, options=options)


def test_tiers():
    prints(kernel() + """
print(total(10), has_llvm(), "numpy" in sys.modules)
code, = total.specializations
while code.engine == "fast":
    assert total(100_000) == 4999950000
print(code.engine, total(10))
""", "45 False False\nllvm 45\n", "only hot code needs LLVM, and nothing here NumPy")
    prints(kernel() + "print(total(10**7))", "49999995000000\n",
           "a process may end while LLVM works")
    forking = kernel() + """
import os
total(10**7)
if not os.fork():
    while total.specializations[0].engine == "fast":
        total(100_000)
    print(total(10), flush=True)
    os._exit(0)
os.wait()
"""
    if tap.SANITIZERS:
        tap.skip("a sanitizer's allocator may stay locked in the child", "or fork")
    else:
        prints(forking, "45\n", "or fork")

    def make():
        @gate.jit
        def countdown(n):
            return countdown(n - 1) if n else 1 // n
        return countdown

    function = make()
    tap.raises(ZeroDivisionError, "", "a function that has run", function, 3)
    code, function = weakref.ref(function.specializations[0]), None
    gc.collect()
    tap.equal(code(), None, "is freed with its code")


def test_cache():
    folder = tap.directory() / "cache"

    def run(expected, name, where=folder, **changes):
        show = "print(total(10), total.specializations[0].engine == 'llvm' and not has_llvm())"
        prints(kernel(options="(cache=True)", **changes) + show, expected + "\n", name,
               env=os.environ | {"GATE_CACHE_DIR": str(where)})

    run("45 False", "a first process fills the cache")
    run("45 True", "a second has LLVM's code without LLVM")
    (file,) = folder.iterdir()
    run("90 False", "a changed global is seen", factor=2)
    run("55 False", "and a changed helper", term="i + 1")
    whole, other = file.read_bytes(), next(path for path in folder.iterdir() if path != file)
    for content, name in [(whole[:len(whole) // 2], "cut short"), (other.read_bytes(), "another's"),
                          (whole[:200] + bytes([whole[200] ^ 1]) + whole[201:], "damaged")]:
        file.write_bytes(content)
        run("45 False", f"a file that is {name} is passed over")
    tap.equal((file.read_bytes() == whole, len([*folder.iterdir()])), (True, 3), "and replaced")
    run("45 False", "a cache that cannot be written does no harm", where=file / "within")


def test_pickling():
    scale = 3

    @gate.host
    def noted(x: int) -> int:
        return x + 1

    @gate.jit(checks=False)
    def walk(p: gate.ConstPointer[gate.u8], n=2) -> int:
        return noted(p[n]) * scale + walk(p, n - 1) if n else 0

    tap.ok(pickle.loads(pickle.dumps(walk)) is walk, "a function comes back as itself")
    (path := tap.directory() / "walk.pickle").write_bytes(pickle.dumps(walk))
    prints(f"import pickle\nf, g = (pickle.load(open({str(path)!r}, 'rb')) for _ in 'fg')\n"
           "print(f(bytes([9, 1, 2])), f is g, f.checks)", "15 True False\n",
           "another process gets a closure by value, once")
    for method in ("fork", "spawn"):
        prints(kernel(2, "abs(i) if i > 2 else math.floor(0.5)") + f"""
import math, multiprocessing
if __name__ == "__main__":
    total(10**7)
    with multiprocessing.get_context("{method}").Pool(2) as pool:
        print(pool.map(total, [3, 4, 5]))
""", "[0, 6, 14]\n", f"a pool of processes, by {method}")
    if not importlib.util.find_spec("dask"):
        tap.skip("Dask is not installed", "Dask")
        return
    prints(kernel() + """
import dask
if __name__ == "__main__":
    print(dask.compute(*map(dask.delayed(total), [4, 5]), scheduler="processes", num_workers=2))
""", "(6, 10)\n", "Dask")


test_tiers()
test_cache()
test_pickling()
tap.done()
