"""AArch64 assembly."""
import re

from .assembly import COUNTERS, LABEL, Dialect

COPY = re.compile(r"mov ([wx])\d+, \1\d+|fmov ([hsd])\d+, \2\d+|mov v\d+\.\d+b, v\d+\.\d+b")
CONSTANT = re.compile(r"(mov[kin]?|fmov|mvni) [\w.]+, (#|[wx]zr).*|adrp .*|add .*:lo12:.*"
                      r"|add x\d+, sp, #.*|mov x\d+, sp|sub x\d+, x29, #.*"
                      r"|ldr .*(:got_lo12:|:lo12:\.LCPI).*")
FIRST_REGISTER = re.compile(r"\t\w+\t([xdq])(\d+),")
BIT_TEST = re.compile(r"^\ttb(n?)z\t(\w+, #\w+), (\S+)", re.MULTILINE)
NARROW_LOOKUP = re.compile(r"(\tadr\t\w+, \.LBB\w+\n)\tldr[bh]\t(\w+), \[(\w+), (\w+)[^]]*]")
NARROW_ENTRY = re.compile(r"\t\.(?:byte|hword)(\t\(\.LBB\w+-\.LBB\w+\)>>2)")


class AArch64(Dialect):
    comment = "//"
    leaves_run = re.compile(r"\t(?:(?P<CALL>bl|blr\w*)|(?P<RETURN>ret\w*)|(?P<JUMP>b|br\w*)"
                            r"|(?P<BRANCH>b\.\w+|[ct]bn?z))(?!\S)")
    frame_pointer = "w29"
    links_frame = re.compile(r"\t(mov|add)\tx29, sp")
    unlinks_frame = re.compile(r"\tldp\tx29, x30")

    def increment(self, offset: int) -> str:
        counter = f"{COUNTERS}+{offset}"
        return (f"\tstp\tx16, x17, [sp, #-16]!\n\tadrp\tx16, {counter}\n"
                f"\tldr\tx17, [x16, :lo12:{counter}]\n\tadd\tx17, x17, #1\n"
                f"\tstr\tx17, [x16, :lo12:{counter}]\n\tldp\tx16, x17, [sp], #16\n")

    def finish(self, text: str) -> str:
        """The counters can put a target out of the reach of a bit test or a narrow jump table."""
        text = BIT_TEST.sub(
            lambda test: f"\ttb{'' if test[1] else 'n'}z\t{test[2]}, .+8\n\tb\t{test[3]}", text)
        text = NARROW_LOOKUP.sub(r"\1\tldr\t\2, [\3, \4, lsl #2]", text)
        return NARROW_ENTRY.sub(r"\t.word\1", text).replace("\n.LJTI", "\n\t.p2align\t2\n.LJTI")

    def kind(self, lines: list[str], index: int) -> str:
        if on_stack := self.stack_kind(lines, index):
            # llc calls a pair of registers folded, though it is an instruction of its own.
            if on_stack.endswith("spills"):
                return "saves" if self.is_described(lines, index, ".cfi_offset") else "spills"
            return "restores" if self.is_described(lines, index, ".cfi_restore") else "reloads"
        instruction = " ".join(self.split(lines[index]))
        if COPY.fullmatch(instruction):
            return "copies"
        return "constants" if CONSTANT.fullmatch(instruction) else "other"

    def is_described(self, lines: list[str], index: int, directive: str) -> bool:
        """Only the unwind table tells a callee-saved register's save from a spill."""
        register = FIRST_REGISTER.match(lines[index])
        if not register:
            return False
        bank, number = register.groups()
        described = re.compile(rf"\t{directive} {'w' if bank == 'x' else 'b'}{number}\b")
        for following in range(index + 1, len(lines)):
            line = lines[following]
            if described.match(line):
                return True
            moves_again = f"{bank}{number}," in line and self.stack_kind(lines, following)
            if moves_again or LABEL.match(line) or self.leaves_run.match(line):
                break
        return False

    def data_accesses(self, line: str) -> int:
        return int(line.startswith(("\tld", "\tst", "\tcas", "\tswp")))
