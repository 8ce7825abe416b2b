"""Every figure of a run, and its JSON file. docs/tuning.md describes the format."""
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..corpus import Module
from ..toolchain import Failure
from .settings import Setting

FORMAT, VERSION = "dlhybrid-benchmark", 1


@dataclass
class Description:
    """What a setting was."""
    label: str
    baseline: str
    options: list[str]
    fingerprint: str


@dataclass
class Measurement:
    target: str
    program: str
    setting: str
    figures: dict[str, float] = field(default_factory=dict)
    # Ratios to the baseline, one per round.
    rounds: dict[str, list[float]] = field(default_factory=dict)
    functions: dict[str, dict[str, int]] = field(default_factory=dict)

    def add_round(self, measure: str, ratio: float) -> None:
        self.rounds.setdefault(measure, []).append(ratio)


@dataclass
class Results:
    machine: str
    settings: dict[str, Description] = field(default_factory=dict)
    measurements: dict[tuple[str, str, str], Measurement] = field(default_factory=dict)

    def at(self, target: str, program: str, setting: str) -> Measurement:
        key = target, program, setting
        return self.measurements.setdefault(key, Measurement(*key))

    def of(self, module: Module, setting: Setting) -> Measurement:
        return self.at(module.target.name, module.program.name, setting.name)

    def baseline(self, own: Measurement) -> Measurement | None:
        return self.measurements.get((own.target, own.program, self.settings[own.setting].baseline))

    def only(self, settings: Sequence[str], programs: Sequence[str] = ()) -> "Results":
        """Those of the settings that were measured, in this order. They must include baselines."""
        return Results(self.machine,
                       {name: self.settings[name] for name in settings if name in self.settings},
                       {key: one for key, one in self.measurements.items()
                        if one.setting in settings and (not programs or one.program in programs)})

    def to_json(self, indent: int | None = None) -> str:
        return json.dumps({
            "format": FORMAT, "version": VERSION, "machine": self.machine,
            "settings": {name: asdict(setting) for name, setting in self.settings.items()},
            "measurements": [vars(one) for one in self.measurements.values()]},
            indent=indent) + "\n"


Check = Callable[[object], bool]


def is_text(value: object) -> bool:
    return isinstance(value, str)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def is_ratio(value: object) -> bool:
    return isinstance(value, int | float) and 0 < value < math.inf


def list_of(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


def map_of(check: Check) -> Check:
    return lambda value: isinstance(value, dict) and all(map(check, value.values()))


def read_fields(record: object, what: str, **checks: Check) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise ValueError(f"{what} is not an object")
    for name, check in checks.items():
        if not check(record.get(name)):
            raise ValueError(f"{what} has no valid '{name}'")
    return {name: record[name] for name in checks}


def parse(document: object) -> Results:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError("not a file from scripts/benchmark --json")
    if document.get("version") != VERSION:
        raise ValueError(f"version {document.get('version')}, but only {VERSION} can be read")
    top = read_fields(document, "the file", machine=is_text, settings=map_of(bool),
                      measurements=list_of(bool))
    results = Results(top["machine"])
    for name, record in top["settings"].items():
        results.settings[name] = Description(**read_fields(
            record, f"setting '{name}'", label=is_text, baseline=is_text, options=list_of(is_text),
            fingerprint=is_text))
    for number, record in enumerate(top["measurements"], 1):
        one = Measurement(**read_fields(
            record, f"measurement {number}", target=is_text, program=is_text,
            setting=lambda name: is_text(name) and name in results.settings,
            figures=map_of(is_number), functions=map_of(map_of(is_number)),
            rounds=map_of(lambda ratios: bool(ratios) and list_of(is_ratio)(ratios))))
        results.measurements[one.target, one.program, one.setting] = one
    return results


def read(path: Path) -> Results:
    try:
        return parse(json.loads(path.read_bytes()))
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise Failure(f"{path}:{error.lineno}: not JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise Failure(f"{path}: {error}") from None


def read_together(paths: list[Path]) -> Results:
    """Joins the parts of one benchmark. A later file's figures replace an earlier one's."""
    joined = read(paths[0])
    for path in paths[1:]:
        part = read(path)
        for name, setting in part.settings.items():
            if joined.settings.setdefault(name, setting).fingerprint != setting.fingerprint:
                raise Failure(f"{path}: '{name}' has other flags or another plugin than in the "
                              "files before it; --compare shows such files side by side")
        for key, new in part.measurements.items():
            old = joined.at(*key)
            old.figures |= new.figures
            old.rounds |= new.rounds
            old.functions = new.functions or old.functions
    return joined
