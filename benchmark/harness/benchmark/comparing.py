"""Sets two benchmarks side by side, such as those of two commits."""
from collections.abc import Iterator

from .markdown import Cell, Table
from .ratios import MEASURES, Samples, candidates, interval, mean, samples, targets
from .results import Results
from .tables import INTERVAL

HEADER = ("Old", "New", "New / old", *INTERVAL)


def change(old: Samples, new: Samples) -> list[Cell]:
    # The mean over the new rounds and the inverted old ones is the square root of the change.
    roots = interval([*new.values(), *([1 / ratio for ratio in rounds] for rounds in old.values())])
    return [mean(old), mean(new), *(root and root ** 2 for root in roots)]


def in_both(old: Samples, new: Samples) -> tuple[Samples, Samples]:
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
            for measure in ("overhead", "run_time"):
                before, after = pairs[measure]
                yield Table(f"{MEASURES[measure]} by program, {where}", ["Program", *HEADER],
                            [[name, *change({name: before[name]}, {name: after[name]})]
                             for name in before])
