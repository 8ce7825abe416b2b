"""Builds the corpus with Ninja, which knows what is out of date."""
import argparse
import fcntl
import json
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .inputs import copy_drivers, make_images, unpack_archive
from .programs import PROGRAMS, SPLITS, Program
from .toolchain import BUILD, CORES, TARGETS, Failure, Target

DEFAULT_FOLDER = BUILD / "corpus"
RULES = """\
rule compile
  command = clang-22 -O2 -fPIC -DNDEBUG -w -emit-llvm $flags -MD -MF $out.d -c $in -o $out
  depfile = $out.d
  deps = gcc
  description = Compiling $out
rule link
  command = llvm-link-22 $in -o $out.partial && mv $out.partial $out
  description = Linking $out
"""


@dataclass(frozen=True)
class Module:
    """One program, for one target, as one bitcode file."""
    program: Program
    target: Target
    debug: bool = False

    def __str__(self) -> str:
        return f"{self.target.name}/{self.program.name}"

    @property
    def stem(self) -> str:
        variant = "debug/" if self.debug else ""
        return f"{variant}{self.target.name}/{self.program.split}/{self.program.name}"

    def bitcode(self, corpus: Path) -> Path:
        return corpus / f"{self.stem}.bc"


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
    return [Module(program, TARGETS[target], debug)
            for target in dict.fromkeys(targets or TARGETS) for program in PROGRAMS.values()
            if not names or program.name in names or program.split in names]


def escape_path(path: str) -> str:
    return path.replace("$", "$$").replace(" ", "$ ").replace(":", "$:")


def build_statements(module: Module, corpus: Path) -> Iterator[str]:
    program = module.program
    flags = [module.target.clang_flag, *program.flags]
    if module.debug:
        flags.append("-g")
    if program.reads_images:
        flags.append(f"-DCORPUS_DATA={json.dumps(str(corpus / 'images'), ensure_ascii=False)}")
    parts = [f"{module.stem}/{index}-{Path(source).stem}.bc"
             for index, source in enumerate(program.sources)]
    for part, source in zip(parts, program.sources):
        yield f"build {part}: compile {escape_path(source)}\n"
        yield f"  flags = {shlex.join(flags).replace('$', '$$')}\n"
    yield f"build ../{module.stem}.bc: link {' '.join(parts)}\n"


def build(modules: Sequence[Module], corpus: Path, jobs: int) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    with (corpus / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        build_alone(modules, corpus.resolve(), jobs)


def build_alone(modules: Sequence[Module], corpus: Path, jobs: int) -> None:
    work = corpus / "work"
    copy_drivers(work)
    for module in modules:
        if module.program.archive:
            unpack_archive(module.program.archive, work)
        if module.program.reads_images:
            make_images(corpus / "images")
    statements = (line for module in modules for line in build_statements(module, corpus))
    (work / "build.ninja").write_text(RULES + "".join(statements))
    # Ninja's progress goes to standard error, which leaves the output to the caller.
    if subprocess.run(["ninja", f"-j{jobs}", "-k0"], cwd=work, stdout=2).returncode:
        raise Failure("the corpus did not build; `scripts/setup corpus` installs its sources")
