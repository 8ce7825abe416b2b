"""Builds an application, in a tree of its own for each configuration and allocator."""
import json
import shlex
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from ..benchmark.cache import digest
from ..files import update_file
from ..toolchain import LLVM_RELEASE, Failure, llvm_tool, run
from .recipe import Recipe, source_of
from .sandbox import Sandbox
from .workspace import Workspace

COMPILER = Path(__file__).with_name("compiler.sh")
CONFIGURATIONS = {
    "O2": (),
    "distribution": ("-fstack-protector-strong", "-fstack-clash-protection", "-fcf-protection",
                     "-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer"),
    "thinlto": ("-flto=thin",),
    "pgo": (),
}


@dataclass(frozen=True)
class Side:
    """`mode` and the flags go to compiler.sh. Without `plugin_options` greedy allocates."""
    name: str
    plugin_options: str | None = None
    mode: str = "cached"
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()

    def direct(self) -> "Side":
        """Compiles as users do, with one command and no cache."""
        return replace(self, name=f"{self.name}-direct", mode="direct")


GREEDY = Side("greedy")
PLUGIN = Side("plugin", "")
CHECKED = Side("checked", "-dlhybrid-verify")
PROFILING = Side("profiling", mode="direct", flags=("-fprofile-generate",))
COUNTING = Side("counting", mode="counting", link_flags=("-fprofile-generate",))


@dataclass(frozen=True)
class Code:
    """What a built program holds. `loaded_bytes` includes its data and unwind tables."""
    code_bytes: int
    loaded_bytes: int
    digest: str


