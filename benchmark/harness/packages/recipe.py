"""How an application is described, and where its source comes from."""
import re
import tempfile
import tomllib
from dataclasses import MISSING, dataclass, fields
from pathlib import Path

from ..debian import KEYRING, debian_suites, fetch_source, private_apt
from ..files import make_once
from ..recipe import SPLITS
from ..toolchain import Failure, run
from .workspace import Workspace


@dataclass(frozen=True)
class Recipe:
    """The top of test/applications/recipes.toml explains the fields."""
    name: str
    workloads: Path
    program: str
    run: str
    split: str = "train"
    flags: str = ""
    source: str = ""
    configure: str = "./configure"
    build: str = "make"
    setup: str = ""
    test: str = ""
    quick: str = ""
    failure: str = ""

    def own_files(self, *suffixes: str) -> list[Path]:
        """The workload's files, which are named after the recipe."""
        return sorted(path for path in self.workloads.glob(f"{self.name}.*")
                      if not suffixes or path.suffix in suffixes)


def parse_recipe(name: str, table: object, workloads: Path) -> Recipe:
    if not re.fullmatch(r"\w[\w+-]*", name) or name in (*SPLITS, "linux", "mount", "apt", "cache"):
        raise ValueError("this cannot be a recipe's name")
    if not isinstance(table, dict):
        raise ValueError("it is not a table")
    defaults = {field.name: field.default for field in fields(Recipe)[2:]}
    for key, value in table.items():
        if key not in defaults:
            raise ValueError(f"no field is named '{key}'")
        if not isinstance(value, str):
            raise ValueError(f"'{key}' is not a string")
    for key, default in defaults.items():
        if default is MISSING and key not in table:
            raise ValueError(f"'{key}' is missing")
    recipe = Recipe(name, workloads, **table)
    if recipe.split not in SPLITS:
        raise ValueError(f"'split' is none of {', '.join(SPLITS)}")
    if recipe.failure and not re.compile(recipe.failure).groups:
        raise ValueError("'failure' has no group")
    return recipe


def read_recipes(path: Path) -> list[Recipe]:
    try:
        tables = tomllib.loads(path.read_text())
    except ValueError as error:
        raise Failure(f"{path}: {error}") from None
    recipes = []
    for name, table in tables.items():
        try:
            recipes.append(parse_recipe(name, table, path.resolve().parent))
        except (ValueError, re.error) as error:
            raise Failure(f"{path}: [{name}]: {error}") from None
    return recipes


def fetch_upstream(package: str, state: Path, folder: Path) -> None:
    """Fills `folder` with a source package's original archive, without Debian's patches."""
    release = [suite for suite in debian_suites() if "-" not in suite.split()[1]]
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        with private_apt(state / "source", f"deb-src [signed-by={KEYRING}]", release) as apt:
            run(*apt, "source", "--only-source", "--download-only", "--tar-only", package,
                cwd=Path(scratch))
        run("tar", "--strip-components=1", "--no-same-owner", "-C", folder, "-xf",
            *Path(scratch).glob("*.orig.tar.*[!c]"))


def source_of(recipe: Recipe, work: Workspace) -> Path:
    if "/" in recipe.source:
        return recipe.workloads / recipe.source
    package, _, part = (recipe.source or recipe.name).partition(":")
    fetch = fetch_upstream if part == "upstream" else fetch_source
    folder = work.folder / recipe.name / f"source-{recipe.source or recipe.name}"
    make_once(folder, lambda fresh: fetch(package, work.folder / "apt", fresh))
    return folder
