"""Steps functions in batches, and tells DLHybrid's faults from LLVM's."""
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from generators.frames.build import Build
from generators.frames.settings import Settings
from generators.running import symptom
from harness.toolchain import Failure

PLACED, NOT_PLACED = "stepped in DLHybrid's frame", "stepped in LLVM's frame"
LLVM_FAULT = "wrong in LLVM's frame, with greedy too"
LLVM_ERROR = "not compiled, by greedy either"


def faults(printed: list[str], expected: list[str]) -> list[str]:
    """Each line that only one side has."""
    return [*(line for line in printed if line not in expected),
            *(f"expected {line}" for line in expected if line not in printed)]


def kinds(lines: list[str]) -> set[str]:
    return {"unwinding" if "wrong unwinding" in line else "result" for line in lines}


@dataclass(frozen=True)
class Tester:
    settings: Settings
    plugin: list[str]
    # Takes a seed, the folder of its files and what went wrong.
    keep: Callable[[int, Path, str], None]

    def judge(self, seeds: list[int], build: Build) -> dict[int, str | Failure]:
        """Raises a Failure if a compilation fails."""
        ours = build.compile("ours", *self.plugin, *self.settings.options)
        expected, printed = build.expected_results(), build.results(ours)
        found = {seed: faults(printed[seed], expected[seed]) for seed in seeds}
        # DLHybrid answers for each frame that it placed, whatever greedy's is like.
        in_doubt = [seed for seed in seeds if found[seed] and seed not in ours.placed]
        greedy = build.results(build.compile("greedy")) if in_doubt else {}

        def verdict(seed: int) -> str | Failure:
            place = PLACED if seed in ours.placed else NOT_PLACED
            if not found[seed]:
                return place
            if seed in in_doubt and kinds(found[seed]) <= kinds(faults(greedy[seed],
                                                                       expected[seed])):
                return LLVM_FAULT
            return Failure("\n".join([f"{place}, from: {ours.command}", *found[seed][:6]]))

        return {seed: verdict(seed) for seed in seeds}

    def greedy_fails_alike(self, build: Build, ours: Failure) -> bool:
        try:
            build.compile("greedy")
        except Failure as theirs:
            return symptom(theirs) == symptom(ours)
        return False

    def test_alone(self, seed: int, suspicion: Failure) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            build = Build([seed], self.settings, Path(scratch))
            try:
                verdict = self.judge([seed], build)[seed]
            except Failure as failure:
                verdict = LLVM_ERROR if self.greedy_fails_alike(build, failure) else failure
            if verdict in (LLVM_ERROR, LLVM_FAULT):
                print(f"note: frames-{seed} {verdict}", flush=True)
                return str(verdict)
            self.keep(seed, Path(scratch), str(verdict) if isinstance(verdict, Failure)
                      else f"passes alone, but not in its batch: {suspicion}")
        return "failed"

    def take_apart(self, seeds: list[int], failure: Failure) -> dict[int, str]:
        if len(seeds) == 1:
            return {seeds[0]: self.test_alone(seeds[0], failure)}
        named = [seed for seed in seeds if re.search(rf"\bshape{seed}\b", str(failure))]
        if not named:
            return self.test(seeds[:len(seeds) // 2]) | self.test(seeds[len(seeds) // 2:])
        verdicts = {seed: self.test_alone(seed, failure) for seed in named}
        return verdicts | self.test([seed for seed in seeds if seed not in named])

    def test(self, seeds: list[int]) -> dict[int, str]:
        """Returns each seed's verdict."""
        if not seeds:
            return {}
        with tempfile.TemporaryDirectory() as scratch:
            build = Build(seeds, self.settings, Path(scratch))
            try:
                verdicts = self.judge(seeds, build)
            except Failure as failure:
                return self.take_apart(seeds, failure)
        for seed in seeds:
            if verdicts[seed] == LLVM_FAULT:
                print(f"note: frames-{seed} {LLVM_FAULT}", flush=True)
        return {seed: self.test_alone(seed, verdict) if isinstance(verdict, Failure) else verdict
                for seed, verdict in verdicts.items()}
