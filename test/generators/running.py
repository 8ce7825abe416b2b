"""Runs compilers and random programs under limits."""
from pathlib import Path

from harness.toolchain import Target, run

# Limits are in CPU seconds, so that a busy machine gives the same verdicts.
COMPILE_LIMIT = 30


def run_limited(seconds: int, *command: str | Path) -> str:
    return run("prlimit", f"--cpu={seconds}", "--core=0", *command)


def run_object(target: Target, obj: Path, seconds: int) -> str:
    executable = obj.with_suffix("")
    target.link(obj, executable)
    emulator = [] if target.is_native else [f"qemu-{target.name}"]
    return run_limited(seconds, *emulator, executable)
