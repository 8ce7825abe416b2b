"""Gives a program a clock, so that a stop in optimised code has its twin in the -O0 build.

The clock ticks after each store and call of the unoptimised IR. Between two ticks, a variable
can only have the value that it has at one of them.
"""
import re
from collections.abc import Iterator

# The optimiser keeps volatile accesses in their order.
INLINE_TICK = """
@ticks = external dso_local global i32
define internal void @tick() alwaysinline nounwind {
  %old = load volatile i32, ptr @ticks
  %new = add i32 %old, 1
  store volatile i32 %new, ptr @ticks
  ret void
}
"""
# These are in runtime.c.
REFERENCE_TICK = """
declare void @tick()
declare void @poison(ptr, ptr)
"""
# An available_externally body runs only where it is inlined.
DEFINITION = re.compile(r"^define (?!available_externally).*?^}", re.MULTILINE | re.DOTALL)
LOCATION = re.compile(r", !dbg !\d+")
CHANGE = re.compile(r"  (store |(%\S+ = )?call (?!.*@llvm\.(?!mem)))")
ALLOCA = re.compile(r"  (%\S+) = alloca (.*?)(, i\d+ %\S+)?, align")
LIFETIME = re.compile(r"@llvm\.lifetime\.\w+\.p0\(.*ptr (%[^)]+)\)")


def with_ticks(lines: list[str]) -> Iterator[str]:
    is_due = True
    for line in lines:
        location = LOCATION.search(line)
        is_jump = line.startswith(("  br ", "  switch ", "  ret "))
        if is_due and (location or is_jump) and " = phi " not in line:
            yield f"  call void @tick(){location[0] if location else ''}"
            is_due = False
        yield line
        is_due = is_due or bool(CHANGE.match(line))


def with_poison(lines: list[str]) -> Iterator[str]:
    """Fills each local while it has no value, so that it is not compared."""
    types = {}
    for number, line in enumerate(lines):
        yield line
        if alloca := ALLOCA.match(line):
            types[alloca[1]] = alloca[2]
        if (local := alloca or LIFETIME.search(line)) and local[1] in types:
            yield f"  %end.{number} = getelementptr {types[local[1]]}, ptr {local[1]}, i32 1"
            yield f"  call void @poison(ptr {local[1]}, ptr %end.{number})"


def for_optimiser(module: str) -> str:
    return DEFINITION.sub(lambda function: "\n".join(with_ticks(function[0].split("\n"))),
                          module) + INLINE_TICK


def for_reference(module: str) -> str:
    return DEFINITION.sub(
        lambda function: "\n".join(with_poison(list(with_ticks(function[0].split("\n"))))),
        module) + REFERENCE_TICK
