"""Runs a program with its counters, and adds up what ran by kind and by function."""
import re
import subprocess
import tempfile
from array import array
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import TypedDict

from ...toolchain import ROOT, Target, run
from ..assembling import assemble
from ..cache import Cache, digest
from .aarch64 import AArch64
from .assembly import Dialect, Ending, find_runs, with_counters
from .layout import layout_figures, taken_branches
from .x86_64 import X86

DIALECTS: dict[str, Dialect] = {"x86_64": X86(), "aarch64": AArch64()}
RUNTIME = Path(__file__).with_name("runtime.c")
LINK_FLAGS = ("-O1", "-xc", str(RUNTIME), "-xnone", "-Wl,--wrap=time,--wrap=gettimeofday")
PRICES_HEADER = ROOT / "include" / "dlhybrid" / "Support" / "Prices.h"
READ, WRITE = (int(re.findall(rf"Stack{access}Price = (\d+);", PRICES_HEADER.read_text())[0])
               for access in ("Read", "Write"))
PRICES = {"copies": 1, "spills": 1 + WRITE, "reloads": 1 + READ, "folded_spills": WRITE,
          "folded_reloads": READ, "folded_updates": READ + WRITE, "saves": 1 + WRITE,
          "restores": 1 + READ}
FIGURES = ("overhead", "instructions", "data_accesses", *PRICES, "constants",
           "taken_branches", "turns", "aligned_turns")


class Counts(TypedDict):
    output: str
    runs: list[int]


class Executed(TypedDict):
    output: str
    # Only the functions that ran.
    functions: dict[str, dict[str, int]]


def counting_digest() -> str:
    return digest(*sorted(Path(__file__).parent.glob("*.py")), RUNTIME, PRICES_HEADER)


@cache
def without_random_addresses() -> list[str]:
    """Some containers forbid it. Counts then vary a little from run to run."""
    prefix = ["setarch", "--addr-no-randomize"]
    return [] if subprocess.run([*prefix, "true"], capture_output=True).returncode else prefix


def execute(text: str, target: Target, *arguments: str) -> Counts:
    with tempfile.TemporaryDirectory() as scratch:
        obj, program = Path(scratch, "program.o"), Path(scratch, "program")
        obj.write_bytes(assemble(text, target))
        target.link(obj, program, *LINK_FLAGS)
        output = run(*without_random_addresses(), *target.emulator, program, *arguments,
                     timeout=600)
        return {"output": digest(output),
                "runs": array("Q", program.with_suffix(".counts").read_bytes()).tolist()}


class CountedProgram:
    def __init__(self, assembly: str, target: Target, cache: Cache, *arguments: str) -> None:
        self.dialect = DIALECTS[target.name]
        self.lines = assembly.split("\n")
        self.runs = find_runs(self.lines, self.dialect)
        text = with_counters(self.lines, self.runs, self.dialect)
        self.counts = cache.value(f"{digest(text, RUNTIME, *arguments)}.counts",
                                  lambda: execute(text, target, *arguments))

    def tally(self) -> Executed:
        functions: dict[str, Counter[str]] = defaultdict(Counter)
        counts = self.counts["runs"]
        for number, (together, count) in enumerate(zip(self.runs, counts, strict=True)):
            if not count:
                continue
            figures = functions[together.function]
            figures.update(layout_figures(self.runs, counts, number))
            for index in together.lines:
                kind = self.dialect.kind(self.lines, index)
                if kind != "prefix":
                    figures[kind] += count
                    figures["instructions"] += count
                    figures["overhead"] += count * PRICES.get(kind, 0)
                    accesses = self.dialect.data_accesses(self.lines[index])
                    figures["data_accesses"] += count * accesses
        return {"output": self.counts["output"],
                "functions": {function: {name: figures[name] for name in FIGURES}
                              for function, figures in functions.items()}}

    def listing(self) -> str:
        """The assembly, with each instruction's count and kind in the margin."""
        margins = {}
        counts = self.counts["runs"]
        for number, (together, count) in enumerate(zip(self.runs, counts, strict=True)):
            for index in together.lines:
                kind = self.dialect.kind(self.lines, index)
                margins[index] = f"{count:11} {kind if kind in FIGURES else ''}"
            if together.ending is Ending.BRANCH and count:
                taken = taken_branches(self.runs, counts, number) / count
                margins[together.lines[-1]] += f"{taken:.0%} taken"
        return "".join(f"{margins.get(index, ''):26}|{line}\n"
                       for index, line in enumerate(self.lines))
