"""x86-64 assembly in AT&T syntax."""
import re

from .assembly import COUNTERS, Dialect

SCRATCH = "dlhybrid_scratch"
PREFIXES = {"data16", "rex64", "lock", "rep", "repne"}
CALLEE_SAVED = {"%rbx", "%rbp", "%r12", "%r13", "%r14", "%r15"}
INTEGER_PAIR = re.compile(r"%[^xm]\w+, %[^xm]\w+")
VECTOR_PAIR = re.compile(r"%.mm\d+, %.mm\d+|%k\d, %k\d")
VECTOR_MOVE = re.compile(r"v?mov(aps|apd|dqa|dqa32|dqa64)|kmov.")
SAME_REGISTER = re.compile(r"(%\w+)(, \1)+")
CONSTANT_INTO_REGISTER = re.compile(r"(\$\S+|\S+@GOTPCREL\(%rip\)|\.LCPI\S+\(%rip\)), %\w+")
FIXED_ADDRESS = re.compile(r"\S*\(%r[is]p\), %\w+")
PLAIN_STORE = re.compile(r"[kv]?p?mov|set|v?p?extr|vcvt|fi?st")
STACK_MNEMONICS = ("push", "pop", "call", "ret", "leave")


class X86(Dialect):
    comment = "#"
    leaves_run = re.compile(r"\t(?:notrack\s+)?"
                            r"(?:(?P<CALL>call)|(?P<RETURN>ret)|(?P<JUMP>jmp)|(?P<BRANCH>j))")
    frame_pointer = "%rbp"
    links_frame = re.compile(r"\tmovq\t%rsp, %rbp")
    unlinks_frame = re.compile(r"\tpopq\t%rbp")

    def increment(self, offset: int) -> str:
        # An add would change the flags, and a push the red zone.
        counter, scratch = f"{COUNTERS}+{offset}(%rip)", f"%fs:{SCRATCH}@TPOFF"
        return (f"\tmovq\t%rax, {scratch}\n\tmovq\t{counter}, %rax\n\tleaq\t1(%rax), %rax\n"
                f"\tmovq\t%rax, {counter}\n\tmovq\t{scratch}, %rax\n")

    def finish(self, text: str) -> str:
        return (f'{text}\t.section\t.tbss,"awT",@nobits\n\t.p2align\t3\n\t.globl\t{SCRATCH}\n'
                f"{SCRATCH}:\n\t.zero\t8\n")

    def kind(self, lines: list[str], index: int) -> str:
        mnemonic, operands = self.split(lines[index])
        if on_stack := self.stack_kind(lines, index):
            # llc's remark does not say that an update in place reads its slot too.
            updates = on_stack == "folded_spills" and not PLAIN_STORE.match(mnemonic)
            return "folded_updates" if updates else on_stack
        if mnemonic in PREFIXES and not operands:
            return "prefix"
        if mnemonic == "popq" and operands in CALLEE_SAVED:
            return "restores"
        if mnemonic == "pushq" and operands in CALLEE_SAVED:
            return "other" if self.passes_argument(lines, index, operands) else "saves"
        if (mnemonic in ("movb", "movw", "movl", "movq") and INTEGER_PAIR.fullmatch(operands)
                or VECTOR_MOVE.fullmatch(mnemonic) and VECTOR_PAIR.match(operands)):
            return "copies"
        if ("mov" in mnemonic[:4] and mnemonic[0] != "c"
                and CONSTANT_INTO_REGISTER.fullmatch(operands)
                or mnemonic.startswith("lea") and FIXED_ADDRESS.fullmatch(operands)
                or ("xor" in mnemonic or "pcmpeq" in mnemonic)
                and SAME_REGISTER.fullmatch(operands)):
            return "constants"
        return "other"

    def passes_argument(self, lines: list[str], index: int, register: str) -> bool:
        """The unwind table tells of a save before the next call."""
        for following in range(index + 1, len(lines)):
            if lines[following].startswith(f"\t.cfi_offset {register},"):
                return False
            if lines[following].startswith(("\tcall", "\t.cfi_endproc")):
                break
        return True

    def data_accesses(self, line: str) -> int:
        mnemonic, operands = self.split(line)
        if mnemonic.startswith(("lea", "nop", "prefetch")) and mnemonic != "leave":
            return 0
        uses_stack = mnemonic.startswith(STACK_MNEMONICS) and not mnemonic.startswith("popcnt")
        return uses_stack + ("(%" in operands or "(,%" in operands or "%fs:" in operands)
