"""Run time and llc's time, by the method of dlhybrid-time."""
import os
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from dlhybrid_time import Command, CommandFailed, Usage, layouts, run_round

from ..toolchain import LLC, Failure, llvm_tool, run
from .compiling import Build
from .progress import Item, Result, map_with_progress
from .results import Results

SLOWDOWN = Path(__file__).with_name("slowdown.c")


def map_on_cores(title: str, work: Callable[[Item, int], Result], items: Sequence[Item],
                 jobs: int) -> list[Result]:
    """Each call of `work` gets a core to itself."""
    free: SimpleQueue[int] = SimpleQueue()
    for core in sorted(os.sched_getaffinity(0))[-jobs:]:
        free.put(core)

    def on_a_free_core(item: Item) -> Result:
        core = free.get()
        try:
            return work(item, core)
        finally:
            free.put(core)

    return map_with_progress(title, on_a_free_core, items, ThreadPoolExecutor(free.qsize()))


def time_pair(baseline: Command, candidate: Command, number: int, core: int) -> tuple[Usage, Usage]:
    try:
        return run_round(baseline, candidate, number, core)
    except CommandFailed as error:
        raise Failure(str(error)) from None


def shuffle_flag(layout: int) -> str:
    """Where functions and data lie moves a program's time by more than allocators do."""
    return f"-Wl,--shuffle-sections=.text*={layout},--randomize-section-padding={layout}"


def measure_run_time(baselines: dict[Build, Build], rounds: int, jobs: int,
                     results: Results) -> None:
    builds = [build for build in baselines
              if build.module.target.is_native and build.module.program.runs]
    objects = {build: build.object_file() for one in builds for build in (one, baselines[one])}

    def time_round(turn: tuple[int, Build], core: int) -> float:
        number, build = turn
        with tempfile.TemporaryDirectory() as scratch:
            # Names of one length, since the length moves the stack.
            programs = [Path(scratch, name) for name in "ab"]
            for side, program, layout in zip((baselines[build], build), programs, layouts(number)):
                planted = [str(slowdown)] if side.setting.has_planted_slowdown else []
                side.module.target.link(objects[side], program, shuffle_flag(layout), *planted)
            base, own = time_pair(programs[:1], programs[1:], number, core)
        if own.output != base.output:
            raise Failure(f"{build} prints something else than with greedy")
        return own.seconds / base.seconds

    turns = [(number, build) for number in range(rounds) for build in builds]
    with tempfile.TemporaryDirectory() as shared:
        slowdown = Path(shared, "slowdown.o")
        run(llvm_tool("clang"), "-O2", "-fPIC", "-c", SLOWDOWN, "-o", slowdown)
        ratios = map_on_cores("Timing programs", time_round, turns, jobs)
    for (_, build), ratio in zip(turns, ratios):
        results.of(build.module, build.setting).add_round("run_time", ratio)


def measure_llc(baselines: dict[Build, Build], rounds: int, jobs: int, results: Results) -> None:
    def command(build: Build, file: Path) -> Command:
        return [*LLC, *build.setting.flags(), file, "-o", os.devnull]

    def time_round(turn: tuple[int, Build], core: int) -> dict[str, float]:
        number, build = turn
        baseline = baselines[build]
        base, own = zip(*(time_pair(command(baseline, theirs), command(build, ours), number, core)
                          for theirs, ours in zip(baseline.files, build.files, strict=True)))
        return {"llc_time": sum(one.seconds for one in own) / sum(one.seconds for one in base),
                "llc_memory": (max(one.peak_kibibytes for one in own)
                               / max(one.peak_kibibytes for one in base))}

    builds = sorted((build for build in baselines if not build.setting.has_planted_slowdown),
                    key=lambda build: -build.bitcode_bytes)
    turns = [(number, build) for build in builds for number in range(rounds)]
    for (_, build), ratios in zip(turns, map_on_cores("Timing llc", time_round, turns, jobs)):
        for measure, ratio in ratios.items():
            results.of(build.module, build.setting).add_round(measure, ratio)
