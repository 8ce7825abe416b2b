"""Turns measurements into ratios to their baselines."""
from collections.abc import Iterable
from statistics import fmean, geometric_mean

from dlhybrid_time import Estimate, estimate

from .results import Results

MEASURES = {
    "overhead": "Executed overhead", "instructions": "Instructions",
    "data_accesses": "Data accesses", "taken_branches": "Taken branches",
    "run_time": "Run time", "code_bytes": "Code size",
    "frame_bytes": "Frame size", "static_overhead": "Static overhead", "llc_time": "llc time",
    "llc_memory": "Peak memory",
}
ALIGNED = "Aligned turns"
# For each program, the ratio of each round, or the one ratio of a measure that repeats exactly.
Samples = dict[str, list[float]]


def targets(results: Results) -> list[str]:
    return sorted({one.target for one in results.measurements.values()}, reverse=True)


def candidates(results: Results) -> list[str]:
    return [name for name, setting in results.settings.items() if setting.baseline != name]


def samples(results: Results, target: str, setting: str, measure: str) -> Samples:
    found = {}
    for own in results.measurements.values():
        if (own.target, own.setting) != (target, setting):
            continue
        base = results.baseline(own)
        if measure in own.rounds:
            found[own.program] = own.rounds[measure]
        elif base and own.figures.get(measure, 0) > 0 and base.figures.get(measure, 0) > 0:
            found[own.program] = [own.figures[measure] / base.figures[measure]]
    return dict(sorted(found.items()))


def aligned_shares(results: Results, target: str, setting: str) -> dict[str, float]:
    """By program. They may be 0, so they are no ratios to the baseline."""
    return dict(sorted((one.program, one.figures.get("aligned_turns", 0) / one.figures["turns"])
                       for one in results.measurements.values()
                       if (one.target, one.setting) == (target, setting)
                       and one.figures.get("turns")))


def mean_share(shares: dict[str, float]) -> float | None:
    return fmean(shares.values()) if shares else None


def by_program(found: Samples) -> dict[str, float]:
    return {program: geometric_mean(ratios) for program, ratios in found.items()}


def mean(found: Samples) -> float | None:
    return geometric_mean(by_program(found).values()) if found else None


def worst(found: Samples) -> float | None:
    return max(by_program(found).values(), default=None)


def interval(programs: Iterable[list[float]]) -> tuple[float | None, float | None, float | None]:
    rounds = list(programs)
    if not rounds:
        return None, None, None
    result: Estimate = estimate(*rounds)
    return result.ratio, result.low, result.high
