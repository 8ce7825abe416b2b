"""Builds a small Linux kernel under the checker, compares objtool's warnings, and boots it."""
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from ..benchmark.cache import digest
from ..debian import fetch_binary
from ..files import make_once
from ..toolchain import LLVM_RELEASE, Failure, Target, llvm_tool, run
from .sandbox import Sandbox
from .workspace import APPLICATIONS, Workspace

PACKAGE = "linux-source-6.1"
OPTIONS = """
    EXPERT CC_OPTIMIZE_FOR_PERFORMANCE PRINTK BUG TTY BLK_DEV_INITRD BINFMT_ELF PROC_FS FUTEX
    KALLSYMS STACKTRACE JUMP_LABEL STACKPROTECTOR STACKPROTECTOR_STRONG RUNTIME_TESTING_MENU CRC32
    CRC32_SELFTEST ATOMIC64_SELFTEST TEST_SCANF
"""
WARNING = re.compile(r"^(\S+\.o): warning: objtool: (.*)", re.MULTILINE)
COMPLAINT = re.compile(r"WARNING:|BUG:|Oops|Kernel panic|tests? failed|failed \d+ out of")


@dataclass(frozen=True)
class Machine:
    architecture: str
    options: str
    image: str
    qemu: str


MACHINES = {
    "x86_64": Machine("x86_64", "64BIT UNWINDER_ORC SERIAL_8250 SERIAL_8250_CONSOLE", "bzImage",
                      "-kernel arch/x86/boot/bzImage -append 'console=ttyS0 panic=-1'"),
    "aarch64": Machine("arm64", "SERIAL_AMBA_PL011 SERIAL_AMBA_PL011_CONSOLE ARM64_PTR_AUTH"
                                " ARM64_PTR_AUTH_KERNEL", "Image",
                       "-M virt -cpu max,pauth-impdef=on -kernel arch/arm64/boot/Image"
                       " -append 'console=ttyAMA0 panic=-1'"),
}


def unpack(work: Workspace, target: Target, folder: Path) -> None:
    fetch_binary(PACKAGE, target.debian_architecture, work.folder / "apt", folder)
    archive = folder / "usr" / "src" / f"{PACKAGE}.tar.xz"
    run("tar", "-xf", archive, "-C", folder)
    archive.unlink()


def configured(work: Workspace, target: Target, name: str, plugin: Path | None) -> Sandbox:
    machine, sources = MACHINES[target.name], work.folder / "linux" / "source"
    make_once(sources, lambda fresh: unpack(work, target, fresh))
    options = [f"CONFIG_{option}=y" for option in f"{OPTIONS} {machine.options}".split()]
    environment = {
        "ARCH": machine.architecture, "LLVM": f"-{LLVM_RELEASE}", "KERNEL": str(sources / PACKAGE),
        "KCFLAGS": f"-w -fpass-plugin={plugin}" if plugin else "-w",
        "DLHYBRID_OPTIONS": f"{work.plugin_options} -dlhybrid-verify"}
    key = digest(*options, *environment.values(), plugin or "")
    tree = Sandbox(work.folder / "linux" / f"{target.name}-{name}", work.mount,
                   {**environment, "MAKEFLAGS": f"-j{work.jobs}"})
    if not tree.holds(key):
        tree.start_from(None)
        (tree.folder / "wanted").write_text("\n".join(options) + "\n")
        tree.run("configure", 'make -C "$KERNEL" O="$PWD" KCONFIG_ALLCONFIG=~/wanted allnoconfig')
        chosen = (tree.folder / "source" / ".config").read_text().split()
        if refused := [option for option in options if option not in chosen]:
            raise Failure(f"the kernel's configuration lacks {', '.join(refused)}")
        tree.mark(key)
    return tree


def build(tree: Sandbox, *goals: str) -> set[tuple[str, str]]:
    """Returns objtool's warnings, also from earlier runs, without what depends on the layout."""
    tree.run("build", f"make {shlex.join(goals)} 2>&1 | tee -a ~/history.log")
    return {(file, re.sub(r"\+0x[0-9a-f]+", "", text))
            for file, text in WARNING.findall(tree.output("history"))}


def boot(tree: Sandbox, target: Target) -> None:
    tree.run("boot", f"""
        {llvm_tool("clang")} {target.clang_flag} -O2 -static -fuse-ld=lld "$INIT" -o first
        echo 'file /init first 755 0 0' | usr/gen_init_cpio - > initrd
        timeout 300 qemu-system-{target.name} -nic none -nographic -no-reboot -m 256 \\
            -initrd initrd {MACHINES[target.name].qemu}""", INIT=str(APPLICATIONS / "linux.c"))
    if complaint := COMPLAINT.search(tree.output("boot")):
        raise tree.failure("boot", f"printed '{complaint[0]}'")
    if "init: all is well" not in tree.output("boot"):
        raise tree.failure("boot", "did not finish")


def check_kernel(work: Workspace, target: Target) -> str:
    print(f"Building linux for {target.name}", file=sys.stderr, flush=True)
    tree = configured(work, target, "checked", work.existing_plugin())
    warnings = build(tree, MACHINES[target.name].image)
    boot(tree, target)
    if not warnings:
        return "boots"
    warned = sorted({file for file, _ in warnings})
    if new := warnings - build(configured(work, target, "greedy", None), *warned):
        raise Failure("\n".join(["objtool warns only with the plugin:",
                                 *(f"{file}: {text}" for file, text in sorted(new))]))
    return f"boots; objtool's {len(warnings)} warnings also come with greedy"
