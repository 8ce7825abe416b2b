"""Builds the corpus with Ninja, which knows what is out of date."""
import argparse
import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .files import locked, update_file
from .inputs import copy_drivers, gather_sources, headers_folder, make_images
from .module import DEBUG, TRAINING_ARGUMENT, Module, Variant
from .programs import PROGRAMS
from .recipe import SPLITS
from .toolchain import BUILD, CORES, LLVM_RELEASE, TARGETS, Failure

__all__ = ["DEFAULT_FOLDER", "TRAINING_ARGUMENT", "Module", "Variant", "add_selection_arguments",
           "build", "files", "for_each", "select"]

DEFAULT_FOLDER = BUILD / "corpus"
RULES = f"""\
llvm = {LLVM_RELEASE}
rule compile
  command = clang-$llvm -O2 -fPIC -DNDEBUG -w -emit-llvm $flags -MD -MF $out.d -c $in -o $out
  depfile = $out.d
rule link
  command = llvm-link-$llvm $in -o $out.partial && mv $out.partial $out
"""


def add_selection_arguments(parser: argparse.ArgumentParser, default: str = "all") -> None:
    parser.add_argument("programs", nargs="*", metavar="PROGRAM",
                        help=f"a split ({', '.join(SPLITS)}) or a program "
                             f"({', '.join(PROGRAMS)}); default: {default}")
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: both")
    parser.add_argument("-j", "--jobs", type=int, default=CORES, help="default: one per core")


def select(names: Sequence[str], targets: Sequence[str] | None,
           debug: bool = False) -> list[Module]:
    for name in names:
        if name not in PROGRAMS and name not in SPLITS:
            raise Failure(f"no program or split is named '{name}'; see --help")
    return [Module(program, TARGETS[target], DEBUG if debug else None)
            for target in dict.fromkeys(targets or TARGETS) for program in PROGRAMS.values()
            if not names or program.name in names or program.split in names]


def for_each(modules: Sequence[Module], action: Callable[[Module], None], jobs: int) -> None:
    """Goes on after a failure, and raises them all at the end."""
    def failure_of(module: Module) -> str:
        try:
            action(module)
        except Failure as failure:
            return f"{module}: {failure}"
        return ""

    if jobs < 1:
        raise Failure(f"--jobs must be at least 1, not {jobs}")
    with ThreadPoolExecutor(jobs) as pool:
        failures = list(filter(None, pool.map(failure_of, modules)))
    if failures:
        raise Failure("\n".join(failures))


def escape_path(path: str | Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "$ ").replace(":", "$:")


def compiler_flags(module: Module, corpus: Path) -> list[str]:
    program = module.program
    flags = [module.target.clang_flag]
    if program.headers:
        flags.append(f"-I{headers_folder(program)}")
    flags += program.flags
    if module.variant:
        flags += module.variant.flags
    if program.reads_images:
        flags.append(f"-DCORPUS_DATA={json.dumps(str(corpus / 'images'), ensure_ascii=False)}")
    return flags


def part_of(module: Module, source: str) -> str:
    return f"{module.stem}/{source.strip('/')}.bc"


def files(module: Module, corpus: Path) -> list[Path]:
    """The bitcode of each source file of a built module."""
    work = corpus.resolve() / "work"
    return [work / part_of(module, source) for source in gather_sources(module.program, work)]


def build_statements(module: Module, sources: Sequence[str], corpus: Path) -> Iterator[str]:
    yield f"builddir = {module.stem}"
    yield f"flags = {shlex.join(compiler_flags(module, corpus)).replace('$', '$$')}"
    inputs = module.variant.inputs if module.variant else ()
    more_inputs = " ".join(escape_path(path.resolve()) for path in inputs)
    parts = [part_of(module, source) for source in sources]
    for part, source in zip(parts, sources):
        yield f"build {escape_path(part)}: compile {escape_path(source)} | {more_inputs}"
    yield f"build ../{module.stem}.bc: link {' '.join(map(escape_path, parts))}\n"


def build_module(module: Module, corpus: Path, jobs: int) -> None:
    """Each module has its own lock and Ninja file, so that processes can share a corpus."""
    work = corpus / "work"
    sources = gather_sources(module.program, work)
    if module.program.reads_images:
        make_images(corpus / "images")
    with locked(work / module.stem):
        script = work / module.stem / "build.ninja"
        update_file(script, (RULES + "\n".join(build_statements(module, sources, corpus))).encode())
        ninja = ["ninja", "-f", str(script), f"-j{jobs}"]
        if b"no work to do" in subprocess.run([*ninja, "-n"], cwd=work, capture_output=True).stdout:
            return
        print(f"Building {module.stem}", file=sys.stderr, flush=True)
        if subprocess.run([*ninja, "--quiet"], cwd=work, stdout=2).returncode:
            raise Failure("it did not build; `scripts/setup corpus` installs what it needs")


def build(modules: Sequence[Module], corpus: Path, jobs: int,
          then: Callable[[Module], None] | None = None) -> None:
    """`then` gets each module that is built, even if others fail."""
    def finish(module: Module) -> None:
        build_module(module, corpus.resolve(), max(1, jobs // len(modules)))
        if then:
            then(module)

    copy_drivers(corpus / "work")
    for_each(modules, finish, jobs)
