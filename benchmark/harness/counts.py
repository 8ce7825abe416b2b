"""Counts how often each block of a corpus module runs, with LLVM's own instrumentation."""
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .corpus import files
from .debian import fetch_binary
from .files import locked, make_once
from .module import Module
from .toolchain import LLVM_RELEASE, Failure, Target, llvm_tool, run

RUNTIME_PACKAGE = f"libclang-rt-{LLVM_RELEASE}-dev"


def profile_runtime(target: Target, corpus: Path) -> list[str]:
    """The link flags of an instrumented program. Another machine's runtime is downloaded."""
    if target.is_native:
        return ["-fprofile-generate"]
    work = corpus.resolve() / "work"
    folder = work / f"runtime-{target.name}"
    make_once(folder, lambda fresh: fetch_binary(RUNTIME_PACKAGE, target.debian_architecture,
                                                 work / "apt", fresh))
    library = next(folder.rglob(f"libclang_rt.profile-{target.name}.a"), None)
    if not library:
        raise Failure(f"{folder}: {RUNTIME_PACKAGE} has no profile runtime")
    return ["-Wl,-u,__llvm_profile_runtime", str(library)]


def record_profile(target: Target, obj: Path, corpus: Path, profile: Path, *arguments: str) -> None:
    """Links and runs an instrumented object file, and writes what it counted to `profile`."""
    executable, raw = obj.with_suffix(""), obj.with_suffix(".profraw")
    target.link(obj, executable, *profile_runtime(target, corpus))
    # env would take a path with = in it for a setting.
    run("env", f"LLVM_PROFILE_FILE={raw.name}", *target.emulator, f"./{executable.name}",
        *arguments, timeout=600, cwd=obj.parent)
    run(llvm_tool("llvm-profdata"), "merge", raw, "-o", profile)


def profiled(bitcode: Path) -> Path:
    return bitcode.with_suffix(".profiled.bc")


def attach_counts(module: Module, corpus: Path, parts: Sequence[Path], kept: Path) -> None:
    """Runs the program that `parts` make up. Each gets a profiled twin, and `kept` the counts."""
    with locked(corpus / "work" / module.stem):
        if kept.exists() and all(profiled(part).exists() and profiled(part).stat().st_mtime
                                 > part.stat().st_mtime for part in parts):
            return
        print(f"Counting {module.stem}", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=kept.parent, prefix=".") as scratch:
            whole, obj, profile, annotated = (
                Path(scratch, name) for name in ("counting.bc", "counting.o", "counts", "done.bc"))
            counting = [Path(scratch, f"{number}.bc") for number in range(len(parts))]
            for part, instrumented in zip(parts, counting):
                run(llvm_tool("opt"), "-passes=pgo-instr-gen,instrprof", "-disable-vp", part, "-o",
                    instrumented)
            run(llvm_tool("llvm-link"), *counting, "-o", whole)
            # The counters are in place, so the fastest back end gives the same counts.
            run(llvm_tool("llc"), "-O0", "-relocation-model=pic", "-filetype=obj", whole, "-o", obj)
            record_profile(module.target, obj, corpus, profile)
            profile.rename(kept)
            for part in parts:
                run(llvm_tool("opt"), "-passes=pgo-instr-use", "-disable-vp",
                    f"-pgo-test-profile-file={kept}", part, "-o", annotated)
                annotated.rename(profiled(part))


def count_blocks(module: Module, corpus: Path) -> None:
    """Gives a built module its profile and its profiled bitcode, if it is one that runs."""
    if module.program.runs:
        attach_counts(module, corpus, [module.bitcode(corpus)], module.profile(corpus))


def profile_of_files(module: Module, corpus: Path) -> Path:
    return corpus / "work" / module.stem / "files.profdata"


def count_files(module: Module, corpus: Path) -> None:
    """Linking renames static functions, so the module's own profile does not fit its files."""
    attach_counts(module, corpus, files(module, corpus), profile_of_files(module, corpus))


def gather_counted_files(module: Module, corpus: Path) -> Path:
    """Returns a folder with the bitcode of each file, and the counts beside it."""
    folder = corpus / module.stem
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number, part in enumerate(files(module, corpus)):
        (folder / f"{number}.bc").hardlink_to(part)
        (folder / f"{number}.profdata").hardlink_to(profile_of_files(module, corpus))
    return folder
