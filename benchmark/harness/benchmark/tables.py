"""The tables of one benchmark."""
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from .markdown import Cell, Table
from .ratios import (ALIGNED, MEASURES, aligned_shares, by_program, candidates, interval, mean,
                     mean_share, samples, targets, worst)
from .results import Measurement, Results

KINDS = {"Copies": ("copies",), "Spills": ("spills",), "Reloads": ("reloads",),
         "Folded": ("folded_spills", "folded_reloads", "folded_updates"), "Saves": ("saves",),
         "Restores": ("restores",), "Constants": ("constants",)}
INTERVAL = ("95% from", "95% to")


def label(results: Results, setting: str) -> str:
    return results.settings[setting].label


def executed(results: Results, target: str) -> Table:
    rows = []
    for setting in candidates(results):
        overhead, instructions, data = (samples(results, target, setting, measure) for measure
                                        in ("overhead", "instructions", "data_accesses"))
        rows.append([label(results, setting), len(overhead) or None, mean(overhead),
                     worst(overhead), mean(instructions), worst(instructions), mean(data)])
    return Table(f"Executed on {target}", ["Setting", "Programs", "Overhead", "Worst overhead",
                                           "Instructions", "Worst instructions", "Data accesses"],
                 rows)


def layout(results: Results, target: str) -> Table:
    rows = []
    for setting, description in results.settings.items():
        taken = samples(results, target, setting, "taken_branches")
        rows.append([description.label, len(taken) or None, mean(taken), worst(taken),
                     mean_share(aligned_shares(results, target, setting))])
    return Table(f"Layout on {target}",
                 ["Setting", "Programs", "Taken branches", "Worst program", ALIGNED], rows)


def sizes(results: Results, target: str) -> Table:
    measures = ("code_bytes", "frame_bytes", "static_overhead")
    return Table(f"Sizes and static overhead on {target}",
                 ["Setting", *(MEASURES[measure] for measure in measures)],
                 [[label(results, setting),
                   *(mean(samples(results, target, setting, measure)) for measure in measures)]
                  for setting in candidates(results)])


def timing(results: Results, target: str, measure: str) -> Table:
    rows = []
    for setting in candidates(results):
        times = samples(results, target, setting, measure)
        memory = samples(results, target, setting, "llc_memory") if measure == "llc_time" else {}
        rows.append([label(results, setting), len(times) or None,
                     min(map(len, times.values()), default=None), *interval(times.values()),
                     worst(times), mean(memory), worst(memory)])
    return Table(f"{MEASURES[measure]} on {target}",
                 ["Setting", "Programs", "Rounds", MEASURES[measure], *INTERVAL, "Worst program",
                  "Peak memory", "Worst memory"], rows)


def side_by_side(results: Results, title: str, columns: dict[str, dict[str, float]]) -> Table:
    return Table(title, ["Program", *(label(results, setting) for setting in columns)],
                 [[program, *(column.get(program) for column in columns.values())]
                  for program in sorted(set().union(*columns.values()))])


def programs(results: Results, target: str, measure: str) -> Table:
    return side_by_side(results, f"{MEASURES[measure]} by program on {target}",
                        {setting: by_program(samples(results, target, setting, measure))
                         for setting in candidates(results)})


def aligned_by_program(results: Results, target: str) -> Table:
    return side_by_side(results, f"{ALIGNED} by program on {target}",
                        {setting: aligned_shares(results, target, setting)
                         for setting in results.settings})


def one_setting(results: Results, target: str, setting: str) -> Table:
    measures = ("overhead", "instructions", "data_accesses", "taken_branches")
    counts = [by_program(samples(results, target, setting, measure)) for measure in measures]
    counts.append(aligned_shares(results, target, setting))
    times = samples(results, target, setting, "run_time")
    return Table(f"{label(results, setting)} by program on {target}",
                 ["Program", *(MEASURES[measure] for measure in measures), ALIGNED, "Run time",
                  *INTERVAL],
                 [[program, *(column.get(program) for column in counts),
                   *interval([times[program]] if program in times else [])]
                  for program in sorted({*counts[0], *times})])


def counted_pairs(results: Results, target: str,
                  setting: str) -> Iterator[tuple[Measurement, Measurement]]:
    for program in samples(results, target, setting, "overhead"):
        own = results.measurements[target, program, setting]
        base = results.baseline(own)
        if base and base.figures.get("instructions") and base.figures.get("overhead"):
            yield own, base


