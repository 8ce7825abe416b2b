"""Fails if a source looks up a name that LLVM lacks.

    check_names.py ROOT NAMES

NAMES holds LLVM's names, and llc's list of its options. Every string in a file of facts
about targets counts as a name. In other files, only those of options and passes do.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

FACT_FILES = {"X86.cpp", "AArch64.cpp", "TargetFacts.cpp", "FrameFacts.cpp"}
LOOKUP = re.compile(r'(?:[hH]ostOption<[^(;]*|targetPass)\(\s*"(.*?)"')
STRING = re.compile(r'(\w*)\(?\s*"\+?(.*?)"')
NO_NAMES = re.compile(r'#include .*|//.*|FnAttribute\(".*?"|getValueAsString\(\) == ".*?"')
MATCHES_A_PART = {"starts_with", "ends_with", "StartsWith", "contains", "consume_front",
                  "consume_back"}
# These are compared with a name that has lost its beginning or its end.
STEM = re.compile(r"PEXTR.|EXTRACT(PS|.128)|MOVPQIto64|MOVPDI2DI|(LDA?|STL?)X[RP]|ADD|INC|DEC"
                  r"|32|64|r|rr|ri|ri32|i|ui|pre|post|[XDWSHBQ]|SW|HH|BB|S[HB][WX]")


def find_missing(file: Path, names: set[str]) -> Iterator[str]:
    text = file.read_text()
    if file.name not in FACT_FILES:
        yield from set(LOOKUP.findall(text)) - names
        return
    for call, name in STRING.findall(NO_NAMES.sub("", text)):
        is_part = call in MATCHES_A_PART or STEM.fullmatch(name)
        if name and name not in names and not (is_part and any(name in one for one in names)):
            yield name


def main(root: Path, listing: Path) -> None:
    names = set(re.findall(r"^ *-*([\w.-]+)", listing.read_text(), re.MULTILINE))
    files = sorted((root / "lib").rglob("*.[ch]*"))
    faults = [f"{file.name}: LLVM has no {name}"
              for file in files for name in find_missing(file, names)]
    faults += [f"{name} is gone" for name in sorted(FACT_FILES - {file.name for file in files})]
    sys.exit("\n".join(faults) or None)


main(*map(Path, sys.argv[1:]))
