"""Checks a case's lines `EXPECT: FUNCTION [WHERE-]WHAT <= LIMIT` on its assembly.

WHAT is a kind of instruction in KINDS, or `pushes` (saved registers), `frame` (bytes of stack) or
`exit` (the program's status). WHERE is `loop` (the innermost loops), `hot` (their blocks without a
call) or `fast` (the best path through the function without a call).

usage: check_counts.py CASE SCRATCH COMPILER...
"""
import math
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

KINDS = {
    "instructions": r".",
    "moves": r"^(mov[bwlq] %(?!rsp|xmm)\w+, %(?!rsp|xmm)\w+|v?mov(ap[sd]|dqa\d*) %\w+, %\w+|"
             r"mov [wx]\d+, [wx]\d+|mov v\S+b, v\S+b|fmov [sd]\d+, [sd]\d+)( *(#|//).*)?$",
    "stack": r"^push|^pop|^(add|sub) sp,|^(?!lea).*%rsp|\[(sp|x29)\b|Spill|Reload",
    "spills": r"Spill",
    "constants": r"^mov(abs)?[lq] \$\S+, %\w+( |$)|^mov[kzn]? [wx]\d+, #",
}
BLOCK_START = re.compile(r"^(?=\.LBB\w+:|(?:#|//) %bb\.\d+:)", re.MULTILINE)
CALL = re.compile(r"(callq?|blr?) ")


@dataclass
class Block:
    text: str

    @property
    def label(self):
        return self.text.partition(":")[0].removeprefix(".L")

    @property
    def code(self):
        # The saves of the prologue are marked as spills too.
        saves, mark, rest = self.text.rpartition(".cfi_offset")
        text = saves.replace("Spill", "") + mark + rest
        return [" ".join(line.split()) for line in re.findall(r"^\t[a-z].*", text, re.MULTILINE)]


def count(lines, kind):
    return sum(bool(re.search(KINDS[kind], line)) for line in lines)


def best_path(blocks, kind, path=(0,)):
    def onwards(index):
        is_new = index < len(blocks) and index not in path
        return best_path(blocks, kind, (*path, index)) if is_new else math.inf

    best, so_far = math.inf, 0
    for line in blocks[path[-1]].code:
        so_far += count([line], kind)
        if CALL.match(line):
            return best
        if re.search(r"^ret|TAILCALL|^b [^.]", line):
            return min(best, so_far)
        if target := re.search(r" \.L(BB\w+)$", line):
            best = min(best, so_far + onwards([each.label for each in blocks].index(target[1])))
        if re.match(r"(jmpq?|br?) ", line):
            return best
    return min(best, so_far + onwards(path[-1] + 1))


def innermost_loops(blocks):
    headers = {each.label for each in blocks if "Inner Loop Header" in each.text}
    assert headers, "no loop"
    return [each for each in blocks
            if headers & {each.label, *re.findall(r"Header=(\w+)", each.text)}]


def measure(body, metric):
    saved = set(re.findall(r"\.cfi_offset (?!w29|w30)(\S+),", body))
    if metric == "pushes":
        return len(saved)
    if metric == "frame":
        steps = re.findall(r"subq\s+\$(\d+), %rsp|sub\s+sp, sp, #(\d+)|\[sp, #-(\d+)\]!", body)
        red_zone = max(map(int, re.findall(r"-(\d+)\(%rsp\)", body)), default=0)
        pushed = sum(8 for name in saved if name.startswith("%"))
        return sum(int("".join(step)) for step in steps) + red_zone + pushed
    where, _, kind = metric.rpartition("-")
    blocks = list(map(Block, BLOCK_START.split(body)))
    if where == "fast":
        return best_path(blocks, kind)
    if where:
        blocks = [each for each in innermost_loops(blocks)
                  if {"loop": True, "hot": not any(map(CALL.match, each.code))}[where]]
    return sum(count(each.code, kind) for each in blocks)


def main(case, scratch, *compiler):
    text = Path(case).read_text()
    target, flags = (re.search(f"{key}: (.*)", text)[1] for key in ("TARGET", "FLAGS"))
    command = [*compiler, f"--target={target}-linux-gnu", "-w", *flags.split(), case, "-o"]
    assembly = subprocess.check_output([*command, "-", "-S"], text=True)
    expectations = re.findall(r"EXPECT: (\S+) (\S+) <= (\d+)", text)
    assert expectations
    for function, metric, limit in expectations:
        if metric == "exit":
            subprocess.check_call([*command, scratch, "-static", "-fuse-ld=lld"])
            found = abs(subprocess.call(["qemu-aarch64"] * (target == "aarch64") + [scratch]))
        else:
            body = re.search(rf"^{function}:(.*?)^\.Lfunc_end", assembly, re.MULTILINE | re.DOTALL)
            found = measure(body[1], metric)
        assert found <= int(limit), f"{function}: {metric} is {found}, and may be {limit}"


main(*sys.argv[1:])
