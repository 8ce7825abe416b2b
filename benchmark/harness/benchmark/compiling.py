"""Overhead, code size, and llc's time and memory, against greedy's."""
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

from ..corpus import Module
from ..toolchain import BUILD, LLC, run
from .measuring import DEFAULT, GREEDY, Allocator, map_with_progress, measure, print_table

PROBE = BUILD / "lib" / "libDLHybridProbe.so"


@dataclass(frozen=True)
class Compiled:
    obj: Path
    # The probe's lines; lib/Compare/Probe.cpp explains them.
    functions: list[dict[str, float]]
    code_bytes: int
    seconds: float
    peak_memory: int


@dataclass(frozen=True)
class Ratios:
    overhead: float
    worst_overhead: float
    code_size: float
    time: float
    peak_memory: float


Builds = dict[tuple[Module, Allocator], Compiled]
Summary = dict[str, dict[Allocator, Ratios]]


def compile_once(bitcode: Path, allocator: Allocator, obj: Path) -> Compiled:
    used = measure(*LLC, "-function-sections", "-load", PROBE, *allocator.flags(), bitcode,
                   "-o", obj)
    functions = [json.loads(line) for line in used.output.splitlines() if line.startswith("{")]
    sections = (line.split() for line in run("llvm-size-22", "-A", obj).splitlines()
                if line.startswith(".text"))
    return Compiled(obj, functions, sum(int(section[1]) for section in sections), used.seconds,
                    used.peak_memory)


def compile_all(modules: Sequence[Module], allocators: Sequence[Allocator], corpus: Path,
                scratch: Path, repeats: int, jobs: int) -> Builds:
    """Greedy and the default effort make the headline, so their times are medians."""
    repeated = [allocator for allocator in allocators if allocator in (GREEDY, DEFAULT)]
    turns = [(module, allocator) for module in modules
             for allocator in [*allocators, *repeated * (repeats - 1)]]

    def take_turn(index: int) -> Compiled:
        module, allocator = turns[index]
        return compile_once(module.bitcode(corpus), allocator, scratch / f"{index}.o")

    samples = defaultdict(list)
    for turn, compiled in zip(turns, map_with_progress("Compiling", take_turn, range(len(turns)),
                                                       jobs)):
        samples[turn].append(compiled)
    return {turn: replace(runs[0], seconds=median(compiled.seconds for compiled in runs))
            for turn, runs in samples.items()}


def overhead_ratio(compiled: Compiled, greedy: Compiled) -> float:
    def weighted_overhead(side: Compiled) -> float:
        return sum(base["size"] * (function["work"] / base["floor"] - 1)
                   for function, base in zip(side.functions, greedy.functions, strict=True)
                   if base["floor"])
    return weighted_overhead(compiled) / weighted_overhead(greedy)


def ratios(pairs: Sequence[tuple[Compiled, Compiled]]) -> Ratios:
    overheads = [overhead_ratio(compiled, greedy) for compiled, greedy in pairs]
    return Ratios(
        geometric_mean(overheads), max(overheads),
        geometric_mean(compiled.code_bytes / greedy.code_bytes for compiled, greedy in pairs),
        sum(compiled.seconds for compiled, _ in pairs) / sum(greedy.seconds for _, greedy in pairs),
        max(compiled.peak_memory / greedy.peak_memory for compiled, greedy in pairs))


def report(builds: Builds, modules: Sequence[Module], allocators: Sequence[Allocator]) -> Summary:
    summary: Summary = {}
    others = [allocator for allocator in allocators if allocator != GREEDY]
    for target in dict.fromkeys(module.target.name for module in modules):
        chosen = [module for module in modules if module.target.name == target]
        summary[target] = {
            allocator: ratios([(builds[module, allocator], builds[module, GREEDY])
                               for module in chosen]) for allocator in allocators}
        print_table(
            f"Allocators on {target}",
            ["Allocator", "Overhead", "Worst program", "Code size", "llc time", "Peak memory"],
            ([allocator.label, row.overhead, row.worst_overhead, row.code_size,
              f"{row.time:.2f}", f"{row.peak_memory:.2f}"]
             for allocator, row in summary[target].items() if allocator != GREEDY))
        print_table(
            f"Overhead by program on {target}",
            ["Program", *(allocator.label for allocator in others)],
            ([module.program.name,
              *(overhead_ratio(builds[module, allocator], builds[module, GREEDY])
                for allocator in others)] for module in chosen))
    return summary
