"""Inline assembly with any mix of free, fixed, tied, early-clobber and clobbered registers.

An asm stores its inputs in `port`, where the program reads them, and sets its outputs to constants.
"""
import random
from dataclasses import dataclass

from generators.medley.variables import Variables, pool_value

X86_LETTERS = {"rax": "a", "rbx": "b", "rcx": "c", "rdx": "d", "rsi": "S", "rdi": "D"}
GENERAL = {"x86_64": [*X86_LETTERS, *(f"r{n}" for n in range(8, 16))],
           "aarch64": [f"x{n}" for n in (*range(18), *range(20, 29))]}
VECTOR = {"x86_64": [f"xmm{n}" for n in range(16)], "aarch64": [f"v{n}" for n in range(32)]}
GENERAL_TYPES = ("u8", "u16", "u32", "u64")
VECTOR_TYPES = ("float", "double", "u32x4", "u64x2")
# x86's move and AArch64's store, with the letter that prints the register at the type's width.
STORES = {"u8": ("movb", "strb %w"), "u16": ("movw", "strh %w"), "u32": ("movl", "str %w"),
          "u64": ("movq", "str %x"), "float": ("movss", "str %s"), "double": ("movsd", "str %d"),
          "u32x4": ("movups", "str %q"), "u64x2": ("movups", "str %q")}


@dataclass
class Operand:
    kind: str
    constraint: str
    # Where a register variable must be.
    register: str = ""

    @property
    def is_high_byte(self) -> bool:
        return self.register in ("ah", "bh", "ch", "dh")

    def declare(self, name: str, value: str) -> str:
        if self.register:
            return f'register {self.kind} {name} asm("{self.register}") = {value};'
        return f"{self.kind} {name} = {value};"


