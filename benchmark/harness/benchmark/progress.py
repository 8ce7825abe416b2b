"""Runs many steps at once, and says how far they are."""
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_with_progress(title: str, work: Callable[[Item], Result], items: Sequence[Item],
                      pool: Executor) -> list[Result]:
    results: list[Result] = []
    with pool:
        for result in pool.map(work, items):
            results.append(result)
            finished = len(results) == len(items)
            if finished or sys.stderr.isatty():
                print(f"{title}: {len(results)}/{len(items)}", end="\n" if finished else "\r",
                      file=sys.stderr)
    return results
