"""Compiles and runs programs in batches, and takes a batch apart to blame a fault."""
import re
import shlex
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from generators.medley.program import write_programs
from generators.medley.settings import Settings, Variant
from generators.running import COMPILE_LIMIT, run_limited, run_object, symptom
from harness.toolchain import Failure, llvm_tool, run

# CPU seconds for each program, which takes a few milliseconds.
RUN_LIMIT = 2


class Build:
    """Some programs in one file. A result has the line that each program printed, by seed."""

    def __init__(self, seeds: Sequence[int], settings: Settings, folder: Path) -> None:
        self.settings = settings
        self.folder = folder
        target, source = settings.machine.target, folder / "program.cpp"
        source.write_text(write_programs(seeds, target.name, settings.registers))
        self.plain, self.optimised = folder / "plain.bc", folder / "program.bc"
        run(llvm_tool("clang"), target.clang_flag, *settings.clang_flags, "-w", "-ffp-contract=off",
            "-fno-strict-aliasing", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", source,
            "-o", self.plain)
        run(llvm_tool("opt"), f"-passes={settings.passes}", self.plain, "-o", self.optimised)

    def result(self, name: str, *arguments: str | Path) -> dict[int, str]:
        obj = self.folder / f"{name}.o"
        run_limited(COMPILE_LIMIT, llvm_tool("llc"), "-relocation-model=pic", "-filetype=obj",
                    "-disable-symbolication", *arguments, "-o", obj)
        if not self.settings.machine.can_run:
            return {}
        lines = run_object(self.settings.machine.target, obj, RUN_LIMIT).splitlines()
        return {int(line.split()[0]): line for line in lines if re.fullmatch(r"\d+ \w+", line)}

    def unoptimised_result(self) -> dict[int, str]:
        return self.result("O0", "-O0", self.plain)

    def optimised_result(self, name: str, *flags: str) -> dict[int, str]:
        return self.result(name, *self.settings.llc_flags, *flags, self.optimised)


@dataclass(frozen=True)
class Tester:
    settings: Settings
    plugin: list[str]
    # Takes a seed, the folder of its files and what went wrong.
    keep: Callable[[int, Path, str], None]

    def flags(self, variant: Variant) -> list[str]:
        return ["-verify-machineinstrs", *self.plugin, *variant.options, *variant.stress]

    def suspects(self, seeds: list[int], folder: Path) -> list[int]:
        """The seeds whose runs disagree. Raises a Failure if a compilation fails."""
        build = Build(seeds, self.settings, folder)
        results = [build.optimised_result(f"ours{n}", *self.flags(variant))
                   for n, variant in enumerate(self.settings.variants)]
        results.append(build.optimised_result("greedy"))
        expected = build.unoptimised_result()
        if not self.settings.machine.can_run:
            return []
        return [seed for seed in seeds if seed not in expected
                or any(result.get(seed) != expected[seed] for result in results)]

    def try_flags(self, build: Build, name: str, flags: list[str],
                  expected: dict[int, str]) -> Failure | None:
        try:
            printed = build.optimised_result(name, *flags)
        except Failure as failure:
            return failure
        used = shlex.join([*self.settings.llc_flags, *flags])
        if printed == expected:
            return None
        return Failure(f"expected {[*expected.values()]} but got {[*printed.values()]} "
                       f"with llc's flags {used}")

    def llvm_fails_alike(self, build: Build, variant: Variant, ours: Failure,
                         expected: dict[int, str]) -> bool:
        # A fault of LLVM's may need a value in memory, and basic is quicker to put it there.
        for name in ("greedy", "basic"):
            flags = [f"-regalloc={name}", "-verify-machineinstrs", *variant.stress]
            theirs = self.try_flags(build, name, flags, expected)
            if theirs and symptom(theirs) == symptom(ours):
                return True
        return False

    def blame(self, seed: int, folder: Path) -> str | None:
        """Describes a fault of LLVM's, if there is one. Raises a Failure for one of ours."""
        build = Build([seed], self.settings, folder)
        try:
            expected = build.unoptimised_result()
        except Failure:
            return "failed at -O0"
        if self.settings.machine.can_run and not expected:
            return "failed at -O0"
        verdict = None
        for number, variant in enumerate(self.settings.variants):
            if ours := self.try_flags(build, f"ours{number}", self.flags(variant), expected):
                if not self.llvm_fails_alike(build, variant, ours, expected):
                    raise ours
                verdict = "failed with LLVM's allocators too"
        if not verdict and self.try_flags(build, "greedy", [], expected):
            return "failed only with greedy"
        return verdict

    def test_alone(self, seed: int, suspicion: str) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                verdict = self.blame(seed, Path(scratch))
                if verdict is None:
                    raise Failure(f"passes alone, but not in its batch: {suspicion}")
            except Failure as failure:
                self.keep(seed, Path(scratch), str(failure))
                return "failed"
        print(f"note: medley-{seed} {verdict}", flush=True)
        return verdict

    def support_fails(self, seed: int) -> bool:
        """Tries the code that all programs share, since a bad option would fail each in turn."""
        with tempfile.TemporaryDirectory() as scratch:
            try:
                self.suspects([], Path(scratch))
            except Failure as failure:
                self.keep(seed, Path(scratch), str(failure))
                return True
        return False

    def take_apart(self, seeds: list[int], failure: Failure) -> dict[int, str]:
        named = [seed for seed in seeds if f"seed{seed}_" in str(failure)]
        if not named and self.support_fails(seeds[0]):
            return dict.fromkeys(seeds, "failed")
        if not named and len(seeds) > 1:
            return self.test(seeds[:len(seeds) // 2]) | self.test(seeds[len(seeds) // 2:])
        verdicts = {seed: self.test_alone(seed, str(failure)) for seed in named or seeds}
        return verdicts | self.test([seed for seed in seeds if seed not in verdicts])

    def test(self, seeds: list[int]) -> dict[int, str]:
        """Returns each seed's verdict."""
        if not seeds:
            return {}
        try:
            with tempfile.TemporaryDirectory() as scratch:
                suspects = self.suspects(seeds, Path(scratch))
        except Failure as failure:
            return self.take_apart(seeds, failure)
        passed = "verified and run" if self.settings.machine.can_run else "verified"
        return {seed: self.test_alone(seed, "the checksums differ") if seed in suspects else passed
                for seed in seeds}
