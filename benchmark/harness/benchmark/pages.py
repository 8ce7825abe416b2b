"""Fills the marked places of Markdown pages with a benchmark's figures."""
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..files import update_file
from ..toolchain import TARGETS, Failure
from . import tables
from .markdown import Cell, Table, show
from .ratios import MEASURES, Samples, by_program, candidates, interval, mean, samples
from .results import Results
from .settings import DEFAULT, GREEDY

PLACE = re.compile(r"(<!-- figures: ([^>]*) -->\n).*?(<!-- end -->)", re.DOTALL)
WITH_PGO = DEFAULT.with_profile("pgo")
# The settings that run on every program, and those that run on a few.
MAIN = ("greedy", "effort1", "tuned", "estimates", "greedy+pgo", "effort1+pgo", "tuned+pgo",
        "effort1+true", "control", "planted")
OTHERS = ("greedy", "effort1", "effort0", "effort2", "effort3", "heuristic", "heuristic0", "rules",
          "basic", "pbqp", "control")


def headline(results: Results) -> Table:
    columns = [(target, setting.name) for target in TARGETS for setting in (DEFAULT, WITH_PGO)]

    def row(measure: str, figure: Callable[[Samples], Cell] = mean, what: str = "") -> list[Cell]:
        return [MEASURES[measure] + what,
                *(figure(samples(results, *column, measure)) for column in columns)]

    def margin(found: Samples) -> Cell:
        ratio, _, high = interval(found.values())
        return high - ratio if ratio and high else None

    def worst_program(found: Samples) -> Cell:
        ranked = sorted((ratio, name) for name, ratio in by_program(found).items())
        return "{:.3f} ({})".format(*ranked[-1]) if ranked else None

    return Table("Headline", ["", "x86-64", "x86-64, PGO", "AArch64", "AArch64, PGO"], [
        row("run_time"), row("run_time", margin, ", 95% margin"),
        row("run_time", worst_program, ", worst program"),
        row("instructions"), row("instructions", worst_program, ", worst program"),
        row("taken_branches"), row("overhead"), row("code_bytes"), row("llc_time")])


def overview(results: Results) -> Table:
    measures = ("run_time", "instructions", "overhead", "code_bytes", "llc_time")
    return Table("Overview", ["Setting", *(MEASURES[measure] for measure in measures)],
                 [[tables.label(results, setting),
                   *(mean(samples(results, "x86_64", setting, measure)) for measure in measures)]
                  for setting in candidates(results)])


def named_tables(everything: Results, few: Sequence[str]) -> dict[str, Table]:
    results = everything.only(MAIN)
    named = {"headline": headline(results), "others": overview(everything.only(OTHERS, few))}
    shown = [setting.name for setting in (GREEDY, DEFAULT, WITH_PGO.baseline, WITH_PGO)]
    for target in TARGETS:
        named |= {f"executed {target}": tables.executed(results, target),
                  f"layout {target}": tables.layout(results, target),
                  f"kinds {target}": tables.kinds(results, target, shown),
                  f"sizes {target}": tables.sizes(results, target),
                  f"run time {target}": tables.timing(results, target, "run_time"),
                  f"llc {target}": tables.timing(results.only(shown), target, "llc_time")}
    was_run = DEFAULT.name in results.settings
    named["huge"] = tables.huge(results, DEFAULT.name) if was_run else Table("", [], [])
    return named


def fill(page: Path, results: Results, few: Sequence[str], **more: str) -> None:
    """`more` has the Markdown of other scripts' tables, or "" for one that has not run."""
    texts = {name: table.markdown() if table.filled_rows() else ""
             for name, table in named_tables(results, few).items()} | more
    texts["machine"] = f"Measured on: {show(results.machine, 0)}.\n"

    def filled(place: re.Match[str]) -> str:
        if place[2] not in texts:
            raise Failure(f"{page}: there are no figures named '{place[2]}'")
        return "\n".join([place[1], texts[place[2]] or "Not measured.\n", place[3]])

    update_file(page, PLACE.sub(filled, page.read_text()).encode())
