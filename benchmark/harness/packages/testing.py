"""Runs an application's own tests under the checker, and those that fail again with greedy."""
import re

from ..toolchain import Failure
from .building import CHECKED, GREEDY, Application, Side


def failed_tests(application: Application, configuration: str, side: Side,
                 tests: str) -> dict[str, str]:
    """Maps each failure to the value of $TESTS that runs it again."""
    recipe, tree = application.recipe, application.built(configuration, side)
    application.say("Testing", tree)
    if tree.passes("test", recipe.test, TESTS=tests):
        return {}
    found = re.finditer(recipe.failure, tree.output("test"), re.MULTILINE) if recipe.failure else ()
    failed = {" ".join(match[0].split()): match[1] or tests for match in found}
    if not failed:
        raise tree.failure("test", "failed")
    return failed


def check_application(application: Application, configuration: str, whole: bool) -> str:
    recipe = application.recipe
    if not recipe.test:
        tree = application.built(configuration, CHECKED)
        tree.run("run", f"{recipe.setup}\n{recipe.run}", INPUT="train")
        return "has no tests; its workload runs"
    tests = "" if whole else " ".join(recipe.quick.split())
    failed = failed_tests(application, configuration, CHECKED, tests)
    if not failed:
        return "its tests pass"
    again = " ".join(sorted(set(failed.values()))) if all(failed.values()) else ""
    if new := failed.keys() - failed_tests(application, configuration, GREEDY, again).keys():
        raise Failure("\n".join(["these fail only with the plugin:", *sorted(new)]))
    return f"its tests pass, but for these that greedy fails too: {'; '.join(sorted(failed))}"
