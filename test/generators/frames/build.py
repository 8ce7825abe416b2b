"""Compiles a batch of functions, links it with the stepper and runs it."""
import re
import shlex
import subprocess
import tempfile
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from generators.frames.program import write_functions
from generators.frames.settings import Settings
from generators.running import COMPILE_LIMIT, run_limited
from harness.toolchain import ROOT, TARGETS, Failure, Target, llvm_tool, run

STEPPER = ROOT / "test" / "lit" / "frame" / "Inputs"
LANGUAGE = ("-w", "-fwrapv", "-fno-finite-loops", "-ffp-contract=off", "-fPIC", f"-I{STEPPER}")
HOST = next(target for target in TARGETS.values() if target.is_native)
# CPU seconds.
RUN_LIMIT = 60
# LLVM's pass manager says this of each function whose frame DLHybrid placed.
PLACED = re.compile(r"Made Modification 'Write the unwind table' on Function 'shape(\d+)'")
# The splitter takes a block for cold only by a profile. Rare ones then count as never run.
PROFILE = """
!90000 = !{!"function_entry_count", i64 100}
!90001 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 100},
  !{!"MaxCount", i64 100}, !{!"MaxInternalCount", i64 100}, !{!"MaxFunctionCount", i64 100},
  !{!"NumCounts", i64 1}, !{!"NumFunctions", i64 1},
  !{!"DetailedSummary", !{!{i32 999999, i64 1, i32 1}}}}}
!llvm.module.flags = !{!90001}
"""

# The lines that the stepper printed, by seed.
Results = dict[int, list[str]]

stepper_lock = threading.Lock()


@cache
def compile_stepper(target: Target) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        obj = Path(scratch) / "stepper.o"
        run(llvm_tool("clang"), target.clang_flag, "-O1", "-c", STEPPER / "stepper.cpp", "-o", obj)
        return obj.read_bytes()


def run_stepper(target: Target, obj: Path, *arguments: str) -> Results:
    stepper, executable = obj.with_name(f"stepper-{target.name}.o"), obj.with_suffix("")
    with stepper_lock:
        stepper.write_bytes(compile_stepper(target))
    target.link(obj, executable, f"-Wl,-T,{STEPPER / 'stepped.ld'}", str(stepper))
    # The emulator's own signatures are far quicker than the architecture's.
    emulator = [*target.emulator, "-cpu", "max,pauth-impdef=on"] if target.emulator else []
    results = defaultdict(list)
    for line in run_limited(RUN_LIMIT, *emulator, executable, *arguments).splitlines():
        results[int(line.split()[0].removeprefix("shape"))].append(line)
    return results


def add_profile(module: str) -> str:
    return re.sub(r"^(define .*@shape.*?)( !dbg !\d+)? \{$", r"\1 !prof !90000\2 {", module,
                  flags=re.MULTILINE) + PROFILE


def probe_indirectly(module: str, target: Target) -> str:
    """On x86-64 a function does the probing. On AArch64 only the module's flag is left."""
    return module.replace('"probe-stack"="inline-asm"',
                          '"probe-stack"="probeStack"' if target.name == "x86_64" else "")


@dataclass(frozen=True)
class Compiled:
    obj: Path
    command: str
    placed: set[int]


class Build:
    def __init__(self, seeds: Sequence[int], settings: Settings, folder: Path) -> None:
        self.settings, self.folder = settings, folder
        self.source, self.module = folder / "program.cpp", folder / "program.ll"
        self.source.write_text(f"// {shlex.join(settings.clang_flags)}\n"
                               + write_functions(seeds, settings.signs_return_addresses))
        self.compile_source()

    def compile_source(self) -> None:
        settings = self.settings
        module = run(llvm_tool("clang"), settings.target.clang_flag, *LANGUAGE,
                     *settings.clang_flags, "-emit-llvm", "-S", self.source, "-o", "-")
        if settings.splits_functions:
            module = add_profile(module)
        if settings.probes_indirectly:
            module = probe_indirectly(module, settings.target)
        self.module.write_text(module)

    def expected_results(self) -> Results:
        """They are the same on both targets."""
        obj = self.folder / "reference.stepped.o"
        run(llvm_tool("clang"), *LANGUAGE, "-O0", "-DNO_STEPS", "-c", self.source, "-o", obj)
        return run_stepper(HOST, obj, "--no-steps")

    def compile(self, name: str, *flags: str) -> Compiled:
        obj = self.folder / f"{name}.stepped.o"
        command = [llvm_tool("llc"), "-relocation-model=pic", "-filetype=obj",
                   "-disable-symbolication", *self.settings.llc_flags, *flags, str(self.module),
                   "-o", str(obj)]
        done = subprocess.run(["prlimit", f"--cpu={COMPILE_LIMIT}", "--core=0", *command,
                               "-debug-pass=Executions"],
                              capture_output=True, text=True, errors="replace")
        if done.returncode:
            # Again, for the messages without the passes' trace.
            run_limited(COMPILE_LIMIT, *command)
            raise Failure(f"fails only now and then: {shlex.join(command)}")
        return Compiled(obj, shlex.join(command), set(map(int, PLACED.findall(done.stderr))))

    def results(self, compiled: Compiled) -> Results:
        return run_stepper(self.settings.target, compiled.obj)
