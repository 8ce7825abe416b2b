"""gdb runs this. It reads a task from the file that STEPPING_TASK names, and writes the stops."""
import json
import os
import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import gdb  # type: ignore[import]

MOST_MEMBERS = 4
# runtime.c's filling, as each type shows it.
POISON = {size: int.from_bytes(b"\xa5" * size, "little") for size in (1, 2, 4, 8, 16)}
FLOAT_POISON = {*struct.unpack("=fd", b"\xa5" * 12)}
INTEGERS = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_ENUM, gdb.TYPE_CODE_BOOL,
            gdb.TYPE_CODE_CHAR)

task = json.loads(Path(os.environ["STEPPING_TASK"]).read_text())
# A name, its symbol, the way to a scalar in it, and that one's size, or 0 for a float.
Scalar = tuple[str, Any, tuple[str | int, ...], int]
scalars_at: dict[tuple[int, str], list[Scalar]] = {}


def members(kind: Any) -> Iterator[tuple[tuple[str | int, ...], int]]:
    kind = kind.strip_typedefs()
    parts: list[tuple[str | int, Any]] = []
    if kind.code in (*INTEGERS, gdb.TYPE_CODE_FLT):
        yield (), kind.sizeof * (kind.code in INTEGERS)
    elif kind.code == gdb.TYPE_CODE_STRUCT:
        parts = [(each.name, each.type) for each in kind.fields() if each.name and not each.bitsize]
    elif kind.code == gdb.TYPE_CODE_ARRAY and not kind.dynamic:
        parts = [(index, kind.target()) for index in range(min(kind.range()[1] + 1, 2))]
    for step, part in parts:
        yield from (((step, *path), size) for path, size in members(part))


def find_scalars(frame: Any) -> Iterator[Scalar]:
    block = frame.block()
    while block:
        for symbol in block:
            if symbol.is_argument or symbol.is_variable and (
                    symbol.addr_class != gdb.SYMBOL_LOC_STATIC):
                for path, size in islice(members(symbol.type), MOST_MEMBERS):
                    name = ".".join(map(str, (symbol.name, *path)))
                    yield f"{name}:{symbol.line}", symbol, path, size
        block = None if block.function else block.superblock


def describe(value: Any, size: int, stack: int) -> int | str:
    if not size:
        return "unset" if float(value) in FLOAT_POISON else repr(float(value))
    number: int = int(value) % (1 << 8 * size)
    if number == POISON[size]:
        return "unset"
    # Only the heap has the same addresses in all builds.
    if size == 8 and abs(number - stack) < 1 << 23:
        return "stack"
    return "static" if size == 8 and 0 <= number - task["image_base"] < 1 << 26 else number


def read_variables(frame: Any, stack: int) -> dict[str, int | str | None]:
    """None stands for "optimized out"."""
    place = (frame.pc(), frame.name())
    if place not in scalars_at:
        scalars_at[place] = list(find_scalars(frame))
    shown: dict[str, int | str | None] = {}
    whole, last = None, None
    for name, symbol, path, size in scalars_at[place]:
        try:
            if symbol is not last:
                whole, last = symbol.value(frame), symbol
            value: Any = whole
            for step in path:
                value = value[step]
            shown[name] = None if value.is_optimized_out else describe(value, size, stack)
        except gdb.MemoryError:
            shown[name] = "unreadable"
        except gdb.error:
            shown[name] = None
    return shown


def read_frames(frame: Any, with_variables: int, most: int) -> list[dict[str, Any]]:
    stack = int(frame.read_register("sp"))
    frames: list[dict[str, Any]] = []
    while frame and len(frames) < most:
        has_variables = len(frames) < with_variables and frame.function()
        frames.append({"function": frame.name(), "is_inlined": frame.type() == gdb.INLINE_FRAME,
                       "variables": read_variables(frame, stack) if has_variables else {}})
        frame = frame.older()
    return frames


def resume(command: str) -> bool:
    gdb.execute(command, to_string=True)
    return bool(gdb.selected_inferior().pid)


def clock() -> int:
    return int.from_bytes(gdb.selected_inferior().read_memory(clock_address, 4), "little")


def leave_library(frame: Any) -> bool:
    """Runs a function that has just been entered. `finish` would trust the unwind tables."""
    if "aarch64" in frame.architecture().name():
        back = int(frame.read_register("x30"))
    else:
        back = int(gdb.parse_and_eval("*(long *)$sp"))
    if not gdb.current_progspace().find_pc_line(back).symtab:
        # The program has returned to the library.
        return resume("continue")
    trap = gdb.Breakpoint(f"*{back}", internal=True)
    is_running = resume("continue")
    trap.delete()
    return is_running


def step_instruction() -> bool:
    """gdb enters an inlined call without moving."""
    start = gdb.newest_frame().pc()
    while resume("stepi"):
        frame = gdb.newest_frame()
        if not frame.function():
            return leave_library(frame)
        if frame.pc() != start:
            return True
    return False


def step_windows() -> Iterator[dict[str, Any]]:
    """The windows depend only on ticks, so each allocator's code has the same."""
    traps = {address: gdb.Breakpoint(f"*{address}", internal=True) for address in task["entries"]}
    stepped: set[int] = set()
    end = 0
    is_running = resume("continue")
    while is_running and len(stepped) <= task["ticks"]:
        frame, now = gdb.newest_frame(), clock()
        if trap := traps.pop(frame.pc(), None):
            trap.delete()
            end = max(end, now + task["window"])
        if now > end:
            is_running = bool(traps) and resume("continue")
            continue
        stepped.add(now)
        yield {"tick": now, "pc": frame.pc(), "frames": read_frames(frame, 3, task["most_frames"])}
        is_running = step_instruction()


def visit_ticks() -> Iterator[dict[str, Any]]:
    gdb.Breakpoint("*atWantedTick", internal=True)
    wanted = int(gdb.parse_and_eval("(long)&wantedTick"))
    for now in task["wanted"]:
        gdb.selected_inferior().write_memory(wanted, now.to_bytes(4, "little"))
        if not resume("continue"):
            return
        caller = gdb.newest_frame().older().older()
        yield {"tick": now, "pc": caller.pc(), "frames": read_frames(caller, 4, 12)}


for setting in ("breakpoint always-inserted on", "trust-readonly-sections on",
                "suppress-cli-notifications on", "startup-with-shell off",
                "displaced-stepping off"):
    gdb.execute(f"set {setting}")
gdb.execute(task["start"], to_string=True)
clock_address = int(gdb.parse_and_eval("(long)&ticks"))
stops = list(visit_ticks() if "wanted" in task else step_windows())
Path(task["output"]).write_text(json.dumps(stops))
