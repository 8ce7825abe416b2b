#!/usr/bin/env python3
"""Compares the processor time of two commands, steadily even on a noisy machine.

Each round starts both commands together on one core. They take turns every few milliseconds, so
whatever slows one slows the other. The result is the geometric mean of the rounds' ratios,
candidate over baseline, with its 95% interval.

The commands must be bound by the processor, and must not write the same files.
"""
import argparse
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from statistics import fmean, variance
from typing import IO

Command = Sequence[str | os.PathLike[str]]
EXAMPLE = """\
Where the linker puts code and data can move a program's time by several percent. To average that
out, compile with -ffunction-sections and link again before each round:

  dlhybrid-time './old input' './new input' --prepare \\
    'clang -fuse-ld=lld "-Wl,--shuffle-sections=.text*=$LAYOUT" \\
       -Wl,--randomize-section-padding=$LAYOUT $BUILD.o -o $BUILD' \\
    --builds old new
"""


class CommandFailed(Exception):
    """An error to show without a traceback."""


@dataclass(frozen=True)
class Usage:
    output: bytes
    seconds: float
    peak_kibibytes: int


@dataclass(frozen=True)
class Estimate:
    """A ratio and its 95% interval. One round gives no interval."""
    ratio: float
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        interval = "" if self.low is None else f" ({self.low:.3f} to {self.high:.3f})"
        return f"{self.ratio:.3f}{interval}"


@contextmanager
def pinned(core: int) -> Iterator[None]:
    """Applies to the calling thread, and to the processes that it starts."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def finish(process: "subprocess.Popen[bytes]", command: Command, output: IO[bytes],
           errors: IO[bytes]) -> Usage:
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    output.seek(0)
    errors.seek(0)
    if process.returncode:
        raise CommandFailed(f"status {process.returncode} from: {shlex.join(map(str, command))}\n"
                            f"{errors.read()[-2000:].decode(errors='replace')}".rstrip())
    return Usage(output.read(), used.ru_utime + used.ru_stime, used.ru_maxrss)


def run_together(commands: Sequence[Command], core: int) -> list[Usage]:
    with ExitStack() as stack:
        started = []
        for command in commands:
            output, errors = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))
            with pinned(core):
                process = stack.enter_context(subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors))
            started.append((process, command, output, errors))
        used = [finish(*running) for running in started]
    return used


def run_round(baseline: Command, candidate: Command, number: int, core: int) -> tuple[Usage, Usage]:
    """The commands take turns to start first."""
    if number % 2:
        second, first = run_together([candidate, baseline], core)
    else:
        first, second = run_together([baseline, candidate], core)
    return first, second


def layouts(round_number: int) -> tuple[int, int]:
    """Seeds for the linker. They differ, so that two copies of one build meet the usual noise."""
    return 2 * round_number + 1, 2 * round_number + 2


def student_quantile(freedom: float) -> float:
    """Where 2.5% of Student's distribution lies beyond."""
    # With t = sqrt(freedom) * tan(angle), the density is a power of the cosine.
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(math.pi)
    step = 1e-4 / math.sqrt(freedom)
    angle = mass = 0.0
    while mass < 0.475:
        mass += step * scale * math.pow(math.cos(angle + step / 2), freedom - 1)
        angle += step
    return math.sqrt(freedom) * math.tan(angle)


def estimate(*programs: Sequence[float]) -> Estimate:
    """The geometric mean over the programs, each given as the ratios of its rounds."""
    logs = [[math.log(ratio) for ratio in ratios] for ratios in programs]
    mean = fmean(map(fmean, logs))
    if min(map(len, logs)) < 2:
        return Estimate(math.exp(mean))
    shares = [variance(rounds) / len(rounds) / len(logs) ** 2 for rounds in logs]
    margin = 0.0
    if sum(shares):
        # Welch and Satterthwaite's rule, since some programs are noisier than others.
        freedom = sum(shares) ** 2 / sum(share ** 2 / (len(rounds) - 1)
                                         for share, rounds in zip(shares, logs))
        margin = student_quantile(freedom) * math.sqrt(sum(shares))
    return Estimate(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))


def verdict(result: Estimate) -> str:
    if result.high is not None and result.high < 1:
        return f"The candidate takes {1 - result.ratio:.1%} less time."
    if result.low is not None and result.low > 1:
        return f"The candidate takes {result.ratio - 1:.1%} more time."
    return "These rounds show no difference."


def prepare(script: str, build: str, layout: int) -> None:
    status = subprocess.run(["sh", "-c", script], stdin=subprocess.DEVNULL, stdout=sys.stderr,
                            env={**os.environ, "BUILD": build, "LAYOUT": str(layout)}).returncode
    if status:
        raise CommandFailed(f"status {status} from --prepare, with BUILD={build}")


def time_rounds(args: argparse.Namespace) -> Iterator[tuple[float, float]]:
    for number in range(args.rounds):
        if args.prepare:
            for build, layout in zip(args.builds, layouts(number)):
                prepare(args.prepare, build, layout)
        baseline, candidate = run_round(["sh", "-c", args.baseline], ["sh", "-c", args.candidate],
                                        number, args.core)
        if args.same_output and baseline.output != candidate.output:
            raise CommandFailed(f"the commands print different things in round {number + 1}")
        if not baseline.seconds or not candidate.seconds:
            raise CommandFailed("a command is too short to time")
        if sys.stderr.isatty():
            print(f"Round {number + 1} of {args.rounds}", file=sys.stderr,
                  end="\n" if number + 1 == args.rounds else "\r")
        yield baseline.seconds, candidate.seconds


def parse_arguments() -> argparse.Namespace:
    cores = sorted(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(prog="dlhybrid-time", description=__doc__, epilog=EXAMPLE,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline", help="a shell command")
    parser.add_argument("candidate", help="a shell command")
    parser.add_argument("--rounds", type=int, default=20, metavar="N", help="default: 20")
    parser.add_argument("--prepare", metavar="COMMAND",
                        help="runs untimed before each round, once for each build, with its name "
                             "in $BUILD and a new number in $LAYOUT")
    parser.add_argument("--builds", nargs=2, default=["baseline", "candidate"], metavar="NAME",
                        help="the values of $BUILD; default: baseline candidate")
    parser.add_argument("--same-output", action="store_true",
                        help="stop if the commands print different things")
    parser.add_argument("--core", type=int, choices=cores, default=cores[-1], metavar="N",
                        help="default: the last one")
    parser.add_argument("--json", action="store_true", help="print the result and every round")
    args = parser.parse_args()
    if args.rounds < 2:
        parser.error("--rounds must be at least 2")
    return args


def main() -> None:
    args = parse_arguments()
    rounds = list(time_rounds(args))
    result = estimate([candidate / baseline for baseline, candidate in rounds])
    if args.json:
        print(json.dumps({"version": 1, "baseline": args.baseline, "candidate": args.candidate,
                          **asdict(result), "seconds": rounds}))
    else:
        print(f"Candidate / baseline, with a 95% interval from {args.rounds} rounds: {result}")
        print(verdict(result))


if __name__ == "__main__":
    try:
        main()
    except (CommandFailed, OSError) as error:
        sys.exit(f"dlhybrid-time: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
