"""Takes the measures that were asked for."""
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..corpus import DEFAULT_FOLDER, Module
from ..toolchain import BUILD, CORES, Failure
from . import huge, modules, timed, untimed
from .cache import Cache
from .compiling import Build, fingerprint, llvm_version
from .results import Description, Results
from .settings import Setting

PROBE = BUILD / "lib" / "libDLHybridProbe.so"
UNTIMED_PARTS = ("counts", "size", "static")
TIMED_PARTS = ("time", "llc", "huge")


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else os.uname().machine}, {CORES} cores, {llvm_version()}"


@dataclass
class Benchmark:
    modules: Sequence[Module]
    corpus: Path = DEFAULT_FOLDER
    cache: Path | None = None
    builds_corpus: bool = True
    jobs: int = CORES
    rounds: int = 20
    llc_rounds: int = 3
    scale: float = 1
    probe: Path = PROBE
    listings: Path | None = None
    counted_arguments: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.results = Results(describe_machine())

    def describe(self, setting: Setting) -> Description:
        if setting.name not in self.results.settings:
            self.results.settings[setting.name] = Description(
                setting.label, setting.baseline.name, list(setting.options), fingerprint(setting))
        return self.results.settings[setting.name]

    def modules_for(self, profile: str) -> list[Module]:
        return [module for module in self.modules if profile == "none" or module.program.runs]

    def build_of(self, module: Module, setting: Setting) -> Build:
        files = modules.files(module, setting.profile, self.corpus)
        return Build(module, setting, files, self.describe(setting).fingerprint,
                     Cache(self.cache or self.corpus / "benchmark-cache"), self.counted_arguments)

    def pair_with_baselines(self, settings: Sequence[Setting]) -> dict[Build, Build]:
        sides = [side for setting in settings for side in (setting.baseline, setting)]
        for side in sides:
            self.describe(side)
        for profile in dict.fromkeys(side.profile for side in sides) if self.builds_corpus else ():
            modules.build(self.modules_for(profile), profile, self.corpus, self.jobs)
        return {self.build_of(module, setting): self.build_of(module, setting.baseline)
                for setting in settings for module in self.modules_for(setting.profile)}

    def measure(self, part: str, settings: Sequence[Setting]) -> None:
        if part == "static" and not self.probe.is_file():
            raise Failure(f"{self.probe}: no such file; scripts/quickstart builds it")
        if part in TIMED_PARTS:
            settings = [setting for setting in settings if setting != setting.baseline]
        if part == "huge":
            self.measure_huge([setting for setting in settings if setting.profile == "none"])
            return
        pairs = self.pair_with_baselines(settings)
        if part == "counts":
            untimed.measure_counts(pairs, self.listings, self.jobs, self.results)
        elif part == "size":
            untimed.measure_sizes(pairs, self.jobs, self.results)
        elif part == "static":
            untimed.measure_static(pairs, self.probe, self.jobs, self.results)
        elif part == "time":
            timed.measure_run_time(pairs, self.rounds, self.jobs, self.results)
        else:
            timed.measure_llc(pairs, self.llc_rounds, self.jobs, self.results)

    def measure_huge(self, settings: Sequence[Setting]) -> None:
        targets = list(dict.fromkeys(module.target for module in self.modules))
        for setting in settings:
            self.describe(setting)
            huge.measure(targets, setting, self.scale, self.jobs, self.results)
