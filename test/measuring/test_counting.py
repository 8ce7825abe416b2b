"""Executed counts, on assembly whose counts are known and on llc's own."""
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness.benchmark import untimed
from harness.benchmark.cache import Cache, digest
from harness.benchmark.compiling import Build, fingerprint
from harness.benchmark.counting.executed import PRICES, CountedProgram
from harness.benchmark.results import Results
from harness.benchmark.settings import DEFAULT, GREEDY, Setting, parse_setting
from harness.module import Module
from harness.recipe import Program
from harness.toolchain import BUILD, TARGETS, Failure, llvm_tool, run

INPUTS = Path(__file__).with_name("Inputs")
PLUGINS = Path(os.environ.get("PLUGINS", BUILD / "lib"))


def long_switch() -> str:
    """Just in reach of a jump table of bytes, until it gets counters."""
    cases = "".join(f"case {n}: if (Sum & {1 << n % 7}) Sum += {n}; Sum = Sum * 3 + {n}; break;"
                    for n in range(16))
    return ("int printf(const char *, ...); volatile unsigned Sum, Turns = 160;"
            "int main(void) { for (unsigned I = 0; I < Turns; ++I) switch (I % 17) {"
            + cases + '} printf("%u", Sum); }')


class CountingTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = Cache(self.scratch / "cache")

    def count(self, target: str, suffix: str = "") -> dict[str, dict[str, int]]:
        assembly = (INPUTS / f"{target}{suffix}.s").read_text()
        functions = CountedProgram(assembly, TARGETS[target], self.cache).tally()["functions"]
        return {function: {name: count for name, count in figures.items() if count}
                for function, figures in functions.items()}

    def build(self, source: str, target: str, setting: Setting = GREEDY, *more: str) -> Build:
        files = tuple(self.scratch / f"{digest(text, target)}.bc" for text in (source, *more))
        for text, file in zip((source, *more), files):
            file.with_suffix(".c").write_text(text)
            run(llvm_tool("clang"), TARGETS[target].clang_flag, "-O2", "-fPIC", "-emit-llvm", "-c",
                file.with_suffix(".c"), "-o", file)
        module = Module(Program("sample", "train", (), runs=True), TARGETS[target])
        return Build(module, setting, files, fingerprint(setting), self.cache)

    def test_x86_64(self) -> None:
        # The loop sees 0, 2, 4, 5, 6, 7, 8 and 9, and main never returns.
        self.assertEqual(self.count("x86_64"), {
            "leaf": {"instructions": 56, "data_accesses": 32, "spills": 8, "folded_updates": 8,
                     "reloads": 8, "overhead": 64},
            "main": {"instructions": 44, "data_accesses": 10, "saves": 1, "constants": 1,
                     "copies": 8, "overhead": 10, "taken_branches": 7}})

    def test_aarch64(self) -> None:
        self.assertEqual(self.count("aarch64"), {
            "main": {"instructions": 62, "data_accesses": 8, "saves": 1, "restores": 1, "spills": 1,
                     "reloads": 5, "copies": 10, "constants": 2, "overhead": 32,
                     "taken_branches": 14}})

    def test_layout(self) -> None:
        # The inputs explain the counts.
        for target in TARGETS:
            main = self.count(target, "-loops")["main"]
            self.assertEqual([main["taken_branches"], main["turns"], main["aligned_turns"]],
                             [9 + 3 + 8 + 1, 10 + 4 + 8, 10 + 0 + 7], target)

    def test_files_are_compiled_alone_and_counted_together(self) -> None:
        loop = ("static volatile int Turns = %d; __attribute__((noinline)) "
                "static void spin(void) { while (--Turns); }")
        for target in TARGETS:
            build = self.build(loop % 30 + "void other(void); int main(void) { spin(); other(); }",
                               target, GREEDY, loop % 12 + "void other(void) { spin(); }")
            spin = untimed.count(None, build)["functions"]["spin"]
            self.assertEqual((spin["turns"], spin["taken_branches"]), (42, 40), target)

    def test_the_probe_finds_the_same_overhead(self) -> None:
        source = (INPUTS / "straight.c").read_text()
        kinds: set[str] = set()
        for target in TARGETS:
            for setting in (GREEDY, DEFAULT.with_default_plugin(PLUGINS / "libDLHybrid.so")):
                build = self.build(source, target, setting)
                probed = build.probed_functions(PLUGINS / "libDLHybridProbe.so")
                # The first function runs many times.
                counted = list(untimed.count(None, build)["functions"].values())[1:]
                self.assertEqual([one["overhead"] for one in probed[1:]],
                                 [one["overhead"] for one in counted], build)
                kinds.update(kind for one in counted for kind in PRICES if one[kind])
        self.assertGreaterEqual(kinds, PRICES.keys() - {"folded_spills"})

    def test_counters_keep_a_narrow_jump_table_working(self) -> None:
        build = self.build(long_switch(), "aarch64")
        self.assertRegex(build.assembly(), r"\.byte\t\(\.LBB")
        build.module.target.link(build.object_file(), self.scratch / "plain")
        self.assertEqual(untimed.count(None, build)["output"],
                         digest(build.module.target.execute(self.scratch / "plain")))

    def test_another_output_is_an_error(self) -> None:
        source = 'int puts(const char *); int main(void) { puts("%s"); }'
        right = self.build(source % "right", "x86_64")
        wrong = self.build(source % "wrong", "x86_64", Setting("other", "other"))
        with self.assertRaisesRegex(Failure, "x86_64/sample with other prints something else"):
            untimed.measure_counts({wrong: right}, None, 1, Results(""))

    def test_sizes(self) -> None:
        build = self.build("void use(char *); void f(void) { char B[1000]; use(B); }", "x86_64")
        self.assertEqual(untimed.sizes(build), {"code_bytes": 23, "frame_bytes": 1000})

    def test_a_second_measure_runs_nothing(self) -> None:
        build = self.build("int main(void) { return 0; }", "x86_64")
        first = untimed.count(None, build)
        with mock.patch("subprocess.run", side_effect=AssertionError):
            self.assertEqual(untimed.count(None, build), first)

    def test_the_cache_follows_content_and_not_names(self) -> None:
        def with_files(folder: str, plugin: str, model: str) -> str:
            (self.scratch / folder).mkdir(exist_ok=True)
            paths = [self.scratch / folder / name for name in ("plugin", "model")]
            for path, content in zip(paths, (plugin, model)):
                path.write_text(content)
            return fingerprint(parse_setting(f"x='plugin={paths[0]}' '-dlhybrid-model={paths[1]}'"))

        first = with_files("here", "1", "1")
        self.assertEqual(with_files("there", "1", "1"), first)
        self.assertNotEqual(with_files("here", "2", "1"), first)
        self.assertNotEqual(with_files("here", "1", "2"), first)
        with mock.patch.dict(os.environ, DLHYBRID_OPTIONS="-dlhybrid-effort=2"):
            self.assertNotEqual(with_files("here", "1", "1"), first)


class SettingTest(unittest.TestCase):
    def test_words(self) -> None:
        self.assertEqual(
            parse_setting("my own=basic profile=true plugin=a.so '-x=y z'"),
            Setting("my own", "my own", ("-regalloc=basic", "-x=y z"), False, Path("a.so"), "true"))
        self.assertTrue(parse_setting("plain=").is_ours)

    def test_baselines(self) -> None:
        self.assertEqual(parse_setting("x=profile=true").baseline, GREEDY)
        self.assertEqual(parse_setting("x=profile=pgo").baseline.profile, "pgo")

    def test_the_planted_slowdown_survives_a_profile_and_a_label(self) -> None:
        self.assertTrue(parse_setting("x=planted").with_profile("pgo").has_planted_slowdown)

    def test_errors(self) -> None:
        for text, message in (("x", "expected LABEL="), ("-dlhybrid-effort=2", "expected LABEL="),
                              ("greedy=", "already has the name"), ("x=gredy", "'gredy' is not"),
                              ("x='", "no closing quotation")):
            with self.assertRaisesRegex(Failure, message):
                parse_setting(text)
