"""Compiles one hard case with each predictor at each effort, and with the simplest allocation.

    run_case.py CASE SCRATCH_PREFIX CLANG [FLAG...]

The case's first line gives its clang flags after `FLAGS:`. Its second says, after `EXPECT:`,
that it `compiles`, that it `runs` and exits with 0, or that it gives `error TEXT` once.
"""
import itertools
import shlex
import subprocess
import sys
from pathlib import Path


def run(command, status=0):
    """Returns the command's standard error."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)
    if done.returncode != status or "Stack dump" in done.stderr:
        sys.exit(f"status {done.returncode} from: {shlex.join(command)}\n{done.stderr}")
    return done.stderr


def link_and_run(obj, flags):
    link = [flag for flag in flags if flag.startswith(("--target", "--driver-mode"))]
    emulator = []
    if "--target=aarch64-linux-gnu" in flags:
        link.append("-static")
        emulator = ["qemu-aarch64", "-cpu", "max"]
    run(["clang", "-fuse-ld=lld", *link, obj, "-o", f"{obj}.exe"])
    run([*emulator, f"{obj}.exe"])


def main(case, scratch, *clang):
    first, second = Path(case).read_text().splitlines()[:2]
    flags = first.split("FLAGS:")[1].split()
    expected, _, message = second.split("EXPECT:")[1].strip().partition(" ")
    assert expected in ("compiles", "runs", "error"), second

    bitcode = f"{scratch}.bc"
    run(["clang", *flags, "-emit-llvm", "-c", case, "-o", bitcode])
    back_end = [*clang, *flags, "-Xclang", "-disable-llvm-passes", "-fno-crash-diagnostics",
                "-Rpass-analysis=dlhybrid", "-c", "-x", "ir", bitcode]
    already_run = set()
    settings = [[f"predictor={predictor}", f"effort={effort}"]
                for predictor, effort in itertools.product(("lstm", "heuristic"), range(4))]
    for index, options in enumerate([*settings, ["simplest=*"]]):
        obj = f"{scratch}.{index}.o"
        command = [*back_end, "-o", obj, *(f"-mllvm=-dlhybrid-{option}" for option in options)]
        if expected == "error":
            errors = run(command, status=1)
            assert errors.count(message) == errors.count("error: ") == 1, errors
            continue
        assert "-Rpass-analysis=dlhybrid" in run(command), "another allocator ran"
        code = Path(obj).read_bytes()
        if expected == "runs" and code not in already_run:
            link_and_run(obj, flags)
            already_run.add(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
