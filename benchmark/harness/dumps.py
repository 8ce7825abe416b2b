"""Dumps the allocation problems of corpus programs."""
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import corpus
from .toolchain import BUILD, PLUGIN, plugin_flags, run_llc

DEFAULT_FOLDER = BUILD / "dumps"


def dump_module(bitcode: Path, folder: Path) -> None:
    """Replaces the folder whole, so that it never mixes two builds' dumps."""
    flags = plugin_flags(PLUGIN)
    if folder.exists() and folder.stat().st_mtime > max(
            path.stat().st_mtime for path in (bitcode, PLUGIN)):
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as work:
        fresh = Path(work) / "dumps"
        flags += ["-dlhybrid-effort=0", "-dlhybrid-predictor=heuristic", f"-dlhybrid-dump={fresh}"]
        run_llc(bitcode, flags, Path(work) / "unused.o")
        shutil.rmtree(folder, ignore_errors=True)
        fresh.rename(folder)


def dump(modules: Sequence[corpus.Module], bitcode: Path, out: Path, jobs: int) -> None:
    corpus.build(modules, bitcode, jobs)
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(lambda each: dump_module(each.bitcode(bitcode), out / each.stem), modules))
