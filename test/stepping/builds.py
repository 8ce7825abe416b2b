"""Builds one program three times: at -O0, and optimised with each allocator."""
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.files import update_file
from harness.toolchain import Target, llvm_tool, run, run_llc

from . import ticks
from .debugger import IMAGE_BASE

RUNTIME = Path(__file__).with_name("runtime.c")
# What clang needs for IR that the clock can be added to.
UNOPTIMISED = ("-g", "-Xclang", "-disable-llvm-passes")


def is_stale(output: Path, source: Path) -> bool:
    return not output.exists() or output.stat().st_mtime < source.stat().st_mtime


@dataclass
class Builds:
    """All but the plugin's build is kept in `folder` while `module`, the IR, stays the same."""
    target: Target
    folder: Path
    module: str
    llc_flags: Sequence[str] = ()

    def link(self, obj: Path, *runtime_flags: str) -> Path:
        runtime = self.folder / f"runtime{''.join(runtime_flags)}.o"
        if is_stale(runtime, RUNTIME):
            run(llvm_tool("clang"), self.target.clang_flag, "-O2", *runtime_flags, "-c", RUNTIME,
                "-o", runtime)
        run(llvm_tool("clang"), self.target.clang_flag, "-fuse-ld=lld", "-static",
            f"-Wl,--image-base={IMAGE_BASE:#x}",
            *(f"-Wl,--wrap={name}" for name in ("malloc", "calloc", "realloc", "free")),
            obj, runtime, "-lm", "-o", obj.with_suffix(""))
        return obj.with_suffix("")

    def reference(self) -> Path:
        source, obj = self.folder / "reference.ll", self.folder / "reference.o"
        update_file(source, ticks.for_reference(self.module).encode())
        if is_stale(obj, source):
            run(llvm_tool("llc"), "-O0", "-filetype=obj", source, "-o", obj)
        # qemu is slow on a page with a breakpoint, so each function gets its own.
        return self.link(obj, "-falign-functions=4096")

    def optimised(self, name: str, allocator: Sequence[str]) -> Path:
        source, bitcode = self.folder / "ticking.ll", self.folder / "optimised.bc"
        update_file(source, ticks.for_optimiser(self.module).encode())
        if is_stale(bitcode, source):
            run(llvm_tool("clang"), self.target.clang_flag, "-O2", "-g", "-fPIC", "-emit-llvm",
                "-c", source, "-o", bitcode)
        obj = self.folder / f"{name}.o"
        if allocator or is_stale(obj, bitcode):
            run_llc(bitcode, ["-emit-call-site-info", "-align-all-functions=12", *self.llc_flags,
                              *allocator], obj)
        return self.link(obj)


def entries_of(executable: Path) -> list[int]:
    """The addresses of the program's own functions."""
    def functions(binary: Path) -> list[list[str]]:
        symbols = run(llvm_tool("llvm-nm"), "--defined-only", binary).splitlines()
        return [line.split() for line in symbols if line.split()[1] in "tT"]
    own = {name for _, _, name in functions(executable.with_suffix(".o"))}
    return sorted({int(address, 16) for address, _, name in functions(executable)
                   if name in own and not name.startswith("$")})
