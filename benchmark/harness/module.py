"""One build of a corpus program, and where its files are."""
from dataclasses import dataclass
from pathlib import Path

from .recipe import Program
from .toolchain import Target

# With this argument a program runs its second workload, the one to train PGO on.
TRAINING_ARGUMENT = "train"


@dataclass(frozen=True)
class Variant:
    """A build with more flags for clang, kept in the corpus's folder `name`.

    It is built again when one of `inputs`, such as a profile, changes."""
    name: str
    flags: tuple[str, ...]
    inputs: tuple[Path, ...] = ()


DEBUG = Variant("debug", ("-g",))


@dataclass(frozen=True)
class Module:
    """One program, for one target, as one bitcode file."""
    program: Program
    target: Target
    variant: Variant | None = None

    def __str__(self) -> str:
        return f"{self.target.name}/{self.program.name}"

    @property
    def stem(self) -> str:
        folder = f"{self.variant.name}/" if self.variant else ""
        return f"{folder}{self.target.name}/{self.program.split}/{self.program.name}"

    def bitcode(self, corpus: Path) -> Path:
        return corpus / f"{self.stem}.bc"

    def profile(self, corpus: Path) -> Path:
        """The counts of the optimised module's blocks on the measured workload."""
        return corpus / f"{self.stem}.profdata"
