"""A seeded slice of the decoder's fuzz target; or, given SECONDS, a long run under libFuzzer, which
also starts from the specification's modules if they are here."""

import shutil
import sys
from pathlib import Path

import scripts
import tap

RUNS = 10000


def modules(some_scripts):
    return [path for script in some_scripts for path in sorted(script.directory.glob("*.wasm"))]


tap.require("wast2json", "wat2wasm")
seeds = [scripts.host_module(), *modules(scripts.own_scripts())]
if sys.argv[1:]:
    corpus = Path("corpus/wasm")
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds + modules(map(scripts.Script, scripts.specification()))):
        shutil.copy(seed, corpus / f"seed{index}")
    sys.exit(tap.run(tap.BUILD / "t/wasm/decoder_libfuzzer", f"-max_total_time={sys.argv[1]}",
                     "-max_len=4096", "-timeout=60", "-rss_limit_mb=4096", "-artifact_prefix=wasm-",
                     "-print_final_stats=1", corpus, capture_output=False).returncode)

result = tap.run(tap.BUILD / "t/wasm/decoder", RUNS, *seeds, cwd=tap.directory())
kept = tap.BUILD / "t/wasm/decoder.failure"
if result.returncode:
    shutil.copy(tap.directory() / "input", kept)
if tap.ok(not result.returncode, f"{RUNS} inputs break no rule",
          f"status {result.returncode}; the input is in {kept}\n{result.stderr}"):
    tap.ok(int(result.stdout) > RUNS / 10, "many are accepted", result.stdout)
tap.done()
