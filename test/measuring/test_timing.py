"""dlhybrid-time's statistics, and how it runs commands. Nothing here depends on a duration."""
import json
import math
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

import dlhybrid_time
from dlhybrid_time import Estimate, estimate, student_quantile, verdict


class StatisticsTest(unittest.TestCase):
    def test_quantiles_match_the_tables(self) -> None:
        for freedom, quantile in ((1, 12.706), (2, 4.303), (9, 2.262), (30, 2.042), (1000, 1.962)):
            self.assertAlmostEqual(student_quantile(freedom) / quantile, 1, delta=0.002)

    def test_one_program(self) -> None:
        logs = (0.01, 0.02, 0.03)
        self.assertEqual(str(estimate([math.exp(log) for log in logs])), "1.020 (0.995 to 1.046)")

    def test_programs_count_equally(self) -> None:
        self.assertEqual(str(estimate([4, 4, 4, 4], [1, 1])), "2.000 (2.000 to 2.000)")

    def test_one_round_has_no_interval(self) -> None:
        self.assertEqual(estimate([1.0]), Estimate(1.0))

    def test_the_interval_holds_the_truth_95_times_in_100(self) -> None:
        noise = random.Random(1)
        held = 0
        for _ in range(200):
            result = estimate(*([truth * noise.lognormvariate(0, spread) for _ in range(4)]
                                for truth, spread in ((0.8, 0.05), (1.25, 0.01), (1, 0.02))))
            assert result.low and result.high
            held += result.low < 1 < result.high
        self.assertIn(held, range(183, 198))

    def test_verdicts(self) -> None:
        self.assertIn("2.0% less", verdict(Estimate(0.98, 0.97, 0.99)))
        self.assertIn("2.0% more", verdict(Estimate(1.02, 1.01, 1.03)))
        self.assertIn("no difference", verdict(Estimate(0.98, 0.95, 1.01)))


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def time(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([dlhybrid_time.__file__, "--rounds=2", *arguments], cwd=self.scratch,
                              capture_output=True, text=True, timeout=300)

    def test_the_commands_run_together(self) -> None:
        os.mkfifo(self.scratch / "pipe")
        report = json.loads(self.time("--json", "echo > pipe", "cat pipe").stdout)
        self.assertEqual((report["version"], report["candidate"]), (1, "cat pipe"))
        (first, second), (third, fourth) = report["seconds"]
        self.assertAlmostEqual(report["ratio"], math.sqrt(second / first * fourth / third))

    def test_both_get_the_one_core_and_keep_their_sides(self) -> None:
        allowed = os.sched_getaffinity(0)
        first, second = (["sh", "-c", f"echo {side}; grep Cpus_allowed_list /proc/self/status"]
                         for side in "ab")
        for number in range(2):
            used = dlhybrid_time.run_round(first, second, number, min(allowed))
            self.assertEqual([side.output.decode().split() for side in used],
                             [[side, "Cpus_allowed_list:", str(min(allowed))] for side in "ab"])
        self.assertEqual(os.sched_getaffinity(0), allowed)

    def test_each_build_is_prepared_with_a_new_layout(self) -> None:
        self.time("true", "true", "--prepare", 'echo "$BUILD" $LAYOUT >> log',
                  "--builds", "old", "$(new)")
        self.assertEqual((self.scratch / "log").read_text(), "old 1\n$(new) 2\nold 3\n$(new) 4\n")

    def test_errors(self) -> None:
        for arguments, message in (
                (["true", "echo why >&2; exit 3"], r"status 3 from: .*exit 3'\nwhy"),
                (["--same-output", "echo a", "echo b"], "print different things in round 1"),
                (["--prepare=false", "true", "true"], "status 1 from --prepare"),
                (["--rounds=1", "true", "true"], "at least 2")):
            done = self.time(*arguments)
            self.assertNotEqual(done.returncode, 0)
            self.assertRegex(done.stderr, f"dlhybrid-time: error: .*{message}")
