"""Where things are, and how to build and run a program for each target."""
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
PLUGIN = BUILD / "lib" / "libDLHybrid.so"
LLVM_RELEASE = (ROOT / "cmake" / "llvm-releases.txt").read_text().splitlines()[1]
LLC = (f"llc-{LLVM_RELEASE}", "-O2", "-relocation-model=pic", "-filetype=obj")
CORES = len(os.sched_getaffinity(0))


class Failure(Exception):
    """An error to show without a traceback."""


def llvm_tool(name: str) -> str:
    return f"{name}-{LLVM_RELEASE}"


@dataclass(frozen=True)
class Target:
    name: str

    @property
    def clang_flag(self) -> str:
        return f"--target={self.name}-linux-gnu"

    @property
    def debian_architecture(self) -> str:
        return {"x86_64": "amd64", "aarch64": "arm64"}[self.name]

    @property
    def is_native(self) -> bool:
        return self.name == os.uname().machine

    def link(self, obj: Path, executable: Path, *flags: str) -> None:
        static = [] if self.is_native else ["-static"]
        run(llvm_tool("clang++"), self.clang_flag, "-fuse-ld=lld", *static, *flags, obj,
            "-o", executable)

    @property
    def emulator(self) -> list[str]:
        return [] if self.is_native else [f"qemu-{self.name}"]

    def execute(self, executable: Path, *arguments: str) -> str:
        return run(*self.emulator, executable, *arguments, timeout=120)


TARGETS = {name: Target(name) for name in ("x86_64", "aarch64")}


def run(*command: str | Path, timeout: float | None = None, cwd: Path | None = None) -> str:
    """Returns a command's output, or raises a Failure that shows its errors."""
    shown = shlex.join(map(str, command))
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace",
                              timeout=timeout, cwd=cwd)
    except subprocess.TimeoutExpired:
        raise Failure(f"no answer in {timeout} s from: {shown}") from None
    if done.returncode:
        errors = done.stderr.splitlines()[:20]
        raise Failure("\n".join([f"status {done.returncode} from: {shown}", *errors]))
    return done.stdout


def plugin_flags(plugin: Path) -> list[str]:
    if not plugin.is_file():
        raise Failure(f"{plugin}: no such file; scripts/quickstart builds it")
    return ["-load", str(plugin.resolve()), "-regalloc=dlhybrid"]


def run_llc(bitcode: Path, flags: Sequence[str], obj: Path) -> Path:
    run(*LLC, *flags, bitcode, "-o", obj)
    return obj


def run_script(main: Callable[[], int]) -> None:
    try:
        sys.exit(main())
    except (Failure, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
