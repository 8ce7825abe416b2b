"""How the compiled programs run on this machine, against greedy's."""
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import geometric_mean, quantiles

from ..corpus import Module
from ..toolchain import Failure, run
from .compiling import Builds
from .measuring import GREEDY, Allocator, map_with_progress, measure, print_table


def link(builds: Builds, module: Module, allocator: Allocator, *flags: str) -> Path:
    obj = builds[module, allocator].obj
    module.target.link(obj, obj.with_suffix(""), *flags)
    return obj.with_suffix("")


def count_events(executable: Path) -> tuple[int, int]:
    """Returns the instructions and the data accesses."""
    profile = executable.with_suffix(".cachegrind")
    run("valgrind", "--tool=cachegrind", "--cache-sim=yes", f"--cachegrind-out-file={profile}",
        executable)
    fields = {line.split(":")[0]: line.split()[1:] for line in profile.read_text().splitlines()
              if line.startswith(("events:", "summary:"))}
    events = dict(zip(fields["events"], map(int, fields["summary"])))
    return events["Ir"], events["Dr"] + events["Dw"]


def report_counts(builds: Builds, modules: Sequence[Module], ours: Allocator, jobs: int) -> None:
    turns = list(product(modules, (GREEDY, ours)))
    counts = dict(zip(turns, map_with_progress(
        "Counting", lambda turn: count_events(link(builds, *turn)), turns, jobs)))
    rows = {module.program.name: [mine / theirs for mine, theirs
                                  in zip(counts[module, ours], counts[module, GREEDY])]
            for module in modules}
    rows["geometric mean"] = [geometric_mean(column) for column in zip(*rows.values())]
    print_table(f"Executed counts, {ours.label}", ["Program", "Instructions", "Data accesses"],
                ([name, *row] for name, row in rows.items()))


def time_ratio(builds: Builds, module: Module, ours: Allocator, round_number: int) -> float:
    """Code placement alone moves times by more than allocators do, so each round has its own."""
    shuffle = f"-Wl,--shuffle-sections=.text*={round_number + 1}"
    order = (GREEDY, ours) if round_number % 2 else (ours, GREEDY)
    used = {allocator: measure(link(builds, module, allocator, shuffle)) for allocator in order}
    if used[ours].output != used[GREEDY].output:
        raise Failure(f"{module} prints something else with {ours.label} than with greedy")
    return used[ours].seconds / used[GREEDY].seconds


def report_times(builds: Builds, modules: Sequence[Module], ours: Allocator, rounds: int) -> None:
    by_round = map_with_progress(
        "Timing", lambda number: [time_ratio(builds, module, ours, number) for module in modules],
        range(rounds), jobs=1)
    samples = {module.program.name: [ratios[index] for ratios in by_round]
               for index, module in enumerate(modules)}
    samples["geometric mean"] = [geometric_mean(ratios) for ratios in by_round]
    print_table(f"Run time, {ours.label}, {rounds} rounds",
                ["Program", "Lower quartile", "Median", "Upper quartile"],
                ([name, *quantiles(ratios, method="inclusive")]
                 for name, ratios in samples.items()))
