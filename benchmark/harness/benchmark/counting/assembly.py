"""Cuts llc's assembly into runs of instructions that always execute together."""
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

COUNTERS = "dlhybrid_counters"
STACK_REMARK = re.compile(r"-byte (Folded )?(Spill|Reload)")
LABEL = re.compile(r'("[^"]*"|[^\s#/]\S*):')
FUNCTION = re.compile(r"\t\.type\t(.+),@function")


class Dialect(ABC):
    """One target's assembly. `lines[index]` is always an instruction."""
    comment: str
    # Calls leave a run too, since they may throw, jump away or exit.
    leaves_run: re.Pattern[str]
    # The frame pointer as a directive names it, and the instructions that set and restore it.
    frame_pointer: str
    links_frame: re.Pattern[str]
    unlinks_frame: re.Pattern[str]

    @abstractmethod
    def increment(self, offset: int) -> str:
        """Code that adds one to the counter at this offset, and keeps every register and flag."""

    @abstractmethod
    def finish(self, text: str) -> str:
        """Adds what the counters need to assemble."""

    @abstractmethod
    def kind(self, lines: list[str], index: int) -> str:
        """A key of executed.PRICES, 'constants', 'other', or 'prefix' if it is no instruction."""

    @abstractmethod
    def data_accesses(self, line: str) -> int:
        """An update in place is one access, and so is a pair of registers."""

    def stack_kind(self, lines: list[str], index: int) -> str | None:
        """From llc's remark, which may have been pushed to the next line by another one."""
        remark = STACK_REMARK.search(lines[index])
        if not remark and lines[index + 1].startswith(" "):
            remark = STACK_REMARK.search(lines[index + 1])
        return f"{'folded_' if remark[1] else ''}{remark[2].lower()}s" if remark else None

    def split(self, line: str) -> tuple[str, str]:
        """The mnemonic and the operands."""
        mnemonic, _, operands = line.partition(self.comment)[0].strip().partition("\t")
        return mnemonic, operands.strip()


@dataclass(frozen=True)
class Run:
    function: str
    # Indices of the instructions' lines.
    lines: list[int]


def find_runs(lines: list[str], dialect: Dialect) -> list[Run]:
    runs: list[Run] = []
    function, is_open = "", False
    for index, line in enumerate(lines):
        if line[:1] == "\t" and line[1:2].isalpha():
            if not is_open:
                runs.append(Run(function, []))
            runs[-1].lines.append(index)
            is_open = not dialect.leaves_run.match(line)
        elif LABEL.match(line):
            is_open = False
        elif declared := FUNCTION.match(line):
            function = declared[1].strip('"')
    return runs


def with_counters(lines: list[str], runs: list[Run], dialect: Dialect) -> str:
    counted = list(lines)
    for number, run in enumerate(runs):
        counted[run.lines[0]] = dialect.increment(8 * number) + lines[run.lines[0]]
    counted += ["\t.data", "\t.p2align\t3", f"\t.globl\t{COUNTERS}, {COUNTERS}_size",
                f"{COUNTERS}:", f"\t.zero\t{8 * len(runs)}",
                f"{COUNTERS}_size:", f"\t.quad\t{len(runs)}", ""]
    return dialect.finish("\n".join(counted))
