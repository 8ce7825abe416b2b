"""Fills the marked places of Markdown pages with a benchmark's figures."""
import re
from pathlib import Path

from ..files import update_file
from ..toolchain import TARGETS, Failure
from . import tables
from .markdown import Cell, Table, show
from .ratios import MEASURES, interval, mean, samples, worst
from .results import Results
from .settings import DEFAULT, GREEDY

PLACE = re.compile(r"(<!-- figures: ([^>]*) -->\n).*?(<!-- end -->)", re.DOTALL)
WITH_PGO = DEFAULT.with_profile("pgo")


def headline(results: Results) -> Table:
    columns = [(target, setting.name) for target in TARGETS for setting in (DEFAULT, WITH_PGO)]
    found = {measure: [samples(results, *column, measure) for column in columns]
             for measure in MEASURES}

    def margin(ratio: float | None, _: float | None, high: float | None) -> float | None:
        return high - ratio if ratio and high else None

    def row(measure: str) -> list[Cell]:
        return [MEASURES[measure], *map(mean, found[measure])]

    return Table("Headline", ["", "x86-64", "x86-64, PGO", "AArch64", "AArch64, PGO"], [
        row("overhead"), ["Executed overhead, worst program", *map(worst, found["overhead"])],
        row("instructions"), row("run_time"),
        ["Run time, 95% margin", *(margin(*interval(one.values())) for one in found["run_time"])],
        row("code_bytes"), row("llc_time")])


def named_tables(results: Results) -> dict[str, Table]:
    named = {"headline": headline(results)}
    shown = [setting.name for setting in (GREEDY, DEFAULT, WITH_PGO.baseline, WITH_PGO)]
    for target in TARGETS:
        named |= {f"executed {target}": tables.executed(results, target),
                  f"layout {target}": tables.layout(results, target),
                  f"kinds {target}": tables.kinds(results, target, shown),
                  f"sizes {target}": tables.sizes(results, target),
                  f"run time {target}": tables.timing(results, target, "run_time"),
                  f"llc {target}": tables.timing(results, target, "llc_time")}
    was_run = DEFAULT.name in results.settings
    named["huge"] = tables.huge(results, DEFAULT.name) if was_run else Table("", [], [])
    return named


def fill(page: Path, results: Results) -> None:
    texts = {name: table.markdown() if table.filled_rows() else "Not measured.\n"
             for name, table in named_tables(results).items()}
    texts["machine"] = f"Measured on: {show(results.machine, 0)}.\n"

    def filled(place: re.Match[str]) -> str:
        if place[2] not in texts:
            raise Failure(f"{page}: there are no figures named '{place[2]}'")
        return f"{place[1]}\n{texts[place[2]]}\n{place[3]}"

    update_file(page, PLACE.sub(filled, page.read_text()).encode())
