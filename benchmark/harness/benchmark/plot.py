"""Draws each program's run time and executed overhead, one panel per measure and target."""
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

from ..files import update_file
from ..toolchain import Failure
from .ratios import MEASURES, Samples, candidates, interval, samples, targets
from .results import Results

COLOURS = ("#0b62a4", "#c2571a", "#2e7d32", "#7b1fa2", "#555555")
SHAPES = (7, 5, 9, 13, 11, 6, 4)
STYLE = """\
set grid xtics ytics linetype 1 linecolor '#e4e4e4'
set border 3
set tics nomirror
set ytics scale 0
set errorbars small
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor '#555555' dashtype 2
"""
PANEL_WIDTH, NAMES_WIDTH, ROW_HEIGHT, TITLE_HEIGHT, KEY_ROW_HEIGHT = 290, 130, 26, 36, 20
# A title, and the samples of each series by its label.
Panel = tuple[str, dict[str, Samples]]


def quoted(text: str) -> str:
    """Gnuplot expands nothing between single quotes."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "'" + printable.replace("'", "’") + "'"


def find_panels(results: Results, settings: Sequence[str]) -> list[Panel]:
    def panels_of(*measures: str) -> list[Panel]:
        every = ((f"{MEASURES[measure]}, {target}",
                  {results.settings[setting].label: samples(results, target, setting, measure)
                   for setting in settings})
                 for measure in measures for target in targets(results))
        return [panel for panel in every if any(panel[1].values())]
    return panels_of("run_time", "overhead") or panels_of("static_overhead")


def draw_panel(panel: Panel, programs: list[str]) -> Iterator[str]:
    title, series = panel
    plots = []
    shown = [0.99, 1.01]
    for index, (label, found) in enumerate(series.items()):
        shift = 0.5 * ((index + 0.5) / len(series) - 0.5)
        yield f"$series{index} << END"
        for program, rounds in found.items():
            ratio, low, high = interval([rounds])
            ends = [end or geometric_mean(rounds) for end in (low, high)]
            shown += ends
            yield f"{ratio} {programs.index(program) + shift} {ends[0]} {ends[1]}"
        yield "END"
        style = (f"linecolor '{COLOURS[index % len(COLOURS)]}' pointsize 0.6 "
                 f"pointtype {SHAPES[index % len(SHAPES)]}")
        plots += [f"$series{index} notitle with xerrorbars {style}"] * bool(found)
        plots += [f"keyentry with points {style} title {quoted(label)}"]
    margin = 0.06 * (max(shown) - min(shown))
    yield f"set xrange [{min(shown) - margin}:{max(shown) + margin}]"
    yield f"set title {quoted(title)}"
    yield f"plot {', '.join(plots)}"


def script(panels: list[Panel]) -> Iterator[str]:
    programs = list(dict.fromkeys(name for _, series in panels for found in series.values()
                                  for name in found))
    below = 36 + KEY_ROW_HEIGHT * len(panels[0][1])
    panel_width = max(PANEL_WIDTH, 2 * PANEL_WIDTH // len(panels))
    row_height = max(ROW_HEIGHT, ROW_HEIGHT * len(panels[0][1]) // 2)
    width = NAMES_WIDTH + panel_width * len(panels)
    height = TITLE_HEIGHT + row_height * len(programs) + below
    yield (f"set terminal svg size {width},{height} background 'white' font 'sans-serif,13' "
           "noenhanced")
    yield STYLE
    yield f"set yrange [{len(programs) - 0.5}:-0.5]"
    yield f"set tmargin at screen {1 - TITLE_HEIGHT / height}"
    yield f"set bmargin at screen {below / height}"
    yield f"set key at screen {NAMES_WIDTH / width}, screen 0 left bottom reverse Left samplen 1"
    yield "set multiplot"
    for index, panel in enumerate(panels):
        left = NAMES_WIDTH + panel_width * index
        yield f"set lmargin at screen {left / width}"
        yield f"set rmargin at screen {(left + panel_width - 30) / width}"
        names = (f"{quoted('' if index else name.replace('%', '%%'))} {row}"
                 for row, name in enumerate(programs))
        yield f"set ytics ({', '.join(names)})"
        yield "set xtics font ',10'"
        yield from draw_panel(panel, programs)
        yield "unset key"
    yield "unset multiplot\n"


def draw_panels(panels: list[Panel], path: Path) -> None:
    drawn = subprocess.run(["gnuplot"], input="\n".join(script(panels)).encode(),
                           capture_output=True)
    if drawn.returncode:
        raise Failure(f"gnuplot: {drawn.stderr.decode(errors='replace')}")
    update_file(path, drawn.stdout)


def draw(results: Results, path: Path, settings: Sequence[str] = ()) -> None:
    panels = find_panels(results, settings or candidates(results))
    if not panels:
        raise Failure(f"{path}: nothing to draw; the parts counts, time and static have plots")
    draw_panels(panels, path)
