"""Compares an application's builds with greedy's, by the method of dlhybrid-time."""
import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import replace

from dlhybrid_time import layouts

from ..benchmark.measuring import describe_machine
from ..benchmark.timed import SLOWDOWN, shuffle_flag, time_pair
from ..toolchain import Failure, llvm_tool, run
from .building import GREEDY, PLUGIN, Application, code_of
from .results import Measurement
from .sandbox import Sandbox

PARTS = ("run-time", "build-time", "controls")
CORE = max(os.sched_getaffinity(0))


def time_runs(application: Application, baseline: Sandbox, candidate: Sandbox, rounds: int,
              planted: Sequence[str] = ()) -> list[float]:
    """`planted` is linked into the candidate."""
    recipe = application.recipe
    application.say("Timing", candidate)
    for tree in (baseline, candidate):
        tree.run("setup", recipe.setup, INPUT="measure")
    ratios = []
    for number in range(rounds):
        for tree, layout, more in zip((baseline, candidate), layouts(number), ((), planted)):
            tree.run("link", f"source ~/settings; bash ~/link "
                             f"{shlex.join([shuffle_flag(layout), *more])}")
        base, own = time_pair(baseline.command(recipe.run, INPUT="measure"),
                              candidate.command(recipe.run, INPUT="measure"), number, CORE)
        if own.output != base.output:
            raise Failure(f"{candidate.folder}: it prints something else than with greedy")
        ratios.append(own.seconds / base.seconds)
    return ratios


def time_builds(application: Application, configuration: str) -> float:
    """Both build from nothing but the configured tree, as users do."""
    sides = (GREEDY, PLUGIN)
    for side in sides:
        shutil.rmtree(application.prepared(configuration, side.direct()).folder)
    trees = [application.prepared(configuration, side.direct()) for side in sides]
    application.say("Timing the build of", trees[1])
    baseline, candidate = (tree.command(application.recipe.build) for tree in trees)
    base, own = time_pair(baseline, candidate, 0, CORE)
    for side, tree in zip(sides, trees):
        application.record_code(tree, side)
        cached = application.built(configuration, side)
        if code_of(tree).digest != code_of(cached).digest:
            raise Failure(f"{tree.folder} and {cached.folder} should hold the same code")
        shutil.rmtree(tree.folder)
    return own.seconds / base.seconds


def measure(application: Application, configuration: str, parts: Sequence[str],
            rounds: int) -> Measurement:
    greedy, plugin = (application.built(configuration, side) for side in (GREEDY, PLUGIN))
    base, own = code_of(greedy), code_of(plugin)
    result = Measurement(application.recipe.name, application.recipe.split, configuration,
                         describe_machine(), own.code_bytes / base.code_bytes,
                         own.loaded_bytes / base.loaded_bytes)
    if "run-time" in parts:
        result.run_time = time_runs(application, greedy, plugin, rounds)
    if "controls" in parts:
        copy = replace(greedy, folder=application.folder / f"{configuration}-control")
        shutil.rmtree(copy.folder, ignore_errors=True)
        shutil.copytree(greedy.folder, copy.folder, symlinks=True)
        slowdown = copy.folder / "slowdown.o"
        run(llvm_tool("clang"), "-O2", "-fPIC", "-c", SLOWDOWN, "-o", slowdown)
        result.same_build = time_runs(application, greedy, copy, rounds)
        result.planted_slowdown = time_runs(application, greedy, copy, rounds, [str(slowdown)])
        shutil.rmtree(copy.folder)
    if "build-time" in parts:
        result.build_time = [time_builds(application, configuration)]
    return result
