"""Compares an application's builds with greedy's, by the method of dlhybrid-time."""
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import replace

from dlhybrid_time import layouts

from ..benchmark.measuring import describe_machine
from ..benchmark.timed import SLOWDOWN, shuffle_flag, time_pair
from ..files import update_file
from ..toolchain import Failure, llvm_tool, run
from .building import GREEDY, PLUGIN, Application, code_of
from .results import Measurement
from .sandbox import Sandbox

PARTS = ("run-time", "build-time", "controls")
RELINK = "source ~/settings; bash ~/link -Wl,--thinlto-cache-dir=$HOME/thinlto"
SIDES = (GREEDY, PLUGIN)


def time_runs(application: Application, baseline: Sandbox, candidate: Sandbox, rounds: int,
              core: int, planted: Sequence[str] = ()) -> list[float]:
    """`planted` is linked into the candidate."""
    recipe = application.recipe
    application.say("Timing", candidate)
    for tree in (baseline, candidate):
        tree.run("setup", recipe.setup, INPUT="measure")
    ratios = []
    for number in range(rounds):
        for tree, layout, more in zip((baseline, candidate), layouts(number), ((), planted)):
            tree.run("link", f"{RELINK} {shlex.join([shuffle_flag(layout), *more])}")
        base, own = time_pair(baseline.command(recipe.run, INPUT="measure"),
                              candidate.command(recipe.run, INPUT="measure"), number, core)
        if own.output != base.output:
            raise Failure(f"{candidate.folder}: it prints something else than with greedy")
        ratios.append(own.seconds / base.seconds)
    return ratios


def time_builds(application: Application, configuration: str, core: int) -> list[Sandbox]:
    """Both build from nothing but the configured tree, as users do. Each keeps its seconds."""
    direct = [side.direct() for side in SIDES]
    kept = [tree for side in direct if (tree := application.finished(configuration, side))]
    if len(kept) == len(direct):
        return kept
    trees = [application.prepared(configuration, side, anew=True) for side in direct]
    application.say("Timing the build of", trees[1])
    baseline, candidate = (tree.command(application.recipe.build) for tree in trees)
    for side, tree, used in zip(SIDES, trees, time_pair(baseline, candidate, 0, core)):
        update_file(tree.folder / "seconds", str(used.seconds).encode())
        application.record_code(tree, side)
        cached = application.finished(configuration, side)
        if cached and code_of(tree).digest != code_of(cached).digest:
            (tree.folder / "code.json").unlink()
            raise Failure(f"{tree.folder} and {cached.folder} should hold the same code")
    return trees


def prepare(application: Application, configuration: str, parts: Sequence[str]) -> str:
    """Does the work that is not timed, which may take every core."""
    for side in SIDES:
        if "build-time" in parts:
            application.key(configuration, side)
        else:
            application.built(configuration, side)
    return ""


def measure(application: Application, configuration: str, parts: Sequence[str], rounds: int,
            core: int) -> Measurement:
    greedy, plugin = (time_builds(application, configuration, core) if "build-time" in parts else
                      (application.built(configuration, side) for side in SIDES))
    base, own = code_of(greedy), code_of(plugin)
    result = Measurement(application.recipe.name, application.recipe.split, configuration,
                         describe_machine(), own.code_bytes / base.code_bytes,
                         own.loaded_bytes / base.loaded_bytes)
    if "build-time" in parts:
        before, after = (float((tree.folder / "seconds").read_text()) for tree in (greedy, plugin))
        result.build_time = [after / before]
    if "run-time" in parts:
        result.run_time = time_runs(application, greedy, plugin, rounds, core)
    if "controls" in parts:
        copy = replace(greedy, folder=application.folder / f"{configuration}-control")
        shutil.rmtree(copy.folder, ignore_errors=True)
        shutil.copytree(greedy.folder, copy.folder, symlinks=True)
        slowdown = copy.folder / "slowdown.o"
        run(llvm_tool("clang"), "-O2", "-fPIC", "-c", SLOWDOWN, "-o", slowdown)
        result.same_build = time_runs(application, greedy, copy, rounds, core)
        result.planted_slowdown = time_runs(application, greedy, copy, rounds, core,
                                            [str(slowdown)])
        shutil.rmtree(copy.folder)
    return result