@dataclass
class Assembler:
    rng: random.Random
    target: str
    variables: Variables
    # How many registers of a class an instruction can count on.
    room: int
    # The general registers that it may name.
    general: list[str]

    @property
    def is_x86(self) -> bool:
        return self.target == "x86_64"

    def spoil(self, register: str) -> str:
        if register in VECTOR[self.target]:
            return (f"pcmpeqd %%{register}, %%{register}" if self.is_x86
                    else f"movi {register}.16b, #255")
        return f"movq $-1, %%{register}" if self.is_x86 else f"mov {register}, #-1"

    def clobber(self) -> str:
        """Leaves few registers, or none, in one bank or both."""
        banks = self.rng.choice(([self.general], [self.general], [VECTOR[self.target]],
                                 [self.general, VECTOR[self.target]]))
        share = self.rng.choice((0.3, 0.8, 1, 1))
        names = [name for bank in banks for name in bank if self.rng.random() < share]
        # Each instruction costs compile time, so only some clobbers are real.
        real = self.rng.sample(names, min(len(names), 6))
        return self.text([*map(self.spoil, real)], [], [], names)

    @staticmethod
    def text(lines: list[str], outputs: list[str], inputs: list[str], clobbers: list[str]) -> str:
        code = "\\n".join(lines)
        names = ", ".join(f'"{name}"' for name in (*clobbers, "cc", "memory"))
        return f'asm volatile("{code}" : {", ".join(outputs)} : {", ".join(inputs)} : {names});'

    def free_operand(self, may_be_narrow: bool) -> Operand:
        kind = self.rng.choice((*GENERAL_TYPES, *GENERAL_TYPES, *VECTOR_TYPES))
        if kind in VECTOR_TYPES:
            is_scalar = kind in ("float", "double")
            return Operand(kind, "w" if not self.is_x86 and is_scalar else "x")
        return Operand(kind, self.rng.choice("rQR") if self.is_x86 and may_be_narrow else "r")

    def fixed_operands(self, register: str) -> list[Operand]:
        if register in VECTOR[self.target]:
            kind = self.rng.choice(VECTOR_TYPES)
            if self.is_x86:
                return [Operand(kind, "x", register)]
            return [Operand(kind, "w", {"float": "s", "double": "d"}.get(kind, "v") + register[1:])]
        kind = self.rng.choice(GENERAL_TYPES)
        if not self.is_x86:
            return [Operand(kind, "r", register)]
        if register.endswith("x") and self.rng.random() < 0.4:
            halves = self.rng.sample("lh", self.rng.choice((1, 2, 2)))
            return [Operand("u8", "r", register[1] + half) for half in halves]
        if register in X86_LETTERS and self.rng.random() < 0.5:
            return [Operand(kind, X86_LETTERS[register])]
        return [Operand(kind, "r", register)]

    def choose_operands(self) -> tuple[list[Operand], list[str]]:
        """Returns the operands and the clobbers."""
        count = self.rng.randint(2, min(self.room - 1, 6))
        fixed = self.rng.choice((0, count, count, self.rng.randint(1, count)))
        # The first registers have the most constraints of their own.
        names = self.rng.choice((self.general[:4], self.general[:6], self.general,
                                 self.general[:6] + VECTOR[self.target][:4]))
        registers = self.rng.sample(names, min(fixed, len(names)))
        clobbers = [registers.pop()] if len(registers) > 1 and self.rng.random() < 0.3 else []
        operands = [operand for name in registers for operand in self.fixed_operands(name)]
        return operands + [self.free_operand(count <= 3) for _ in range(count - fixed)], clobbers

    def store(self, number: int, operand: Operand) -> str:
        x86, arm = STORES[operand.kind]
        return (f"{x86} %[o{number}], port+{16 * number}(%%rip)" if self.is_x86
                else f"{arm}[o{number}], [%[port], #{16 * number}]")

    def write(self, number: int, operand: Operand, mode: str) -> str:
        name, constant = f"[o{number}]", self.rng.randrange(1, 128)
        if operand.kind in VECTOR_TYPES:
            return f"psrld $1, %{name}" if self.is_x86 else f"ushr %{name}.4s, %{name}.4s, #1"
        if self.is_x86:
            return f"{'add' if mode == '+' else 'mov'} ${constant}, %{name}"
        register = f"%{'x' if operand.kind == 'u64' else 'w'}{name}"
        return (f"add {register}, {register}, #{constant}" if mode == "+"
                else f"mov {register}, #{constant}")

    def value(self, operand: Operand) -> str:
        if operand.is_high_byte:
            return pool_value(self.rng, operand.kind)
        return self.variables.source(operand.kind)

    def use(self, number: int, output: Operand) -> str:
        target = self.variables.target([output.kind])
        if output.is_high_byte:
            # Arithmetic could move above the fence.
            return f"*(volatile u8 *)table{number % 2} = o{number};"
        return f"{target} ^= o{number};" if target else ""

    def choose_mode(self, kind: str) -> str:
        if kind in GENERAL_TYPES:
            return self.rng.choice(("", "", "", "+", "=", "=&"))
        return "" if kind in ("float", "double") else self.rng.choice(("", "+"))

    def statement(self) -> str:
        chosen, clobbers = self.choose_operands()
        operands = dict(enumerate(chosen))
        modes = {n: self.choose_mode(each.kind) for n, each in operands.items()}
        inputs = [n for n in operands if not modes[n]]
        outputs = [n for n in operands if modes[n]]
        lines = [*(self.write(n, operands[n], "=&") for n in outputs if modes[n] == "=&"),
                 *(self.store(n, operands[n]) for n in inputs),
                 *(self.write(n, operands[n], modes[n]) for n in outputs if modes[n] != "=&"),
                 *map(self.spoil, clobbers)]
        texts = {n: f'[o{n}] "{modes[n]}{each.constraint}"(o{n})' for n, each in operands.items()}
        port = [] if self.is_x86 else ['[port] "r"(port)']
        # LLVM cannot copy between AH and most registers, so such an operand has a value of its
        # own, which a fence sends through memory. Asking for the frame's address takes rbp away.
        has_high_byte = any(each.is_high_byte for each in chosen)
        is_fenced = has_high_byte or self.rng.random() < 0.1
        fence = self.text([], [], [], self.general) * is_fenced
        return " ".join((
            "{", "frame = __builtin_frame_address(0);" * has_high_byte,
            *(each.declare(f"o{n}", self.value(each)) for n, each in operands.items()), fence,
            self.text(lines, [texts[n] for n in outputs], [texts[n] for n in inputs] + port,
                      clobbers), fence,
            *(self.use(n, operands[n]) for n in outputs),
            *(f"{self.variables.accumulator()} ^= port[{2 * n}];" for n in inputs), "}"))
