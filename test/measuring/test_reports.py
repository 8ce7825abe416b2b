"""The JSON file, and the tables, comparisons and verdicts that are made from it."""
import io
import json
import tempfile
import unittest
from contextlib import redirect_stdout
from pathlib import Path

from harness.benchmark import comparing, gate, pages, plot, results, tables
from harness.toolchain import Failure

SAMPLE = Path(__file__).with_name("Inputs") / "version1.json"


def scaled(figure: str, factor: float) -> results.Results:
    changed = results.read(SAMPLE)
    for one in changed.measurements.values():
        one.figures |= {"taken_branches": 100, "turns": 100, "aligned_turns": 50}
        one.figures[figure] *= factor if one.setting == "effort1" else 1
    return changed


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "file")
        self.sample = results.read(SAMPLE)

    def test_version_1_is_written_as_it_is_read(self) -> None:
        self.assertEqual(json.loads(self.sample.to_json()), json.loads(SAMPLE.read_text()))

    def test_means_are_geometric(self) -> None:
        self.assertEqual(tables.executed(self.sample, "x86_64").markdown().splitlines()[2],
                         "| DLHybrid | 2 | 0.250 | 0.500 | 0.721 | 0.800 |")

    def test_functions_are_ranked(self) -> None:
        costliest, losing = tables.functions(self.sample, "x86_64", "effort1", 5)
        self.assertEqual([row[1:4] for row in costliest.rows],
                         [["warm", 37.5, 25], ["hot", 12.5, 75]])
        self.assertEqual([row[1] for row in losing.rows], ["warm"])

    def test_layout(self) -> None:
        for setting, taken, aligned in (("greedy", 100, 40), ("effort1", 150, 0)):
            one = self.sample.at("x86_64", "first", setting)
            one.functions["hot"] |= {"taken_branches": taken, "turns": 50, "aligned_turns": aligned}
            one.figures |= one.functions["hot"]
        self.assertEqual(tables.layout(self.sample, "x86_64").rows,
                         [["greedy", 1, 1, 1, 0.8], ["DLHybrid", 1, 1.5, 1.5, 0]])
        self.assertEqual([table.rows for table in
                          tables.layout_losses(self.sample, "x86_64", "effort1", 5)],
                         [[("first", "hot", 150, 100)], [("first", "hot", 100, 20)]])
        self.assertEqual(list(comparing.compare(self.sample, self.sample))[-1].rows,
                         [["first", 0, 0], ["Mean", 0, 0]])

    def test_comparison(self) -> None:
        summary = next(comparing.compare(self.sample, scaled("overhead", 2))).markdown()
        self.assertIn("| Executed overhead | 2 | 0.250 | 0.500 | 2.000 |  |  |", summary)
        self.assertRegex(summary, r"Run time \| 2 \| 0.954 \| 0.954 \| 1.000 \| 0.98\d \| 1.01\d")

    def test_bad_files(self) -> None:
        good = SAMPLE.read_text()
        for text, message in (
                (good[:100], "not JSON"), ("[]", "not a file from scripts/benchmark"),
                (good.replace('"version": 1', '"version": 2'), "version 2, but only 1"),
                (good.replace("0.92", "0"), "measurement 2 has no valid 'rounds'"),
                (good.replace("1300", '"1300"'), "measurement 4 has no valid 'figures'"),
                (good.replace('"effort1": ', '"other": '), "measurement 2 has no valid 'setting'")):
            self.file.write_text(text)
            with self.assertRaisesRegex(Failure, f"{self.file}:.*{message}"):
                results.read(self.file)

    def test_files_join_only_if_the_plugin_is_the_same(self) -> None:
        self.file.write_text(SAMPLE.read_text().replace("run_time", "llc_time"))
        joined = results.read_together([SAMPLE, self.file])
        self.assertEqual(list(joined.at("x86_64", "first", "effort1").rounds),
                         ["run_time", "llc_time"])
        self.file.write_text(SAMPLE.read_text().replace('"b"', '"c"'))
        with self.assertRaisesRegex(Failure, "'effort1' has other flags or another plugin"):
            results.read_together([SAMPLE, self.file])

    def test_gate(self) -> None:
        gate.record(scaled("overhead", 1), self.file)
        recorded = results.read(self.file)
        self.enterContext(redirect_stdout(io.StringIO()))
        for figure, factor in (("overhead", 0.99), ("overhead", 1.004), ("aligned_turns", 0.99)):
            gate.check(scaled(figure, factor), recorded)
        for figure, factor, message in (
                ("overhead", 1.01, r"overhead on x86_64 moved by \+1.0%"),
                ("overhead", 0.95, "overhead on x86_64 moved by -5.0%"),
                ("taken_branches", 1.01, r"taken_branches on x86_64 moved by \+1.0%"),
                ("aligned_turns", 0.96, "aligned turns on x86_64 moved from 50.0% to 48.0%"),
                ("aligned_turns", 1.1, "aligned turns on x86_64 moved from 50.0% to 55.0%")):
            with self.assertRaisesRegex(Failure, message):
                gate.check(scaled(figure, factor), recorded)

    def test_labels_stay_text(self) -> None:
        self.sample.settings["effort1"].label = "a|<b>'\n`c`"
        self.assertIn(r"| a\|\<b>' \`c\` |", tables.executed(self.sample, "x86_64").markdown())
        script = "\n".join(plot.script(plot.find_panels(self.sample, ["effort1"])))
        self.assertIn("title 'a|<b>’ `c`'", script)

    def test_a_page_is_filled_in_place(self) -> None:
        self.file.write_text("a\n<!-- figures: headline -->\nstale\n<!-- end -->\nb\n"
                             "<!-- figures: huge -->\n<!-- end -->\n")
        pages.fill(self.file, self.sample, [])
        self.assertRegex(self.file.read_text(),
                         r"(?s)^a\n<!--[^\n]*\n\n\|.*worst program \| 1.000 \(second\) .*"
                         r"Executed overhead \| 0.250 .*\nb\n.*Not meas")
        self.file.write_text("<!-- figures: lost -->\n<!-- end -->\n")
        with self.assertRaisesRegex(Failure, "no figures named 'lost'"):
            pages.fill(self.file, self.sample, [])

    def test_settings_of_a_few_programs_meet_ours_on_the_same_ones(self) -> None:
        self.sample.settings["basic"] = results.Description("basic", "greedy", [], "c")
        self.sample.at("x86_64", "first", "basic").figures["overhead"] = 800
        named = pages.named_tables(self.sample, ["first"])
        self.assertEqual([(row[0], row[3]) for row in named["others"].rows],
                         [("DLHybrid", 0.5), ("basic", 2)])
        self.assertNotIn("basic", named["executed x86_64"].markdown())
