"""The target and the options that a batch of functions is compiled with."""
import random
from dataclasses import dataclass

from harness.toolchain import TARGETS, Target

# Seeds with the same quotient share their settings, and so their compilations.
BATCH_SIZE = 32

HARDENING = "-fstack-protector-strong -fstack-clash-protection"
FRAME_POINTERS = ("-fomit-frame-pointer", "-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer",
                  "-fomit-frame-pointer", "-fno-omit-frame-pointer -momit-leaf-frame-pointer")
PROTECTIONS = {
    "x86_64": ("", f"{HARDENING} -fcf-protection", "-mno-red-zone -mtune=atom",
               f"{HARDENING} -fcf-protection -fno-plt", "-fstack-clash-protection"),
    "aarch64": ("", f"{HARDENING} -mbranch-protection=standard",
                "-mbranch-protection=pac-ret+b-key -march=armv8.3-a", HARDENING,
                f"{HARDENING} -mbranch-protection=pac-ret+b-key", "-fstack-clash-protection",
                "-mbranch-protection=pac-ret -march=armv8.3-a -fstack-clash-protection")}
SECTIONS = ("", "-basic-block-sections=all", "-split-machine-functions -mfs-split-ehcode")
STRESS_LEVELS = {"x86_64": (7, 9), "aarch64": (9, 12, 22)}


@dataclass(frozen=True)
class Settings:
    target: Target
    clang_flags: list[str]
    # LLVM's allocator gets these too.
    llc_flags: list[str]
    options: list[str]
    # Asks for stack probes as other front ends do, or as LTO leaves the request.
    probes_indirectly: bool

    @property
    def signs_return_addresses(self) -> bool:
        return any(flag.startswith("-mbranch-protection") for flag in self.clang_flags)

    @property
    def splits_functions(self) -> bool:
        return "-split-machine-functions" in self.llc_flags


def choose_settings(batch: int, target_name: str | None) -> Settings:
    """The three lists' lengths share no factor, so in time each combination comes up."""
    rng = random.Random(f"frames settings {batch}")
    target = TARGETS[target_name or rng.choice(list(TARGETS))]
    protection, frame_pointer, sections = (
        choices[batch % len(choices)].split()
        for choices in (PROTECTIONS[target.name], FRAME_POINTERS, SECTIONS))

    def sometimes(share: float, flag: str) -> list[str]:
        return [flag] if rng.random() < share else []

    level = rng.choice(("-O1", "-O2", "-O2", "-O2", "-O3"))
    return Settings(
        target, [level, *protection, *frame_pointer, *sometimes(0.15, "-g")],
        [level, *sections, *sometimes(0.2, "-verify-machineinstrs"),
         *sometimes(0.15, f"-stress-regalloc={rng.choice(STRESS_LEVELS[target.name])}")],
        [f"-dlhybrid-effort={rng.choice((0, 1, 1, 1, 2))}",
         *sometimes(0.3, "-dlhybrid-frequencies=llvm")],
        "-fstack-clash-protection" in protection and rng.random() < 0.3)
