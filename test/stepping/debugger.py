"""Runs a program under gdb, with qemu for another target."""
import hashlib
import json
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TypedDict

from harness.files import update_file
from harness.toolchain import Target, run

SCRIPT = Path(__file__).with_name("in_gdb.py")
# Far from the numbers that programs compute.
IMAGE_BASE = 0x6b000000
# Of each backtrace in optimised code.
MOST_FRAMES = 5
Shown = int | str | None


class Frame(TypedDict):
    function: str
    is_inlined: bool
    variables: dict[str, Shown]


class Stop(TypedDict):
    tick: int
    pc: int
    # The innermost comes first.
    frames: list[Frame]


def run_gdb(target: Target, executable: Path, task: dict[str, object]) -> bytes:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        start = "starti"
        if not target.is_native:
            socket = folder / "socket"
            # Without SVE's registers, a stop is much quicker.
            emulator = stack.enter_context(subprocess.Popen(
                [*target.emulator, "-cpu", "cortex-a72", "-g", socket, executable],
                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
            stack.callback(emulator.kill)
            while not socket.exists() and emulator.poll() is None:
                time.sleep(0.01)
            start = f"target remote {socket}"
        output = folder / "stops.json"
        (folder / "task.json").write_text(json.dumps(
            {**task, "start": start, "output": str(output), "image_base": IMAGE_BASE,
             "most_frames": MOST_FRAMES}))
        run("env", f"STEPPING_TASK={folder / 'task.json'}", "gdb-multiarch", "-batch", "-nx",
            "-iex", "set auto-load off", "-ex", f"python exec(open({str(SCRIPT)!r}).read())",
            executable)
        stops = output.read_bytes()
    return stops


def find_stops(target: Target, executable: Path, **task: object) -> list[Stop]:
    """They are kept beside the program, since few changes to the plugin affect all builds."""
    inputs = executable.read_bytes() + SCRIPT.read_bytes() + json.dumps(task).encode()
    kept = executable.with_suffix(f".{hashlib.sha256(inputs).hexdigest()[:16]}.json")
    if not kept.exists():
        for old in executable.parent.glob(f"{executable.name}.*.json"):
            old.unlink()
        update_file(kept, run_gdb(target, executable, task))
    return list(json.loads(kept.read_text()))
