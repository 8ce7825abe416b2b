"""The applications' figures, as JSON and as tables.

The JSON has `version` (1) and `measurements`, each with the fields of Measurement.
"""
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dlhybrid_time import estimate

from ..benchmark.markdown import Cell, Table
from ..files import update_file
from ..toolchain import Failure

VERSION = 1


@dataclass
class Measurement:
    """Every figure is a ratio to greedy, and a list has one for each round."""
    application: str
    split: str
    configuration: str
    machine: str
    code_size: float
    loaded_size: float
    run_time: list[float] = field(default_factory=list)
    build_time: list[float] = field(default_factory=list)
    same_build: list[float] = field(default_factory=list)
    planted_slowdown: list[float] = field(default_factory=list)

    def figures(self) -> dict[str, list[float]]:
        return {"Run time": self.run_time, "Build time": self.build_time,
                "Code size": [self.code_size], "Loaded size": [self.loaded_size],
                "Greedy again": self.same_build, "Greedy plus 1%": self.planted_slowdown}

    def is_sound(self) -> bool:
        names = (self.application, self.split, self.configuration, self.machine)
        return (all(isinstance(name, str) for name in names)
                and all(isinstance(rounds, list) and all(0 < ratio < math.inf for ratio in rounds)
                        for rounds in self.figures().values()))


def write(path: Path, measurements: Sequence[Measurement]) -> None:
    document = {"version": VERSION, "measurements": list(map(asdict, measurements))}
    update_file(path, (json.dumps(document) + "\n").encode())


def read(path: Path) -> list[Measurement]:
    try:
        document = json.loads(path.read_bytes())
        if document["version"] != VERSION:
            raise Failure(f"{path}: version {document['version']} is not known to this release")
        measurements = [Measurement(**record) for record in document["measurements"]]
        if not all(map(Measurement.is_sound, measurements)):
            raise ValueError("a name is not text, or a ratio is not positive")
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(f"{path}: not the applications' results: {error}") from None
    return measurements


def row(label: str, measurements: Sequence[Measurement]) -> list[Cell]:
    columns = zip(*(each.figures().values() for each in measurements))
    return [label, *(str(estimate(*column)) if all(column) else None for column in columns)]


def tables(measurements: Sequence[Measurement]) -> Iterator[Table]:
    groups: dict[str, list[Measurement]] = {}
    for each in measurements:
        groups.setdefault(f"{each.configuration}, {each.split}: {each.machine}", []).append(each)
    for title, group in groups.items():
        rows = [row(each.application, [each]) for each in group]
        if len(group) > 1:
            rows.append(row("Geometric mean", group))
        yield Table(title, ["Application", *group[0].figures()], rows)
