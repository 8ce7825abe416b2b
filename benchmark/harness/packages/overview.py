"""Sets the applications' configurations side by side, for the manual."""
from collections.abc import Callable, Sequence
from statistics import geometric_mean

from dlhybrid_time import estimate

from ..benchmark import pages, ratios
from ..benchmark.markdown import Cell, Table
from ..benchmark.plot import Panel
from ..benchmark.results import Results
from ..benchmark.settings import DEFAULT
from .results import Measurement

LABELS = {"O2": "-O2", "distribution": "Distribution", "thinlto": "ThinLTO", "pgo": "PGO"}
Figure = Callable[[Measurement], list[float]]


def samples(measured: Sequence[Measurement], configuration: str, figure: Figure) -> ratios.Samples:
    return {each.application: figure(each) for each in measured
            if each.configuration == configuration and figure(each)}


def cell(*rounds: list[float]) -> Cell:
    if not rounds or not all(rounds):
        return None
    found = estimate(*rounds)
    return f"{found.ratio:.3f}" + (f" ±{found.high - found.ratio:.3f}" if found.high else "")


def table(measured: Sequence[Measurement], columns: dict[str, ratios.Samples]) -> str:
    names = dict.fromkeys(each.application for each in measured)
    rows = [[name, *(cell(found.get(name, [])) for found in columns.values())] for name in names]
    if any(len(found) > 1 for found in columns.values()):
        rows.append(["Geometric mean", *(cell(*found.values()) for found in columns.values())])
    return Table("", ["Application", *columns], rows).markdown() if measured else ""


def named_tables(measured: Sequence[Measurement]) -> dict[str, str]:
    def by_configuration(figure: Figure, title: str = "") -> dict[str, ratios.Samples]:
        return {title + label: samples(measured, name, figure) for name, label in LABELS.items()}

    return {
        "applications": table(measured, by_configuration(lambda each: each.run_time)),
        "application costs": table(measured, {
            **by_configuration(lambda each: each.build_time, "Build time, "),
            **by_configuration(lambda each: [each.code_size], "Code, ")}),
        "application controls": table(measured, {
            "Greedy again": samples(measured, "distribution", lambda each: each.same_build),
            "Greedy plus 1%": samples(measured, "distribution",
                                      lambda each: each.planted_slowdown)})}


def run_times(measured: Sequence[Measurement], small: Results) -> Panel:
    """Each application, and then the mean and the worst of the small programs."""
    series = {label: samples(measured, name, lambda each: each.run_time)
              for name, label in LABELS.items()}
    for name, setting in (("O2", DEFAULT), ("pgo", pages.WITH_PGO)):
        if found := ratios.samples(small, "x86_64", setting.name, "run_time"):
            series[LABELS[name]] |= {
                "small, mean": [geometric_mean(each) for each in zip(*found.values())],
                "small, worst": max(found.values(), key=geometric_mean)}
    return "Run time, as a ratio to greedy's", series
