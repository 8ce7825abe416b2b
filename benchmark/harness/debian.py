"""Downloads from the system's Debian mirrors, without root and without changing the system."""
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .files import locked
from .toolchain import Failure, run

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def debian_suites() -> list[str]:
    """The address and name of each suite of Debian's own that the system uses."""
    if not shutil.which("apt-get"):
        raise Failure("this program's source comes from Debian, and apt-get is missing")
    listed = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)",
                 "Origin: Debian", "Component: main", "Identifier: Packages")
    if not listed:
        raise Failure("apt knows no Debian mirror: run `apt-get update` as root")
    return sorted(set(listed.splitlines()))


@contextmanager
def private_apt(state: Path, entry: str, suites: list[str]) -> Iterator[list[str]]:
    """Gives an apt-get command with an index of its own, kept in `state`.

    `entry` starts each line of the sources list."""
    settings = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "empty",
                "State::Lists": "lists", "Cache": "cache"}
    command = ["apt-get", "-qq", "-oAcquire::Languages=none", "-oAPT::Sandbox::User=root",
               *(f"-oDir::{key}={state / name}" for key, name in settings.items())]
    with locked(state):
        for folder in ("empty", "lists/partial", "cache/archives/partial"):
            (state / folder).mkdir(parents=True, exist_ok=True)
        (state / "sources.list").write_text(
            "".join(f"{entry} {suite} main\n" for suite in suites))
        run(*command, "update")
        yield command


def fetch_source(package: str, state: Path, folder: Path) -> None:
    """Fills the empty `folder` with a source package, patched as Debian builds it."""
    # Without updates and backports, the corpus changes only at a point release.
    release = [suite for suite in debian_suites() if "-" not in suite.split()[1]]
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        with private_apt(state / "source", f"deb-src [signed-by={KEYRING}]", release) as apt:
            run(*apt, "source", "--only-source", "--download-only", package, cwd=Path(scratch))
        folder.rmdir()
        run("dpkg-source", "--no-copy", "-x", *Path(scratch).glob("*.dsc"), folder)


def fetch_binary(package: str, architecture: str, state: Path, folder: Path) -> None:
    """Unpacks into `folder` a binary package of any architecture."""
    entry = f"deb [arch={architecture} signed-by={KEYRING}]"
    with private_apt(state / architecture, entry, debian_suites()) as apt:
        run(*apt, f"-oAPT::Architectures::={architecture}", "download",
            f"{package}:{architecture}", cwd=folder)
    for archive in folder.glob("*.deb"):
        run("dpkg-deb", "-x", archive, folder)
        archive.unlink()
