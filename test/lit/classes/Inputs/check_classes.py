"""Takes every allocatable register class of a subtarget through a spill, a reload and a copy.

Prints the classes that we refuse to spill, and those whose copies LLVM cannot lower. Either is
right only if greedy fails too. Anything else that goes wrong is a failure.
"""
import argparse
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from cases import Case, write_cases

# A crash costs a second compilation of its batch.
BATCH = 100
USUAL_ERROR = re.compile("error: .*(inline assembly requires more registers than available"
                         "|ran out of registers during register allocation)")
OUR_PASSES = re.compile("DLHybrid Register Allocator|dlhybrid-verify:")


@dataclass(frozen=True)
class Outcome:
    crashed: bool
    assembly: str
    errors: str


def compile_together(llc: list[str], cases: list[Case]) -> Outcome:
    # Not every error names its function, but the remark that follows it does.
    done = subprocess.run(
        [*llc, "-x=mir", "-start-after=machine-scheduler", "-disable-symbolication",
         "-pass-remarks-analysis=prologepilog"],
        input="".join(case.mir for case in cases), capture_output=True, text=True, errors="replace")
    finished = f"stack bytes in function '{cases[-1].name}'" in done.stderr
    return Outcome(done.returncode not in (0, 1) or not finished, done.stdout, done.stderr)


def compile_each(llc: list[str], cases: list[Case]) -> Iterator[tuple[Case, Outcome]]:
    """A case that crashes has had a process to itself."""
    if not cases:
        return
    outcome = compile_together(llc, cases)
    if not outcome.crashed:
        code = dict(re.findall(r"(?ms)^(case\d+):(.*?)End function", outcome.assembly))
        errors = re.split(r"remark: .* stack bytes in function .*\n", outcome.errors)
        for case, text in zip(cases, errors):
            yield case, Outcome(False, code[case.name], text)
    elif len(cases) == 1:
        yield cases[0], outcome
    else:
        named = re.findall(r"on function '@(case\d+)'", outcome.errors)
        at = next((n for n, case in enumerate(cases) if case.name in named), len(cases) // 2)
        for part in (cases[:at], cases[at:at + 1], cases[at + 1:]):
            yield from compile_each(llc, part)


class Greedy:
    """Tells what LLVM itself cannot do. The first class to be asked about speaks for its family."""

    def __init__(self, llc: list[str]) -> None:
        self.llc = llc
        self.answers: dict[tuple[str, str], bool] = {}

    def fails(self, case: Case) -> bool:
        key = (case.family, case.kind)
        if key not in self.answers:
            outcome = compile_together(self.llc, [case])
            self.answers[key] = outcome.crashed or "error:" in outcome.errors
        return self.answers[key]


def missing_code(case: Case, assembly: str) -> str | None:
    """Guards against a case that the allocator can satisfy by doing nothing."""
    if case.kind == "spill" and not ("Spill" in assembly and "Reload" in assembly):
        return "a spill and a reload"
    instructions = re.findall(r"(?m)^\t(?!nop|ret)[a-z]", assembly)
    return "a copy" if case.kind != "stay" and not instructions else None


def judge(case: Case, ours: Outcome, greedy: Greedy) -> tuple[str, str]:
    """Returns the verdict, and the reason for a failure."""
    errors = [line for line in ours.errors.splitlines() if "error:" in line]
    if not ours.crashed and not errors:
        missing = missing_code(case, ours.assembly)
        return ("failed", f"expected {missing} in{ours.assembly}") if missing else ("passed", "")
    if case.kind != "stay" and greedy.fails(case):
        if not ours.crashed and all(map(USUAL_ERROR.search, errors)):
            return "refused", ""
        # The copy is the input's own, and a later pass gave up on it.
        if case.kind == "copy" and not OUR_PASSES.search(ours.errors):
            return "no copy in LLVM", ""
    return "failed", "\n".join(ours.errors.splitlines()[:30])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lister", required=True, help="the path of list-register-classes")
    parser.add_argument("--target", required=True, choices=("x86_64", "aarch64"))
    parser.add_argument("--features", default="", help="as for llc's -mattr")
    parser.add_argument("--legal-only", action="store_true",
                        help="leave out the classes that hold no type of this subtarget")
    parser.add_argument("--kind", help="only cases of this kind, such as stay")
    parser.add_argument("llc", nargs="+", help="llc with the plugin and its options, after --")
    args = parser.parse_args()
    subtarget = [f"-mtriple={args.target}-linux-gnu", f"-mattr={args.features}"]
    listing = json.loads(subprocess.check_output([args.lister, *subtarget]))
    cases = [case for case in write_cases(args.target, listing, args.legal_only)
             if args.kind in (None, case.kind)]
    # Cases that crash are then neighbours, and few others are compiled twice.
    cases.sort(key=lambda case: (case.kind, case.family))
    greedy = Greedy([args.llc[0], *subtarget, "-verify-machineinstrs"])
    counts: Counter[str] = Counter()
    families = defaultdict(set)
    for start in range(0, len(cases), BATCH):
        for case, outcome in compile_each([*args.llc, *subtarget], cases[start:start + BATCH]):
            verdict, reason = judge(case, outcome, greedy)
            counts[verdict] += 1
            families[verdict].add(case.family)
            if reason:
                print(f"FAIL {case.register_class} {case.kind}: {reason}\n{case.mir}")
    for verdict in ("refused", "no copy in LLVM"):
        print(f"{verdict}: {' '.join(sorted(families[verdict])) or 'none'}")
    print(f"{len({case.register_class for case in cases})} classes, {len(cases)} cases, "
          f"{counts['passed']} passed, {counts['failed']} failed")
    return int(counts["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
