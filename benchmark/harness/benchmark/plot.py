"""Draws overhead against compile time, one panel per target."""
import subprocess
from collections.abc import Iterator
from pathlib import Path

from ..toolchain import Failure
from .compiling import Ratios, Summary
from .measuring import EFFORTS, Allocator

STYLE = """\
set logscale x 2
set xtics (0.75, 1, 1.5, 2, 3, 4, 6, 8, 12)
set xlabel 'llc time, against greedy'
set ylabel 'overhead, against greedy'
set grid xtics ytics linetype 1 linecolor '#dddddd'
set border 3
set tics nomirror
set key top right
set style line 1 linecolor '#0b62a4' pointtype 7 pointsize 0.7 linewidth 1.5
set style line 2 linecolor '#c2571a' pointtype 5 pointsize 0.7
"""


def data_block(name: str, points: dict[Allocator, Ratios]) -> Iterator[str]:
    yield f"${name} << END"
    for allocator, ratios in points.items():
        yield f'{ratios.time} {ratios.overhead} "{allocator.label}"'
    yield "END"


def panel(target: str, points: dict[Allocator, Ratios]) -> Iterator[str]:
    yield from data_block("llvm", {key: points[key] for key in points if not key.is_ours})
    yield from data_block("ours", {key: points[key] for key in points if key in EFFORTS.values()})
    # Greedy and the low efforts lie close together, so their labels point away from each other.
    labels = "'' using 1:2:3 notitle with labels font ',11'"
    yield f"set title '{target}' noenhanced"
    yield (f"plot $llvm with points linestyle 2 title 'LLVM', {labels} right offset -0.7,0, "
           f"$ours with linespoints linestyle 1 title 'DLHybrid', {labels} left offset 0.7,0.4")


def script(summary: Summary) -> Iterator[str]:
    points = [ratios for by_allocator in summary.values() for ratios in by_allocator.values()]
    times, overheads = [point.time for point in points], [point.overhead for point in points]
    yield f"set terminal svg size {460 * len(summary)},440 background 'white' font 'sans-serif,13'"
    yield STYLE
    yield f"set xrange [{min(times) / 1.6}:{max(times) * 1.45}]"
    yield f"set yrange [{min(overheads) - 0.04}:{max(overheads) + 0.04}]"
    yield f"set multiplot layout 1,{len(summary)}"
    for target, by_allocator in summary.items():
        yield from panel(target, by_allocator)
    yield "unset multiplot\n"


def draw(summary: Summary, path: Path) -> None:
    drawn = subprocess.run(["gnuplot"], input="\n".join(script(summary)), capture_output=True,
                           text=True)
    if drawn.returncode:
        raise Failure(f"gnuplot: {drawn.stderr}")
    path.write_text(drawn.stdout)
