"""Checks the code of a few validation programs, and holds their counts to recorded values."""
from dataclasses import replace
from pathlib import Path

from ..files import update_file
from ..module import TRAINING_ARGUMENT
from ..toolchain import ROOT, Failure
from .markdown import Cell, Table, print_tables
from .ratios import ALIGNED, MEASURES, aligned_shares, mean, mean_share, samples, targets
from .results import Results
from .settings import DEFAULT

PROGRAMS = ["mujs", "cmark", "stb_sprintf"]
# The second workload is the shorter one.
ARGUMENTS = (TRAINING_ARGUMENT,)
# The checks change no code, so one run of llc serves them and the counts.
SETTING = replace(DEFAULT, options=("-verify-machineinstrs", "-dlhybrid-verify"))
RECORD = ROOT / "benchmark" / "gate.json"
# The overhead leaves out rebuilt values, so the instructions are held too.
ALLOWED_LOSS = {"overhead": 0.005, "instructions": 0.002, "taken_branches": 0.005}
ALLOWED_LOSS_OF_SHARE = 0.01
# A record that is far too easy would hide the next loss.
ALLOWED_GAIN = 0.02


def record(results: Results, path: Path = RECORD) -> None:
    kept = (*ALLOWED_LOSS, "turns", "aligned_turns")
    held = {key: replace(one, functions={}, figures={name: one.figures[name] for name in kept})
            for key, one in sorted(results.measurements.items())}
    update_file(path, replace(results, measurements=held).to_json(indent=1).encode())


def check(results: Results, recorded: Results) -> None:
    if not results.measurements.keys() <= recorded.measurements.keys():
        raise Failure(f"{RECORD}: it lacks a program or a target; see --record-gate")
    rows: list[list[Cell]] = []
    faults = []
    for target in targets(results):
        for measure, allowed_loss in ALLOWED_LOSS.items():
            before, now = (mean(samples(side, target, SETTING.name, measure))
                           for side in (recorded, results))
            rows.append([target, MEASURES[measure], before, now])
            if not before or not now:
                faults.append(f"{measure} on {target} has no record")
            elif not -ALLOWED_GAIN <= now / before - 1 <= allowed_loss:
                faults.append(f"{measure} on {target} moved by {now / before - 1:+.1%}")
        was, share = (mean_share(aligned_shares(side, target, SETTING.name)) or 0.0
                      for side in (recorded, results))
        rows.append([target, ALIGNED, was, share])
        if not -ALLOWED_GAIN <= was - share <= ALLOWED_LOSS_OF_SHARE:
            faults.append(f"aligned turns on {target} moved from {was:.1%} to {share:.1%}")
    print_tables([Table(f"The mean of {', '.join(PROGRAMS)}",
                        ["Target", "Measure", "Recorded", "Now"], rows, labels=2, decimals=4)])
    if faults:
        raise Failure(f"{'; '.join(faults)}. If that is meant, run `scripts/benchmark "
                      f"--record-gate` and commit {RECORD.relative_to(ROOT)}")
