"""Sets two benchmarks side by side, such as those of two commits."""
from collections.abc import Iterator
from typing import TypeVar

from .markdown import Cell, Table
from .ratios import (ALIGNED, MEASURES, Samples, aligned_shares, candidates, interval, mean,
                     mean_share, samples, targets)
from .results import Results
from .tables import INTERVAL

HEADER = ("Old", "New", "New / old", *INTERVAL)
Figure = TypeVar("Figure")


def change(old: Samples, new: Samples) -> list[Cell]:
    # The mean over the new rounds and the inverted old ones is the square root of the change.
    roots = interval([*new.values(), *([1 / ratio for ratio in rounds] for rounds in old.values())])
    return [mean(old), mean(new), *(root and root ** 2 for root in roots)]


def in_both(old: dict[str, Figure],
            new: dict[str, Figure]) -> tuple[dict[str, Figure], dict[str, Figure]]:
    shared = [program for program in old if program in new]
    return {name: old[name] for name in shared}, {name: new[name] for name in shared}


def compare(old: Results, new: Results) -> Iterator[Table]:
    for target in targets(new):
        for setting in (name for name in candidates(new) if name in old.settings):
            pairs = {measure: in_both(samples(old, target, setting, measure),
                                      samples(new, target, setting, measure))
                     for measure in MEASURES}
            where = f"{new.settings[setting].label} on {target}"
            yield Table(where, ["Measure", "Programs", *HEADER],
                        [[MEASURES[measure], len(before) or None, *change(before, after)]
                         for measure, (before, after) in pairs.items()])
            for measure in ("overhead", "taken_branches", "run_time"):
                before, after = pairs[measure]
                yield Table(f"{MEASURES[measure]} by program, {where}", ["Program", *HEADER],
                            [[name, *change({name: before[name]}, {name: after[name]})]
                             for name in before])
            was, now = in_both(*(aligned_shares(side, target, setting) for side in (old, new)))
            rows: list[list[Cell]] = [[name, was[name], now[name]] for name in was]
            rows.append(["Mean", mean_share(was), mean_share(now)])
            yield Table(f"{ALIGNED}, {where}", ["Program", "Old", "New"], rows)
