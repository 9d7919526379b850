"""What a benchmark in Python needs: timing, and the lines that bench/run.py reads."""

import math
import os
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

Key = TypeVar("Key")

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 5))
CPU_TIME = "BENCH_CPU_TIME" in os.environ
IS_TRIAL = CPU_TIME or "BENCH_ROUNDS" in os.environ


def now() -> float:
    """The clock, in seconds."""
    if not CPU_TIME:
        return time.perf_counter()
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(run: Callable[[], object]) -> float:
    """How long one call takes."""
    start = now()
    run()
    return now() - start


def race(contenders: Mapping[Key, Callable[[], object]]) -> dict[Key, float]:
    """Runs the contenders in turn, round after round, and gives each one's best time."""
    best = dict.fromkeys(contenders, math.inf)
    for _ in range(ROUNDS):
        for key, run in contenders.items():
            best[key] = min(best[key], seconds(run))
    return best


def check(is_right: object, message: str) -> None:
    """Ends the benchmark as failed unless a result is right."""
    if not is_right:
        sys.exit(message)


def execute(*command: object) -> str:
    """Runs a command that must succeed, and gives what it printed."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True)
    status = result.returncode
    check(not status, f"{shlex.join(words)}: status {status}\n{result.stderr}")
    return result.stdout


def begin(title: str, method: str) -> None:
    """Starts the section. The method says what is measured, in Markdown."""
    print(f"## {title}\n\n{method}\n")


def compare(work: str, value: float, unit: str, peer: str, peer_value: float,
            most: float = 0) -> None:
    """A figure beside a peer's. The unit "s" is scaled to fit. `most` is the ratio's target."""
    print(work, value, unit, peer, peer_value, most, sep="\t", flush=True)


def figure(work: str, value: float, unit: str, most: float = 0) -> None:
    """A figure alone. `most` is its target."""
    compare(work, value, unit, "", 0, most)


def amount(value: float, unit: str) -> str:
    """A figure to three digits, with its unit."""
    if unit == "s":
        scales = [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]
        scale, unit = next((pair for pair in scales if value >= pair[0]), (1e-9, "ns"))
        value /= scale
    digits = f"{value:#.3g}" if value < 99.95 else f"{value:,.0f}"
    return digits + unit if unit == "x" else f"{digits} {unit}".rstrip()


def table(heads: list[str], rows: list[list[str]]) -> list[str]:
    """The lines of a table in Markdown."""
    return [f"| {' | '.join(cells)} |" for cells in (heads, ["---"] * len(heads), *rows)]
