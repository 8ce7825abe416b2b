"""Holds Duktape's executed overhead to a recorded value, so that a loss cannot land unseen."""
from dataclasses import replace
from pathlib import Path

from ..files import update_file
from ..toolchain import ROOT, Failure
from .markdown import Cell, Table, print_tables
from .ratios import MEASURES, mean, samples, targets
from .results import Results
from .settings import DEFAULT

PROGRAM = "duktape"
RECORD = ROOT / "benchmark" / "gate.json"
# The overhead leaves out rebuilt values, so the instructions are held too.
ALLOWED_LOSS = {"overhead": 0.005, "instructions": 0.002}
# A record that is far too easy would hide the next loss.
ALLOWED_GAIN = 0.02


def record(results: Results, path: Path = RECORD) -> None:
    held = {key: replace(one, functions={}, figures={name: one.figures[name]
                                                     for name in ALLOWED_LOSS})
            for key, one in sorted(results.measurements.items())}
    update_file(path, replace(results, measurements=held).to_json(indent=1).encode())


def check(results: Results, recorded: Results) -> None:
    rows: list[list[Cell]] = []
    faults = []
    for target in targets(results):
        for measure, allowed_loss in ALLOWED_LOSS.items():
            before, now = (mean(samples(side, target, DEFAULT.name, measure))
                           for side in (recorded, results))
            rows.append([target, MEASURES[measure], before, now])
            if not before or not now:
                faults.append(f"{measure} on {target} has no record")
            elif not -ALLOWED_GAIN <= now / before - 1 <= allowed_loss:
                faults.append(f"{measure} on {target} moved by {now / before - 1:+.1%}")
    print_tables([Table("Duktape against greedy", ["Target", "Measure", "Recorded", "Now"], rows,
                        labels=2, decimals=4)])
    if faults:
        raise Failure(f"{'; '.join(faults)}. If that is meant, run `scripts/benchmark "
                      f"--record-gate` and commit {RECORD.relative_to(ROOT)}")
