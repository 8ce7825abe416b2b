"""Compiles a program in one setting, file by file. That serves every untimed measure."""
import gzip
import json
import os
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..corpus import Module
from ..toolchain import LLC, Failure, run
from .assembling import END_OF_FILE, assemble
from .cache import Cache, digest
from .settings import Setting

TO_ASSEMBLY = (*(word for word in LLC if not word.startswith("-filetype")), "-function-sections",
               "-stack-size-section")


@cache
def llvm_version() -> str:
    return next(line.strip() for line in run(LLC[0], "--version").splitlines() if "version" in line)


def fingerprint(setting: Setting) -> str:
    """Covers the content of the files that the flags name, such as a plugin or a model."""
    inputs: list[str | Path] = [llvm_version(), *TO_ASSEMBLY]
    from_environment = os.environ.get("DLHYBRID_OPTIONS", "").split() if setting.plugin else []
    for flag in [*setting.flags(), *from_environment]:
        name, _, value = flag.partition("=") if flag.startswith("-") else ("", "", flag)
        inputs += [name, Path(value) if os.path.isfile(value) else value]
    return digest(*inputs)


@dataclass(frozen=True)
class Build:
    module: Module
    setting: Setting
    files: tuple[Path, ...]
    fingerprint: str
    cache: Cache
    # For the run that is counted.
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.module} with {self.setting.label}"

    def run_llc(self, *flags: str | Path) -> tuple[bytes, str]:
        """Returns the packed assembly of all files, and what llc printed."""
        texts, printed = [], ""
        with tempfile.TemporaryDirectory() as scratch:
            assembly = Path(scratch, "file.s")
            for file in self.files:
                # A probe is loaded last, so that its passes follow the plugin's.
                printed += run(*TO_ASSEMBLY, *self.setting.flags(), *flags, file, "-o", assembly)
                texts.append(assembly.read_bytes())
        if fingerprint(self.setting) != self.fingerprint:
            raise Failure(f"the plugin or model of '{self.setting.label}' changed during the run; "
                          "start again")
        return gzip.compress(END_OF_FILE.encode().join(texts), compresslevel=2, mtime=0), printed

    @property
    def bitcode_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.files)

    @property
    def key(self) -> str:
        return digest(*self.files, self.fingerprint)

    def packed_assembly(self) -> Path:
        return self.cache.file(f"{self.key}.s.gz", lambda: self.run_llc()[0])

    def assembly(self) -> str:
        return gzip.decompress(self.packed_assembly().read_bytes()).decode(errors="surrogateescape")

    def object_file(self) -> Path:
        return self.cache.file(f"{digest(self.packed_assembly())}.o",
                               lambda: assemble(self.assembly(), self.module.target))

    def probed_functions(self, probe: Path) -> list[dict[str, float]]:
        """lib/Compare/Probe/Probe.cpp explains the fields. The probe changes no code."""
        def compile_with_probe() -> list[dict[str, float]]:
            packed, printed = self.run_llc("-load", probe.resolve())
            self.cache.file(f"{self.key}.s.gz", lambda: packed)
            lines = (json.loads(line) for line in printed.splitlines() if line.startswith("{"))
            return [{name: line[name] for name in ("size", "floor", "overhead")} for line in lines]

        return self.cache.value(f"{digest(self.key, probe)}.probed", compile_with_probe)
