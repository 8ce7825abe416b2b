"""How time and memory hold up on very large functions."""
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from ..toolchain import LLC, ROOT, Failure, Target, run
from .measuring import GREEDY, Allocator, Usage, map_with_progress, measure, print_table

SIZES = {"long": 4000, "wide": 10000, "switch": 2000, "calls": 4000}


def generate(shape: str, size: int, target: Target, scratch: Path) -> Path:
    source = scratch / f"{shape}-{size}-{target.name}.c"
    source.write_text(run(ROOT / "scripts" / "huge-function", shape, str(size)))
    bitcode = source.with_suffix(".bc")
    run("clang-22", target.clang_flag, "-O2", "-fPIC", "-emit-llvm", "-c", source, "-o", bitcode)
    return bitcode


def compile_timed(bitcode: Path, allocator: Allocator) -> Usage:
    return measure(*LLC, *allocator.flags(), "-time-passes", bitcode, "-o", "/dev/null")


def seconds_in_our_pass(used: Usage) -> float:
    report = used.output.partition("Pass execution timing report")[2]
    # The last two columns are processor time and wall time.
    line = re.search(r"([\d.]+) \([ \d.]+%\) +[\d.]+ \([ \d.]+%\) +DLHybrid register", report,
                     re.IGNORECASE)
    if not line:
        raise Failure("-time-passes does not list the allocator")
    return float(line[1])


def measure_shape(shape: str, size: int, target: Target, ours: Allocator,
                  scratch: Path) -> list[str]:
    bitcode = generate(shape, size, target, scratch)
    greedy, full = compile_timed(bitcode, GREEDY), compile_timed(bitcode, ours)
    tenth = compile_timed(generate(shape, max(size // 10, 1), target, scratch), ours)
    growth = seconds_in_our_pass(full) / max(seconds_in_our_pass(tenth), 1e-4)
    return [f"{shape} {size}", target.name, f"{full.seconds / greedy.seconds:.2f}",
            f"{full.peak_memory / greedy.peak_memory:.2f}", f"{growth:.1f}"]


def report(targets: Sequence[Target], ours: Allocator, scale: float, scratch: Path,
           jobs: int) -> None:
    rows = map_with_progress(
        "Huge functions",
        lambda turn: measure_shape(turn[1], round(SIZES[turn[1]] * scale), turn[0], ours, scratch),
        list(product(targets, SIZES)), jobs)
    print_table(f"Huge functions, {ours.label}",
                ["Function", "Target", "llc time", "Peak memory", "Growth of our pass"], rows)
