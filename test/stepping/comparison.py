"""Judges what gdb showed in optimised code by what it showed in the -O0 build."""
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .debugger import MOST_FRAMES, Frame, Shown, Stop

RIGHT, ABSENT, WRONG = "right", "optimized out", "wrong"
# The optimiser moves code past ticks, so a variable may lag or lead.
DISPLACED = "early or late"
BACKTRACE = "backtrace"
# In ticks: how far apart the same fault may be in two allocators' code.
SLACK = 1
# How far from its time a value may be, and still count as early or late.
REACH = 30


@dataclass(frozen=True)
class Fault:
    kind: str
    function: str
    variable: str
    tick: int
    shown: Shown
    details: str


@dataclass
class Verdict:
    stops: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)

    def add(self, other: "Verdict") -> None:
        self.stops += other.stops
        self.counts += other.counts
        self.faults += other.faults

    @property
    def availability(self) -> float:
        return self.counts[RIGHT] / max(1, self.counts.total() - self.counts[BACKTRACE])


def align(frames: list[Frame], truth: list[Frame]) -> Iterator[tuple[int, Frame]]:
    """Tail calls lose frames, and moved code of an inlined call adds some."""
    rest = truth
    for depth, frame in enumerate(frames):
        names = [each["function"] for each in rest]
        if frame["function"] in names:
            twin, *rest = rest[names.index(frame["function"]):]
            yield depth, twin


def has_same_callers(frames: list[Frame], truth: list[Frame]) -> bool:
    called = [frame for frame in frames if not frame["is_inlined"]]
    twins = dict(align(called, truth))
    if truth[-1]["function"] != "main" and twins and twins[max(twins)] in truth[len(frames):]:
        # The truth was cut off before the other callers.
        called = called[:max(twins) + 1]
    is_whole = len(frames) == MOST_FRAMES or frames[-1]["function"] == "main"
    return is_whole and len(twins) == len(called)


def judge(stops: list[Stop], reference: list[Stop]) -> Verdict:
    truth_at = {stop["tick"]: stop["frames"] for stop in reference}
    history: dict[tuple[str, str], dict[int, set[Shown]]] = defaultdict(lambda: defaultdict(set))
    for stop in reference:
        for frame in stop["frames"]:
            for name, value in frame["variables"].items():
                history[frame["function"], name][stop["tick"]].add(value)
    verdict = Verdict()
    for stop in stops:
        now, frames = stop["tick"], stop["frames"]
        if now not in truth_at or now + 1 not in truth_at:
            continue
        verdict.stops += 1
        truths = [truth_at[now], truth_at[now + 1]]
        where = f"at {stop['pc']:#x}"
        if not any(has_same_callers(frames, truth) for truth in truths):
            verdict.counts[BACKTRACE] += 1
            names = ", ".join(str(frame["function"]) for frame in frames)
            verdict.faults.append(
                Fault(BACKTRACE, frames[0]["function"], "", now, names, where))
        expected: dict[tuple[int, str], set[Shown]] = defaultdict(set)
        for truth in truths:
            for depth, twin in align(frames, truth):
                for name in frames[depth]["variables"].keys() & twin["variables"].keys():
                    expected[depth, name].add(twin["variables"][name])
        for (depth, name), values in sorted(expected.items()):
            if values & {"unset", None}:
                continue
            function, shown = frames[depth]["function"], frames[depth]["variables"][name]
            kind = ABSENT if shown is None else RIGHT if shown in values else WRONG
            if kind == WRONG:
                if any(shown in history[function, name].get(tick, ())
                       for tick in range(now - REACH, now + REACH + 1)):
                    kind = DISPLACED
                verdict.faults.append(Fault(kind, function, name, now, shown, (
                    f"{where} in frame {depth}, for {' or '.join(map(str, values))}")))
            verdict.counts[kind] += 1
    return verdict


def faults_beyond(ours: Verdict, greedy: Verdict) -> list[Fault]:
    """Leaves out what greedy's code also gets wrong, at that time or with that value."""
    values = {(fault.function, fault.variable, fault.shown)
              for fault in greedy.faults if fault.kind != DISPLACED}
    known = {(fault.function, fault.variable, fault.tick + shift)
             for fault in greedy.faults for shift in range(-SLACK, SLACK + 1)}
    return [fault for fault in ours.faults
            if (fault.function, fault.variable, fault.tick) not in known
            and (fault.function, fault.variable, fault.shown) not in values]
