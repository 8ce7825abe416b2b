"""The machine and the options that a batch of programs is compiled with."""
import random
from dataclasses import dataclass

from generators.random_programs import MACHINES, Machine

# Seeds with the same quotient share their settings, and so their compilations.
BATCH_SIZE = 16
# The first seven registers of x86 can all hold arguments of one call.
STRESS_LEVELS = {"x86_64": (8, 8, 9, 10), "aarch64": (5, 6, 9, 12, 20)}
# Leaves more for the allocator than a full pipeline, and costs less.
LIGHT_PASSES = "function(lower-expect,sroa,early-cse,simplifycfg,loop-mssa(licm),tailcallelim)"


@dataclass(frozen=True)
class Variant:
    """One compilation by the plugin."""
    options: list[str]
    # LLVM's allocators get this too.
    stress: list[str]


@dataclass(frozen=True)
class Settings:
    machine: Machine
    clang_flags: list[str]
    passes: str
    llc_flags: list[str]
    registers: int
    variants: list[Variant]


def choose_settings(batch: int, target: str | None) -> Settings:
    rng = random.Random(f"medley settings {batch}")
    # No common processor or emulator runs APX code.
    machine = rng.choice([each for each in MACHINES
                          if target in (None, each.target.name) and each.needs != "apx"])
    level = rng.choice(("O1", "O2", "O2", "O3", "Os"))
    registers = rng.choice(STRESS_LEVELS[machine.target.name])
    stress = [f"-stress-regalloc={registers}"]

    def options(effort: int) -> list[str]:
        return [f"-dlhybrid-effort={effort}",
                f"-dlhybrid-predictor={rng.choice(('lstm', 'lstm', 'heuristic'))}"]

    # Any four batches in a row have every effort, and the simplest allocation.
    first = Variant(options(batch % 4), [])
    second = (Variant(["-dlhybrid-simplest=*"], stress * rng.randrange(2)) if batch % 4 == 3
              else Variant(options(rng.choice((0, 0, 1, 1, 1, 2, 3))), stress))
    return Settings(
        machine, [f"-march={machine.march}", f"-{level}", "-g" if rng.random() < 0.15 else "-g0"],
        rng.choice((f"default<{level}>", LIGHT_PASSES)),
        [rng.choice(("-O1", "-O2", "-O2", "-O2", "-O3")), *machine.llc_flags], registers,
        [first, second])
