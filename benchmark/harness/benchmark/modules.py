"""The bitcode that each kind of profile calls for."""
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .. import corpus, counts
from ..corpus import TRAINING_ARGUMENT, Module, Variant
from ..files import update_file
from ..toolchain import Failure, llvm_tool, run

INSTRUMENTED = Variant("instrumented", ("-fprofile-generate",))


def training_profile(module: Module, folder: Path) -> Path:
    return replace(module, variant=INSTRUMENTED).profile(folder.resolve())


def optimised_with_profile(module: Module, folder: Path) -> Module:
    profile = training_profile(module, folder)
    return replace(module, variant=Variant("pgo", (f"-fprofile-use={profile}",), (profile,)))


def train(module: Module, folder: Path) -> None:
    bitcode = replace(module, variant=INSTRUMENTED).bitcode(folder)
    profile = training_profile(module, folder)
    if profile.exists() and profile.stat().st_mtime > bitcode.stat().st_mtime:
        return
    with tempfile.TemporaryDirectory() as scratch:
        obj, recorded = Path(scratch, "trainer.o"), Path(scratch, "profile")
        # The counters are in place, so the back end's effort cannot change what they count.
        run(llvm_tool("llc"), "-O0", "-relocation-model=pic", "-filetype=obj", bitcode, "-o", obj)
        counts.record_profile(module.target, obj, folder, recorded, TRAINING_ARGUMENT)
        update_file(profile, recorded.read_bytes())
    profile.touch()


def build(modules: Sequence[Module], profile: str, folder: Path, jobs: int) -> None:
    if profile == "pgo":
        corpus.build([replace(module, variant=INSTRUMENTED) for module in modules], folder, jobs)
        corpus.for_each(modules, lambda module: train(module, folder), jobs)
        corpus.build([optimised_with_profile(module, folder) for module in modules], folder, jobs)
        return
    corpus.build(modules, folder, jobs)
    if profile == "true":
        corpus.for_each(modules, lambda module: counts.count_files(module, folder), jobs)


def files(module: Module, profile: str, folder: Path) -> tuple[Path, ...]:
    def existing(path: Path) -> Path:
        if not path.is_file():
            raise Failure(f"{path}: no such file; without --no-build it would be built")
        return path

    if profile == "pgo":
        module = optimised_with_profile(module, folder)
    existing(module.bitcode(folder))
    return tuple(existing(counts.profiled(file) if profile == "true" else file)
                 for file in corpus.files(module, folder))
