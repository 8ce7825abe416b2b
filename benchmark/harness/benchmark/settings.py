"""The ways to compile a program that the benchmark compares."""
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from ..toolchain import ROOT, Failure, plugin_flags

PROFILES = {"none": "", "pgo": ", PGO", "true": ", true counts"}


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    options: tuple[str, ...] = ()
    is_ours: bool = False
    plugin: Path | None = None
    profile: str = "none"
    has_planted_slowdown: bool = False

    def flags(self) -> list[str]:
        if not self.plugin:
            return list(self.options)
        *loading, choosing = plugin_flags(self.plugin)
        return [*loading, *[choosing] * self.is_ours, *self.options]

    def with_profile(self, profile: str) -> "Setting":
        if profile == "none":
            return self
        return replace(self, name=f"{self.name}+{profile}", label=self.label + PROFILES[profile],
                       profile=profile)

    def with_default_plugin(self, plugin: Path) -> "Setting":
        return replace(self, plugin=self.plugin or plugin) if self.is_ours else self

    @property
    def baseline(self) -> "Setting":
        """True counts are a ceiling for builds without a profile, so greedy does not get them."""
        return GREEDY.with_profile("pgo" if self.profile == "pgo" else "none")


def ours(name: str, label: str, *options: str) -> Setting:
    return Setting(name, label, options, is_ours=True)


GREEDY = Setting("greedy", "greedy")
DEFAULT = ours("effort1", "DLHybrid")
CONTROL = Setting("control", "greedy again")
PLANTED = Setting("planted", "greedy, 1% added", has_planted_slowdown=True)
ALLOCATORS = {setting.name: setting for setting in (
    GREEDY,
    Setting("tuned", "tuned greedy", ("-regalloc-csr-first-time-cost=16384",)),
    Setting("basic", "basic", ("-regalloc=basic",)),
    Setting("pbqp", "PBQP", ("-regalloc=pbqp",)),
    ours("effort0", "effort 0", "-dlhybrid-effort=0"),
    DEFAULT,
    ours("effort2", "effort 2", "-dlhybrid-effort=2"),
    ours("effort3", "effort 3", "-dlhybrid-effort=3"),
    ours("heuristic0", "effort 0 without the colour LSTM", "-dlhybrid-effort=0",
         "-dlhybrid-predictor=heuristic"),
    ours("heuristic", "without the colour LSTM", "-dlhybrid-predictor=heuristic"),
    ours("estimates", "with LLVM's frequencies", "-dlhybrid-frequencies=llvm"),
    ours("rules", "with the rules' frequencies", "-dlhybrid-frequencies=rules"),
    ours("paper", "with the paper's model", f"-dlhybrid-model={ROOT / 'models' / 'paper.pt'}"),
    CONTROL,
    PLANTED,
)}
# The paper's model needs libtorch and is slow; the last two only test the clock.
USUAL = [setting for name, setting in ALLOCATORS.items()
         if name not in ("paper", CONTROL.name, PLANTED.name)]


def parse_setting(text: str) -> Setting:
    """Reads LABEL=WORD..., which `scripts/benchmark --help` describes."""
    label, equals, rest = text.partition("=")
    if not equals or not label or label.startswith("-"):
        raise Failure(f"--setting '{text}': expected LABEL=WORD...")
    if label.partition("+")[0] in ALLOCATORS:
        raise Failure(f"--setting '{text}': an allocator already has the name '{label}'")
    try:
        words = shlex.split(rest)
    except ValueError as error:
        raise Failure(f"--setting '{text}': {str(error).lower()}") from None
    base, options, plugin, profile = DEFAULT, [], None, "none"
    for word in words:
        key, _, value = word.partition("=")
        if word.startswith("-"):
            options.append(word)
        elif word in ALLOCATORS:
            base = ALLOCATORS[word]
        elif key == "plugin" and value:
            plugin = Path(value)
        elif key == "profile" and value in PROFILES:
            profile = value
        else:
            raise Failure(f"--setting '{text}': '{word}' is not an allocator, plugin=FILE, "
                          f"profile={'|'.join(PROFILES)} or an llc flag")
    return replace(base, name=label, label=label, options=(*base.options, *options), plugin=plugin,
                   profile=profile)
