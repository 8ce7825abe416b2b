"""Turns llc's assembly into an object file, and reads its sizes."""
import re
import tempfile
from pathlib import Path

from ..toolchain import Target, llvm_tool, run

# Separates the files of a program's assembly.
END_OF_FILE = "\t.end\n"


def assemble(assembly: str, target: Target) -> bytes:
    """Of an inline function that many files hold, one copy is left."""
    # A function may use an extension that the file does not declare.
    extensions = ["-mattr=+all"] if target.name == "aarch64" else []
    with tempfile.TemporaryDirectory() as scratch:
        source, whole = Path(scratch, "file.s"), Path(scratch, "program.o")
        objects = []
        for number, text in enumerate(assembly.split(END_OF_FILE)):
            source.write_text(text, errors="surrogateescape")
            objects.append(Path(scratch, f"{number}.o"))
            run(llvm_tool("llvm-mc"), f"-triple={target.name}-linux-gnu", *extensions,
                "-filetype=obj", source, "-o", objects[-1])
        run(llvm_tool("ld.lld"), "--relocatable", *objects, "-o", whole)
        return whole.read_bytes()


def code_bytes(binary: Path) -> int:
    sections = run(llvm_tool("llvm-size"), "-A", binary)
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.MULTILINE)))


def frame_bytes(obj: Path) -> int:
    """Needs llc's -stack-size-section, which leaves out frames of variable size."""
    frames = run(llvm_tool("llvm-readobj"), "--stack-sizes", obj)
    return sum(int(size, 0) for size in re.findall(r"^ +Size: (\w+)$", frames, re.MULTILINE))
