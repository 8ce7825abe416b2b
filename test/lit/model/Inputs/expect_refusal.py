"""Checks that clang and llc each refuse a model with one error and status 1."""
import subprocess
import sys

plugin, source, model, cause = sys.argv[1:]
option = f"-dlhybrid-model={model}"
compile_c = ["clang", "-O2", "-c", source]
subprocess.run([*compile_c, "-emit-llvm", "-o", "refused.bc"], check=True)
for command in ([*compile_c, f"-fpass-plugin={plugin}", f"-fplugin={plugin}", "-mllvm", option],
                ["llc", "-load", plugin, "-regalloc=dlhybrid", option, "refused.bc"]):
    done = subprocess.run([*command, "-o", "refused.out"], capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if "error:" in line.lower()]
    assert done.returncode == 1 and len(errors) == 1, done
    assert model in errors[0] and cause in errors[0], done
    assert "Stack dump" not in done.stderr and "PLEASE" not in done.stderr, done
