"""Random programs, each with a random machine and optimisation level, as bitcode."""
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from generators import crowd, statepoints, tangle
from harness.toolchain import TARGETS, Target, llvm_tool, run


@dataclass(frozen=True)
class Machine:
    target: Target
    march: str
    llc_flags: tuple[str, ...] = ()
    # What /proc/cpuinfo must list for the code to run here. An emulator has everything.
    needs: str = ""

    @property
    def can_run(self) -> bool:
        return not self.needs or (self.needs in processor_features() if self.target.is_native
                                  else self.target.name == "aarch64")


X86, ARM = TARGETS["x86_64"], TARGETS["aarch64"]
MACHINES = (
    Machine(X86, "x86-64"),
    Machine(X86, "x86-64", ("-frame-pointer=all",)),
    Machine(X86, "x86-64-v3", ("-mcpu=x86-64-v3",), "avx2"),
    Machine(X86, "x86-64-v4", ("-mcpu=x86-64-v4",), "avx512vl"),
    Machine(X86, "diamondrapids", ("-mcpu=diamondrapids",), "apx"),
    Machine(ARM, "armv8-a"),
    Machine(ARM, "armv8-a", ("-frame-pointer=all",)),
    Machine(ARM, "armv8-a", ("-aarch64-enable-subreg-liveness-tracking",)),
    Machine(ARM, "armv8.4-a", ("-mattr=+v8.4a",), "uscat"),
    Machine(ARM, "armv9-a", ("-mattr=+sve2",), "sve2"),
)


@dataclass(frozen=True)
class Program:
    bitcode: Path
    # What gives the right output when greedy compiles it. None if it is not to be run.
    reference: Path | None
    llc_flags: tuple[str, ...] = ()
    # The most registers of one class that an instruction may need.
    least_registers: int = 0


@cache
def processor_features() -> set[str]:
    return set(Path("/proc/cpuinfo").read_text().split())


def compile_source(source: Path, rng: random.Random, machine: Machine, *flags: str) -> Path:
    bitcode = source.with_suffix(".bc")
    level = rng.choice(("-O1", "-O2", "-O2", "-O3", "-Os", "-Oz"))
    # At -Oz, LLVM's outliner takes a DBG_VALUE for a use, and the verifier then objects whichever
    # allocator ran.
    debug = "-g" if rng.random() < 0.25 and level != "-Oz" else "-g0"
    run(llvm_tool("clang"), machine.target.clang_flag, f"-march={machine.march}", level, debug,
        "-w", "-ffp-contract=off", *flags, "-emit-llvm", "-c", source, "-o", bitcode)
    return bitcode


def write_ir(path: Path, machine: Machine, text: str) -> None:
    path.write_text(f'target triple = "{machine.target.name}-linux-gnu"\n{text}')


def csmith(rng: random.Random, machine: Machine, folder: Path) -> Program:
    source = folder / "program.c"
    # Csmith leaves a file in the current folder.
    run("env", "-C", folder, "csmith", "--seed", str(rng.getrandbits(31)), "--concise", "--no-argc",
        "--max-funcs", "4", "--max-block-depth", "4", "--max-array-dim", "2",
        "--max-array-len-per-dim", "5", "-o", source)
    # Full optimisation folds most of such a program away, so half get hardly any.
    raw = rng.random() < 0.5
    bitcode = compile_source(source, rng, machine, "-I/usr/include/csmith",
                             *["-Xclang", "-disable-llvm-passes"] * raw)
    if raw:
        run(llvm_tool("opt"), "-passes=function(sroa,early-cse,loop-mssa(licm))", bitcode, "-o",
            bitcode)
    return Program(bitcode, reference=bitcode)


def llvm_stress(rng: random.Random, machine: Machine, folder: Path) -> Program:
    source = folder / "program.ll"
    run(llvm_tool("llvm-stress"), f"--seed={rng.getrandbits(31)}", f"--size={rng.randint(50, 400)}",
        "-o", source)
    write_ir(source, machine, source.read_text())
    return Program(source, reference=None)


def tangled(rng: random.Random, machine: Machine, folder: Path) -> Program:
    source = folder / "program.cpp"
    source.write_text(tangle.write_program(rng, machine.target.name))
    flags = ["-fno-strict-aliasing"]
    # Three operands can be members of three tuples of four, and tuples are allocated whole.
    least = 12 if machine.target == ARM else 0
    if rng.random() < 0.15:
        # Windows handles exceptions in funclets.
        flags.append(f"--target={machine.target.name}-windows-msvc")
        return Program(compile_source(source, rng, machine, *flags), None, least_registers=least)
    # LLVM itself miscompiles asm goto and some calling conventions, so the reference has neither.
    reference = folder / "reference.bc"
    run(llvm_tool("clang"), machine.target.clang_flag, "-w", "-ffp-contract=off", "-DPLAIN",
        "-emit-llvm", "-c", source, "-o", reference)
    return Program(compile_source(source, rng, machine, *flags), reference, least_registers=least)


def crowded(rng: random.Random, machine: Machine, folder: Path) -> Program:
    source = folder / "program.cpp"
    source.write_text(crowd.write_program(rng, machine.target.name))
    bitcode, reference = folder / "program.bc", folder / "reference.bc"
    optimised = [rng.choice(("-O2", "-O3")), rng.choice(("-g", "-g0")), f"-march={machine.march}"]
    optimised += ["-fno-vectorize", "-fno-slp-vectorize"] * rng.randrange(2)
    for output, flags in ((reference, ["-O0", "-DPLAIN"]), (bitcode, optimised)):
        run(llvm_tool("clang"), machine.target.clang_flag, "-w", "-ffp-contract=off", *flags,
            "-emit-llvm", "-c", source, "-o", output)
    return Program(bitcode, reference, least_registers=13 if machine.target == X86 else 12)


def garbage_collected(rng: random.Random, machine: Machine, folder: Path) -> Program:
    source = folder / "program.ll"
    write_ir(source, machine, statepoints.write_module(rng))
    run(llvm_tool("opt"), f"-passes={statepoints.PASSES}", "-S", source, "-o", source)
    flags = rng.sample(("-use-registers-for-deopt-values",
                        "-use-registers-for-gc-values-in-landing-pad",
                        f"-max-registers-for-gc-values={rng.choice((4, 8, 40))}"),
                       rng.choice((2, 3, 3)))
    return Program(source, reference=None, llc_flags=tuple(flags))


GENERATORS: dict[str, Callable[[random.Random, Machine, Path], Program]] = {
    "csmith": csmith, "llvm-stress": llvm_stress, "tangle": tangled,
    "statepoints": garbage_collected, "crowd": crowded}