@dataclass(frozen=True)
class Application:
    recipe: Recipe
    work: Workspace

    @property
    def folder(self) -> Path:
        return self.work.folder / self.recipe.name

    def say(self, doing: str, tree: Sandbox) -> None:
        print(f"{doing} {self.recipe.name}: {tree.folder.name}", file=sys.stderr, flush=True)

    def tree(self, name: str) -> Sandbox:
        work = self.work
        return Sandbox(self.folder / name, work.mount, {
            "CC": "clang", "CXX": "clang++", "CFLAGS": "-O2", "CXXFLAGS": "-O2",
            "AR": llvm_tool("llvm-ar"), "RANLIB": llvm_tool("llvm-ranlib"),
            "NM": llvm_tool("llvm-nm"), "MAKEFLAGS": f"-j{work.jobs}", "JOBS": str(work.jobs),
            "WORKLOADS": str(self.recipe.workloads), "LLVM_PROFILE_FILE": "/dev/null",
            "CCACHE_DIR": str(work.folder / "cache"), "CCACHE_DEPEND": "1", "CCACHE_MAXSIZE": "20G",
            "CCACHE_SLOPPINESS": "include_file_ctime,include_file_mtime,time_macros"})

    def install_compiler(self, tree: Sandbox, settings: str) -> None:
        for name in ("clang", "clang++", "cc", "c++", "gcc", "g++"):
            update_file(tree.folder / "bin" / name, COMPILER.read_bytes())
            (tree.folder / "bin" / name).chmod(0o755)
        update_file(tree.folder / "settings", f"llvm={LLVM_RELEASE}\n{settings}".encode())

    def configured(self) -> Sandbox:
        """The configurations' flags are added by compiler.sh, so this serves them all."""
        tree, source = self.tree("configured"), source_of(self.recipe, self.work)
        is_local = not source.is_relative_to(self.folder)
        files = sorted(filter(Path.is_file, source.rglob("*"))) if is_local else []
        key = digest(self.recipe.configure, str(source), run(llvm_tool("clang"), "--version"),
                     *files)
        if not tree.holds(key):
            self.say("Configuring", tree)
            tree.start_from(source)
            self.install_compiler(tree, "mode=configure\n")
            tree.run("configure", self.recipe.configure)
            tree.mark(key)
        return tree

    def settings(self, configuration: str, side: Side) -> tuple[str, list[Path]]:
        """The text that compiler.sh reads, and the files that it names."""
        mode, inputs, plugin_flags = side.mode, [], []
        # Only sections of their own can be shuffled.
        flags = ["-O2", "-ffunction-sections", *CONFIGURATIONS[configuration], *side.flags,
                 *shlex.split(self.recipe.flags)]
        link_flags = ["-fuse-ld=lld", f"-Wl,--threads={self.work.jobs}", *side.link_flags]
        if configuration == "pgo":
            inputs.append(self.training_profile())
            flags.append(f"-fprofile-use={inputs[0]}")
        if configuration == "thinlto" and mode == "cached":
            mode = "lto"
            link_flags.append(f"-Wl,--thinlto-cache-dir={self.work.mount}/thinlto")
        options = ""
        if side.plugin_options is not None:
            plugin = self.work.existing_plugin()
            inputs.append(plugin)
            plugin_flags.append(f"-fpass-plugin={plugin}")
            if configuration == "thinlto":
                link_flags.append(f"-Wl,--load-pass-plugin={plugin}")
            options = f"{self.work.plugin_options} {side.plugin_options}"
        program = self.work.mount / "source" / self.recipe.program
        return (f"mode={mode} program={shlex.quote(str(program))}\n"
                f"flags=({shlex.join(flags)})\nplugin_flags=({shlex.join(plugin_flags)})\n"
                f"link_flags=({shlex.join(link_flags)})\n"
                f"export DLHYBRID_OPTIONS={shlex.quote(options)}\n"), inputs

    def key(self, configuration: str, side: Side) -> str:
        """Stands for all that decides a build."""
        settings, inputs = self.settings(configuration, side)
        return digest(self.configured().folder / "key", self.recipe.build, self.recipe.program,
                      settings.replace(f"--threads={self.work.jobs}", ""), *inputs,
                      *self.recipe.own_files(".c", ".cpp"))

    def finished(self, configuration: str, side: Side) -> Sandbox | None:
        tree = self.tree(f"{configuration}-{side.name}")
        is_done = tree.holds(self.key(configuration, side)) and (tree.folder / "code.json").exists()
        return tree if is_done else None

    def prepared(self, configuration: str, side: Side, anew: bool = False) -> Sandbox:
        """A tree to build in. It keeps what was built, unless something that decides it changed."""
        tree, key = self.tree(f"{configuration}-{side.name}"), self.key(configuration, side)
        if anew or not tree.holds(key):
            tree.start_from(self.configured().folder / "source")
            tree.mark(key)
        self.install_compiler(tree, self.settings(configuration, side)[0])
        return tree

    def built(self, configuration: str, side: Side) -> Sandbox:
        tree = self.prepared(configuration, side)
        if not (tree.folder / "code.json").exists():
            self.say("Building", tree)
            tree.run("build", self.recipe.build)
            self.record_code(tree, side)
        return tree

    def record_code(self, tree: Sandbox, side: Side) -> None:
        """Done at once, since timing links the program again."""
        if not (tree.folder / "link").exists():
            raise Failure(f"the build did not link '{self.recipe.program}' with $CC or $CXX")
        program, text = tree.folder / "source" / self.recipe.program, tree.folder / "text"
        has_plugin = side.plugin_options is not None
        if has_plugin and "DLHybrid" not in run(llvm_tool("llvm-readelf"), "-p.comment", program):
            raise Failure(f"{program}: the plugin allocated none of it")
        run(llvm_tool("llvm-objcopy"), "-Obinary", "--only-section=.text", program, text)
        read_only, writable = run(llvm_tool("llvm-size"), program).splitlines()[1].split()[:2]
        code = Code(text.stat().st_size, int(read_only) + int(writable), digest(text))
        update_file(tree.folder / "code.json", json.dumps(vars(code)).encode())

    def profile(self, side: Side, workload: str) -> Path:
        """Runs a build with counters, and returns what it counted."""
        tree = self.built("O2", side)
        script = "\n".join(
            [self.recipe.setup, "export LLVM_PROFILE_FILE=~/raw/%m.profraw", self.recipe.run])
        profile = tree.folder / f"{digest(script, *self.recipe.own_files())}.profdata"
        if not profile.exists():
            self.say("Running", tree)
            raw = tree.folder / "raw"
            shutil.rmtree(raw, ignore_errors=True)
            tree.run("run", script, INPUT=workload)
            run(llvm_tool("llvm-profdata"), "merge", raw, "-o", tree.folder / "merged")
            (tree.folder / "merged").rename(profile)
        return profile

    def training_profile(self) -> Path:
        return self.profile(PROFILING, "train")


def code_of(tree: Sandbox) -> Code:
    return Code(**json.loads((tree.folder / "code.json").read_text()))
