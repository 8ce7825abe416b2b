"""How time and memory hold up on very large functions."""
import os
import re
import tempfile
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from ..toolchain import LLC, ROOT, Failure, Target, llvm_tool, run
from .results import Results
from .settings import GREEDY, Setting
from .timed import map_on_cores, time_pair

SIZES = {"long": 4000, "wide": 10000, "switch": 2000, "calls": 4000}


def generate(shape: str, size: int, target: Target, scratch: Path) -> Path:
    source = scratch / f"{shape}-{size}.c"
    source.write_text(run(ROOT / "scripts" / "huge-function", shape, str(size)))
    bitcode = source.with_suffix(".bc")
    run(llvm_tool("clang"), target.clang_flag, "-O2", "-fPIC", "-emit-llvm", "-c", source, "-o",
        bitcode)
    return bitcode


def llc(bitcode: Path, setting: Setting) -> list[str]:
    return [*LLC, *setting.flags(), "-time-passes", "-info-output-file=-", str(bitcode),
            "-o", os.devnull]


def seconds_in_our_pass(output: str) -> float:
    report = output.partition("Pass execution timing report")[2]
    # The last two columns are processor time and wall time.
    line = re.search(r"([\d.]+) \([ \d.]+%\) +[\d.]+ \([ \d.]+%\) +DLHybrid register", report,
                     re.IGNORECASE)
    if not line:
        raise Failure("-time-passes does not list the allocator")
    return float(line[1])


def measure_shape(shape: str, size: int, target: Target, subject: Setting,
                  core: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        full = generate(shape, size, target, Path(scratch))
        greedy, own = time_pair(llc(full, GREEDY), llc(full, subject), 0, core)
        ratios = {"llc_time": own.seconds / greedy.seconds,
                  "llc_memory": own.peak_kibibytes / greedy.peak_kibibytes}
        if subject.is_ours:
            tenth = generate(shape, max(size // 10, 1), target, Path(scratch))
            small = max(seconds_in_our_pass(run(*llc(tenth, subject))), 1e-4)
            ratios["growth"] = seconds_in_our_pass(own.output.decode(errors="replace")) / small
        return ratios


def measure(targets: Sequence[Target], subject: Setting, scale: float, jobs: int,
            results: Results) -> None:
    turns = [(shape, max(round(SIZES[shape] * scale), 1), target)
             for target, shape in product(targets, SIZES)]
    found = map_on_cores("Huge functions", lambda turn, core: measure_shape(*turn, subject, core),
                         turns, jobs)
    for (shape, size, target), ratios in zip(turns, found):
        results.at(target.name, f"{shape} {size}", subject.name).figures.update(
            {f"huge_{name}": ratio for name, ratio in ratios.items()})
