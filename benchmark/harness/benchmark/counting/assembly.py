"""Cuts llc's assembly into runs of instructions that always execute together."""
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum, auto

COUNTERS = "dlhybrid_counters"
STACK_REMARK = re.compile(r"-byte (Folded )?(Spill|Reload)")
LABEL = re.compile(r'("[^"]*"|[^\s#/]\S*):')
FUNCTION = re.compile(r"\t\.type\t(.+),@function")
BLOCK = re.compile(r"\.L(BB\w+):|(?:#|//) %bb\.\d+:")
IN_LOOP = re.compile(r" in Loop: Header=(BB\w+)")


class Ending(Enum):
    """How an instruction leaves its run."""
    # It may throw, jump away or exit.
    CALL = auto()
    RETURN = auto()
    JUMP = auto()
    BRANCH = auto()


class Dialect(ABC):
    """One target's assembly. `lines[index]` is always an instruction."""
    comment: str
    # Has a group for each Ending, under its name.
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


@dataclass
class Run:
    function: str
    # Its counter goes before this line.
    start: int
    # Indices of the instructions' lines.
    lines: list[int] = field(default_factory=list)
    ending: Ending | None = None
    # The header of the innermost loop around it.
    loop: str | None = None
    is_inner_header: bool = False
    is_aligned: bool = False


def find_runs(lines: list[str], dialect: Dialect) -> list[Run]:
    """After a conditional branch comes a run, perhaps empty, that only falling through enters."""
    runs: list[Run] = []
    function, block, loop = "", None, None
    is_open = is_inner_header = is_aligned = False
    for index, line in enumerate(lines):
        if line[:1] == "\t" and line[1:2].isalpha():
            if not is_open:
                runs.append(Run(function, index, is_inner_header=is_inner_header,
                                is_aligned=is_aligned))
            run = runs[-1]
            run.lines.append(index)
            run.loop = loop
            if leaving := dialect.leaves_run.match(line):
                run.ending = Ending[str(leaving.lastgroup)]
            if run.ending is Ending.BRANCH:
                runs.append(Run(function, index + 1, loop=loop))
            is_open = not runs[-1].ending
            is_inner_header = is_aligned = False
        elif declared := FUNCTION.match(line):
            function, is_aligned = declared[1].strip('"'), False
        elif line[:1] == "\t":
            is_aligned |= line.startswith("\t.p2align")
        else:
            is_open &= not LABEL.match(line)
            if started := BLOCK.match(line):
                block, loop = started[1], None
            if "This Inner Loop Header" in line:
                loop, is_inner_header = block, True
            elif member := IN_LOOP.search(line):
                loop = member[1]
    return runs


def with_counters(lines: list[str], runs: list[Run], dialect: Dialect) -> str:
    counted = list(lines)
    for number, run in enumerate(runs):
        counted[run.start] = dialect.increment(8 * number) + lines[run.start]
    counted += ["\t.data", "\t.p2align\t3", f"\t.globl\t{COUNTERS}, {COUNTERS}_size",
                f"{COUNTERS}:", f"\t.zero\t{8 * len(runs)}",
                f"{COUNTERS}_size:", f"\t.quad\t{len(runs)}", ""]
    return dialect.finish("\n".join(counted))
