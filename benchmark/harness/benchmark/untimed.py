"""The measures that need no clock, and so no quiet machine."""
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import quote

from ..files import update_file
from ..toolchain import Failure
from .assembling import code_bytes, frame_bytes
from .cache import digest
from .compiling import Build
from .counting.executed import FIGURES, CountedProgram, Executed, counting_digest
from .progress import Result, map_with_progress
from .results import Results


def for_both_sides(title: str, work: Callable[[Build], Result], baselines: dict[Build, Build],
                   jobs: int) -> dict[Build, Result]:
    # The largest start first, so that the cores finish together.
    builds = sorted(dict.fromkeys([*baselines.values(), *baselines]),
                    key=lambda build: -build.bitcode_bytes)
    # Processes also keep this one small: its peak memory would count towards llc's.
    return dict(zip(builds, map_with_progress(title, work, builds, ProcessPoolExecutor(jobs))))


def counted(build: Build) -> CountedProgram:
    assembly = build.assembly()
    try:
        return CountedProgram(assembly, build.module.target, build.cache, *build.arguments)
    except Failure as error:
        raise Failure(f"{build}: {error}") from None


def count(listings: Path | None, build: Build) -> Executed:
    if listings:
        name = f"{build.module.program.name}.{quote(build.setting.name, safe='+ ')}.txt"
        update_file(listings / build.module.target.name / name,
                    counted(build).listing().encode(errors="surrogateescape"))
    key = digest(build.packed_assembly(), counting_digest(), *build.arguments)
    return build.cache.value(f"{key}.executed", lambda: counted(build).tally())


def measure_counts(baselines: dict[Build, Build], listings: Path | None, jobs: int,
                   results: Results) -> None:
    running = {build: base for build, base in baselines.items() if build.module.program.runs}
    found = for_both_sides("Counting", partial(count, listings), running, jobs)
    for build, executed in found.items():
        if executed["output"] != found[running.get(build, build)]["output"]:
            raise Failure(f"{build} prints something else than with greedy")
        measurement = results.of(build.module, build.setting)
        measurement.functions = executed["functions"]
        for name in FIGURES:
            measurement.figures[name] = sum(one[name] for one in measurement.functions.values())


def sizes(build: Build) -> dict[str, int]:
    obj = build.object_file()
    return build.cache.value(f"{obj.stem}.sizes", lambda: {"code_bytes": code_bytes(obj),
                                                           "frame_bytes": frame_bytes(obj)})


def measure_sizes(baselines: dict[Build, Build], jobs: int, results: Results) -> None:
    for build, found in for_both_sides("Measuring sizes", sizes, baselines, jobs).items():
        results.of(build.module, build.setting).figures.update(found)


def static_overhead(functions: list[dict[str, float]], baseline: list[dict[str, float]]) -> float:
    pairs = [pair for pair in zip(functions, baseline, strict=True) if pair[0]["floor"]]
    return (sum(base["size"] * function["overhead"] / function["floor"]
                for function, base in pairs)
            / sum(base["size"] for _, base in pairs))


def measure_static(baselines: dict[Build, Build], probe: Path, jobs: int, results: Results) -> None:
    # True counts change the weights, so such a figure would say nothing beside greedy's.
    alike = {build: base for build, base in baselines.items() if build.files == base.files}
    found = for_both_sides("Probing", partial(Build.probed_functions, probe=probe), alike, jobs)
    for build, functions in found.items():
        results.of(build.module, build.setting).figures["static_overhead"] = static_overhead(
            functions, found[alike.get(build, build)])