def shares(own: Measurement, base: Measurement) -> list[float]:
    return [100 * sum(own.figures.get(name, 0) for name in names) / base.figures["instructions"]
            for names in KINDS.values()]


def kinds(results: Results, target: str, settings: Sequence[str]) -> Table:
    rows: list[list[Cell]] = []
    for setting in settings:
        each = [shares(*pair) for pair in counted_pairs(results, target, setting)]
        if each:
            rows.append([label(results, setting), *map(fmean, zip(*each))])
    return Table(f"Executed by kind on {target}, per 100 of greedy's instructions",
                 ["Setting", *KINDS], rows, decimals=2)


def kinds_by_program(results: Results, target: str) -> Table:
    rows: list[list[Cell]] = [
        [own.program, label(results, setting), *shares(own, base)]
        for setting in results.settings for own, base in counted_pairs(results, target, setting)]
    return Table(f"Executed by kind and program on {target}, per 100 of greedy's instructions",
                 ["Program", "Setting", *KINDS], sorted(rows, key=lambda row: str(row[0])),
                 labels=2, decimals=2)


def functions(results: Results, target: str, setting: str, top: int) -> Iterator[Table]:
    found: list[tuple[float, float, list[Cell]]] = []
    for own, base in counted_pairs(results, target, setting):
        for name, figures in own.functions.items():
            cost, greedy = (100 * side.get("overhead", 0) / base.figures["overhead"]
                            for side in (figures, base.functions.get(name, {})))
            found.append((cost, cost - greedy, [
                own.program, name, cost, greedy,
                *(sum(figures.get(kind, 0) for kind in names) for names in KINDS.values())]))
    for which, order in (("Costliest functions", 0), ("Functions that lose most", 1)):
        ranked = sorted(found, key=lambda entry: -(entry[1] if order else entry[0]))[:top]
        yield Table(f"{which} on {target}, {label(results, setting)}, in percent of greedy's "
                    "overhead in the whole program",
                    ["Program", "Function", "Overhead", "Greedy's", *KINDS],
                    [row for _, loss, row in ranked if loss > 0 or not order], labels=2, decimals=2)


def layout_losses(results: Results, target: str, setting: str, top: int) -> Iterator[Table]:
    def ranked(what: str, whole: str, figure: Callable[[dict[str, int]], int]) -> Table:
        found = [(own.program, name, 100 * figure(figures) / base.figures[whole],
                  100 * figure(base.functions.get(name, {})) / base.figures[whole])
                 for own, base in counted_pairs(results, target, setting) if base.figures.get(whole)
                 for name, figures in own.functions.items()]
        rows = sorted((row for row in found if row[2] > row[3]), key=lambda row: row[3] - row[2])
        return Table(f"Functions that add most {what} on {target}, {label(results, setting)}, in "
                     f"percent of greedy's {whole.replace('_', ' ')} in the whole program",
                     ["Program", "Function", what.capitalize(), "Greedy's"], rows[:top], labels=2,
                     decimals=2)

    yield ranked("taken branches", "taken_branches", lambda one: one.get("taken_branches", 0))
    yield ranked("unaligned turns", "turns",
                 lambda one: one.get("turns", 0) - one.get("aligned_turns", 0))


def huge(results: Results, setting: str) -> Table:
    return Table(f"Huge functions, {label(results, setting)}",
                 ["Function", "Target", "llc time", "Peak memory", "Growth of our pass"],
                 [[one.program, one.target, *(one.figures.get(f"huge_{name}")
                                              for name in ("llc_time", "llc_memory", "growth"))]
                  for one in results.measurements.values() if one.setting == setting],
                 labels=2, decimals=2)


def all_tables(results: Results, top: int | None) -> Iterator[Table]:
    """`top` asks for the details, with that many functions."""
    for target in targets(results):
        yield executed(results, target)
        yield programs(results, target, "overhead")
        yield kinds(results, target, list(results.settings))
        yield layout(results, target)
        yield programs(results, target, "taken_branches")
        yield aligned_by_program(results, target)
        yield timing(results, target, "run_time")
        yield programs(results, target, "run_time")
        yield sizes(results, target)
        yield timing(results, target, "llc_time")
        if top is not None:
            yield kinds_by_program(results, target)
            yield programs(results, target, "static_overhead")
            yield programs(results, target, "llc_time")
            for setting in candidates(results):
                yield one_setting(results, target, setting)
                yield from functions(results, target, setting, top)
                yield from layout_losses(results, target, setting, top)
    for setting in candidates(results):
        yield huge(results, setting)
