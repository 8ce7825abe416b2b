"""The allocators to compare, what a command uses, and how figures are printed."""
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ..toolchain import PLUGIN, ROOT, Failure, plugin_flags

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Allocator:
    label: str
    options: str
    is_ours: bool = False

    def flags(self) -> list[str]:
        loading = plugin_flags(PLUGIN) if self.is_ours else []
        return [*loading, *shlex.split(self.options)]


EFFORTS = {f"effort{effort}": Allocator(f"effort {effort}", f"-dlhybrid-effort={effort}", True)
           for effort in range(4)}
ALLOCATORS = {
    "greedy": Allocator("greedy", ""),
    "tuned": Allocator("tuned greedy", "-regalloc-csr-first-time-cost=16384"),
    "basic": Allocator("basic", "-regalloc=basic"),
    "pbqp": Allocator("PBQP", "-regalloc=pbqp"),
    **EFFORTS,
    "heuristic0": Allocator("effort 0 without the LSTM",
                            "-dlhybrid-effort=0 -dlhybrid-predictor=heuristic", True),
    "heuristic": Allocator("effort 1 without the LSTM", "-dlhybrid-predictor=heuristic", True),
    "paper": Allocator("effort 1 with the paper's model",
                       shlex.quote(f"-dlhybrid-model={ROOT / 'models' / 'paper.pt'}"), True),
}
# The paper's model needs libtorch, and is slow.
USUAL = [name for name in ALLOCATORS if name != "paper"]
GREEDY = ALLOCATORS["greedy"]
DEFAULT = ALLOCATORS["effort1"]


@dataclass(frozen=True)
class Usage:
    output: str
    seconds: float
    peak_memory: int


def measure(*command: str | Path) -> Usage:
    """Runs a command. Its time is processor time, which other work disturbs least."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    if process.returncode:
        raise Failure(f"status {process.returncode} from: {shlex.join(map(str, command))}\n"
                      f"{output[-2000:]}")
    return Usage(output, used.ru_utime + used.ru_stime, used.ru_maxrss)


def map_with_progress(title: str, work: Callable[[Item], Result], items: Sequence[Item],
                      jobs: int) -> list[Result]:
    results: list[Result] = []
    with ThreadPoolExecutor(jobs) as pool:
        for result in pool.map(work, items):
            results.append(result)
            finished = len(results) == len(items)
            if finished or sys.stderr.isatty():
                print(f"{title}: {len(results)}/{len(items)}", end="\n" if finished else "\r",
                      file=sys.stderr)
    return results


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
        cells = (cell if isinstance(cell, str) else f"{cell:.3f}" for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
