"""Importing this lets a script find the packages `harness` and `generators`."""
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("benchmark", "test")]
