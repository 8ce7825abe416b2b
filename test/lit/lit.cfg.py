# Run with `lit -sv build/test/lit`, or name a folder or a test under it.
import os
import shlex
import sys

import lit.formats

config = globals()["config"]
config.name = "DLHybrid"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".ll", ".mir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = f"{config.build_root}/test/lit"

# Our tools and LLVM's (llc, clang, FileCheck, not, ...) go by their plain names.
config.environment["PATH"] = os.pathsep.join(
    [f"{config.build_root}/bin", config.llvm_tools, f"{config.llvm_tools}/../libexec/llvm",
     config.environment["PATH"]])
if os.path.isdir(f"{config.llvm_tools}/../conda-meta"):
    # That clang would use a system root and a GCC of its own.
    config.environment["CLANG_NO_DEFAULT_CONFIG"] = "1"
    config.environment["CCC_OVERRIDE_OPTIONS"] = (
        "# ^--end-no-unused-arguments ^--sysroot=/ ^--gcc-toolchain=/usr"
        " ^--start-no-unused-arguments")
config.environment["OMP_NUM_THREADS"] = "1"
config.environment["OPENBLAS_NUM_THREADS"] = "1"
# These pick OpenBLAS's kernels on processors that it does not know.
for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.available_features.add(f"llvm-{config.llvm_major}")
if config.with_torch:
    config.available_features.add("torch")
if os.path.exists(f"{config.llvm_tools}/../lib/LLVMgold.so"):
    config.available_features.add("gold-plugin")

plugin = shlex.quote(f"{config.build_root}/lib/libDLHybrid.so")
substitutions = {
    "source": shlex.quote(config.source_root),
    "build": shlex.quote(config.build_root),
    "python": shlex.quote(sys.executable),
    "plugin": plugin,
    "llvm": config.llvm_major,
    "llc": f"llc -load {plugin} -regalloc=dlhybrid -dlhybrid-verify -verify-machineinstrs",
    "clang": f"clang -fpass-plugin={plugin} -mllvm -dlhybrid-verify -mllvm -verify-machineinstrs",
    "link-x86_64": "clang++ --target=x86_64-linux-gnu -fuse-ld=lld",
    "link-aarch64": "clang++ --target=aarch64-linux-gnu -fuse-ld=lld -static",
    "qemu": "qemu-aarch64 -cpu max",
}
if int(config.llvm_major) < 22:
    # Such a clang knows a plugin's options only with -fplugin.
    config.substitutions.append(
        (r"-fpass-plugin=%\{plugin\}", f"-fpass-plugin={plugin} -fplugin={plugin}"))
    substitutions["clang"] += f" -fplugin={plugin}"
config.substitutions += [(rf"%\{{{name}\}}", text) for name, text in substitutions.items()]
