"""Runs compilers and random programs under limits."""
import re
from pathlib import Path

from harness.toolchain import Failure, Target, run

# Limits are in CPU seconds, so that a busy machine gives the same verdicts.
COMPILE_LIMIT = 30
WRONG_RESULT = "wrong result"


def symptom(failure: Failure) -> str:
    """The compiler's first message, without the names and numbers in it."""
    messages = [line for line in str(failure).splitlines()[1:] if line]
    return re.sub(r"\S*\d\S*", "", messages[0]) if messages else WRONG_RESULT


def run_limited(seconds: int, *command: str | Path) -> str:
    return run("prlimit", f"--cpu={seconds}", "--core=0", *command)


def run_object(target: Target, obj: Path, seconds: int) -> str:
    executable = obj.with_suffix("")
    target.link(obj, executable)
    emulator = [] if target.is_native else [f"qemu-{target.name}"]
    return run_limited(seconds, *emulator, executable)
