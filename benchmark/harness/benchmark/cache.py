"""Keeps the results of slow steps, under a hash of everything that decides them."""
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from ..files import update_file

Value = TypeVar("Value")


def digest(*inputs: str | Path) -> str:
    """A Path stands for the file's content, so that a copy or a rebuild has the same digest."""
    whole = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            with item.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
        else:
            whole.update(hashlib.sha256(item.encode(errors="surrogateescape")).digest())
    return whole.hexdigest()[:32]


@dataclass(frozen=True)
class Cache:
    folder: Path

    def file(self, name: str, make: Callable[[], bytes]) -> Path:
        path = self.folder / name
        if not path.exists():
            update_file(path, make())
        return path

    def value(self, name: str, make: Callable[[], Value]) -> Value:
        """For whatever JSON can hold."""
        path = self.file(f"{name}.json", lambda: json.dumps(make()).encode())
        return cast(Value, json.loads(path.read_bytes()))
