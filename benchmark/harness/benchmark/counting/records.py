"""Finds the instructions that run without their function's frame record.

A profiler that follows frame pointers from one of them misses the caller.
"""
import re

from .assembly import LABEL, Dialect

NEW_BASE = re.compile(r"\t\.cfi_def_cfa(?:_register)? ([^,]+)")


def lines_without_record(lines: list[str], dialect: Dialect) -> set[int]:
    """The unwind table gives the state at a label, and the instructions give it from there on.

    LLVM's table leaves the frame pointer at the start of an epilogue, so the code up to the
    restore counts as having the record whatever the table says.
    """
    found: set[int] = set()
    since_label: list[int] = []
    remembered: list[bool] = []
    by_table = has_record = False
    for index, line in enumerate(lines):
        if LABEL.match(line):
            since_label = []
        elif line == "\t.cfi_startproc":
            by_table = False
        elif line == "\t.cfi_remember_state":
            remembered.append(by_table)
        elif line == "\t.cfi_restore_state":
            by_table = remembered.pop()
        elif base := NEW_BASE.match(line):
            by_table = base[1] == dialect.frame_pointer
        elif line[:1] == "\t" and line[1:2].isalpha():
            has_record = has_record if since_label else by_table
            since_label.append(index)
            if not has_record:
                found.add(index)
                if dialect.unlinks_frame.match(line):
                    found.difference_update(since_label)
            if dialect.links_frame.match(line) or dialect.unlinks_frame.match(line):
                has_record = bool(dialect.links_frame.match(line))
    return found
