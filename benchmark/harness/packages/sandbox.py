"""Runs other projects' commands in namespaces of their own.

Loopback is their only network, they are not root, and their processes end with them. Every copy of
a build tree appears at one path, so a tree is configured once and then copied.
"""
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..files import update_file
from ..toolchain import Failure

SYSTEM_PATH = "/usr/bin:/usr/sbin:/bin:/sbin"
NAMESPACES = ("unshare", "--map-root-user", "--mount", "--net", "--pid", "--mount-proc", "--fork",
              "--kill-child")
# This shell stays as process 1, to collect orphans.
ENTER = """ip link set lo up && mount --bind "$1" "$2" && cd "$2/source" &&
unshare --map-user=nobody --map-group=nogroup bash -e -o pipefail -c "$3"; exit"""
# Far beyond any build or suite. Only a hang gets there.
LIMIT_SECONDS = 4 * 3600


@dataclass(frozen=True)
class Sandbox:
    """Commands see `folder` at `mount`, and start in its subfolder `source`."""
    folder: Path
    mount: Path
    environment: Mapping[str, str]

    def command(self, script: str, **more: str) -> list[str]:
        self.mount.mkdir(parents=True, exist_ok=True)
        settings = {"PATH": f"{self.mount}/bin:{SYSTEM_PATH}", "HOME": str(self.mount),
                    "LANG": "C.UTF-8", "SOURCE_DATE_EPOCH": "1700000000", **self.environment,
                    **more}
        return ["env", "-i", *(f"{name}={value}" for name, value in settings.items()), *NAMESPACES,
                "sh", "-c", ENTER, "-", str(self.folder), str(self.mount), script]

    def log(self, step: str) -> Path:
        return self.folder / f"{step}.log"

    def passes(self, step: str, script: str, **more: str) -> bool:
        with self.log(step).open("w") as log:
            try:
                return not subprocess.run(self.command(script, **more), stdin=subprocess.DEVNULL,
                                          stdout=log, stderr=log, timeout=LIMIT_SECONDS).returncode
            except subprocess.TimeoutExpired:
                raise self.failure(step, "hangs") from None

    def run(self, step: str, script: str, **more: str) -> None:
        if not self.passes(step, script, **more):
            raise self.failure(step, "failed")

    def output(self, step: str) -> str:
        return self.log(step).read_text(errors="replace")

    def failure(self, step: str, what: str) -> Failure:
        return Failure("\n".join([f"the step '{step}' {what}; {self.log(step)} ends with:",
                                  *self.output(step).splitlines()[-15:]]))

    def holds(self, key: str) -> bool:
        """Whether the folder was started for `key`, so that work in it can go on."""
        stored = self.folder / "key"
        return stored.exists() and stored.read_text() == key

    def start_from(self, source: Path | None) -> None:
        (self.folder / "key").unlink(missing_ok=True)
        if self.folder.exists():
            shutil.rmtree(self.folder)
        self.folder.mkdir(parents=True)
        if source:
            shutil.copytree(source, self.folder / "source", symlinks=True)
        else:
            (self.folder / "source").mkdir()

    def mark(self, key: str) -> None:
        update_file(self.folder / "key", key.encode())
