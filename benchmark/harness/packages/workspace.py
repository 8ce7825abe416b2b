"""What all builds of one run share."""
from dataclasses import dataclass
from pathlib import Path

from ..toolchain import ROOT, Failure

APPLICATIONS = ROOT / "test" / "applications"


@dataclass(frozen=True)
class Workspace:
    folder: Path
    plugin: Path
    plugin_options: str
    jobs: int

    @property
    def mount(self) -> Path:
        return self.folder / "mount"

    def existing_plugin(self) -> Path:
        if not self.plugin.is_file():
            raise Failure(f"{self.plugin}: no such file; scripts/quickstart builds it")
        return self.plugin
