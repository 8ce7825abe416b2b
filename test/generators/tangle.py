"""Writes random C++ programs that are hard for a register allocator.

Csmith and llvm-stress keep few values live and have no exceptions, inline assembly or unusual
calls. These programs keep many values of all kinds live through all of those. Each prints a
checksum, and none has undefined behaviour.
"""
import random
from collections.abc import Callable
from dataclasses import dataclass

PRELUDE = """\
typedef unsigned char u8; typedef unsigned short u16; typedef unsigned u32;
typedef unsigned long long u64; typedef unsigned __int128 u128;
typedef u32 v4 __attribute__((vector_size(16)));
typedef u32 v8 __attribute__((vector_size(32)));
typedef u32 v16 __attribute__((vector_size(64)));
#define CALLED __attribute__((noinline))
#ifdef PLAIN
#define CONVENTION(name)
#else
#define CONVENTION(name) __attribute__((name))
#endif
extern "C" {
int printf(const char *, ...);
int save(void *) __asm__("_setjmp") __attribute__((returns_twice));
void restore(void *, int) __asm__("_longjmp") __attribute__((noreturn));
}
volatile u64 input = 0x9e3779b97f4a7c15, sink;
u64 table[64], context[64];
v16 wide[2];
inline __attribute__((always_inline)) u64 bits(double x) { return __builtin_bit_cast(u64, x); }
CALLED u64 mayThrow(u64 x) { if (x & 16) throw x; if (x & 32) throw 1.5; return x * 3; }
CALLED void mayJump(u64 x) { if (x & 48) restore(context, 1); }
CALLED u64 touch(u64 *p) { return *p += 7; }
CALLED u64 many(u64 a, u32 b, u64 c, u8 d, u64 e, u64 f, u16 g, u64 h, u64 i, u64 j, double k) {
  return a + 3 * b + 5 * c + 7 * d + 11 * e + 13 * f + 17 * g + 19 * h + 23 * i + j + bits(k);
}
struct Guard { u64 value; ~Guard() { sink = sink * 3 + value; } };
"""
INTEGERS = ("u8", "u16", "u32", "u32", "u64", "u64", "u64", "u128")
REALS = ("float", "double", "double", "long double")
REGIONS = 5


@dataclass(frozen=True)
class Assembly:
    """What differs between the targets."""
    conventions: tuple[str, ...]
    registers: tuple[str, ...]
    vectors: tuple[str, ...]
    constraints: tuple[str, ...]
    vector_constraint: str
    spoil: str
    spoil_vector: str
    move: str
    add: str
    branch_if_odd: str


ASSEMBLY = {
    "x86_64": Assembly(
        conventions=("cdecl", "preserve_most", "preserve_all", "preserve_none", "ms_abi", "cold"),
        registers=("rax", "rcx", "rdx", "rsi", "rdi", *(f"r{n}" for n in range(8, 16))),
        vectors=tuple(f"xmm{n}" for n in range(16)),
        constraints=("r", "r", "Q", "R"), vector_constraint="x",
        spoil="movq $-1, %%{0}", spoil_vector="pcmpeqd %%{0}, %%{0}",
        move="movq %{1}, %{0}", add="addq %{1}, %{0}",
        branch_if_odd="btq $0, %{0}; jc %l[{1}]"),
    "aarch64": Assembly(
        conventions=("cdecl", "preserve_most", "preserve_none", "aarch64_vector_pcs", "cold"),
        registers=tuple(f"x{n}" for n in (*range(18), *range(20, 28))),
        vectors=tuple(f"v{n}" for n in range(32)),
        constraints=("r",), vector_constraint="x",
        spoil="mov {0}, #-1", spoil_vector="movi {0}.16b, #255",
        move="mov %{0}, %{1}", add="add %{0}, %{0}, %{1}",
        branch_if_odd="tst %{0}, #1\\n b.ne %l[{1}]"),
}


class Function:
    """The text of one function. A method with a depth writes a statement that holds others."""

    def __init__(self, rng: random.Random, assembly: Assembly) -> None:
        self.rng = rng
        self.assembly = assembly
        self.types = {f"i{n}": rng.choice(INTEGERS) for n in range(rng.randint(2, 30))}
        self.words = [f"w{n}" for n in range(rng.randint(4, 10))]
        self.types |= dict.fromkeys(self.words, "u64")
        self.integers = list(self.types)
        self.reals = [f"r{n}" for n in range(rng.choice((1, 3, 20)))]
        self.types |= {name: rng.choice(REALS) for name in self.reals}
        self.vectors = [f"q{n}" for n in range(rng.choice((4, 4, 30)))]
        self.types |= dict.fromkeys(self.vectors, "v4")
        self.labels = 0
        self.in_try = False
        simple = [self.arithmetic, self.real, self.vector, self.lanes, self.call, self.swap,
                  self.asm, self.asm_clobber, self.memory]
        nested = [self.branch, self.loop, self.switch, self.catch, self.asm_goto, self.jump]
        # Each function has only some kinds, since one kind can hide the faults of another.
        self.simple = [self.arithmetic, *rng.sample(simple, rng.randint(2, len(simple)))]
        self.nested = rng.sample(nested, rng.randint(2, len(nested)))
        if rng.random() < 0.1:
            self.nested.append(self.set_jump)

    def integer(self) -> str:
        return self.rng.choice(self.integers)

    def value(self) -> str:
        if self.rng.random() < 0.15:
            return f"{self.rng.choice((0, 1, 77, 2**32 - 1, 0x123456789abcdef))}ull"
        return f"(u64){self.integer()}"

    def condition(self) -> str:
        test = f"({self.value()} ^ (u64){self.integer()}) & {1 << self.rng.randrange(8)}"
        return self.rng.choice((test, test, f"__builtin_expect(!!({test}), 0)"))

    def arithmetic(self) -> str:
        a, b, c = self.integer(), self.value(), self.value()
        return self.rng.choice((
            f"{a} += {b} ^ ({c} >> 3);", f"{a} = {a} * ({b} | 1) + {c};",
            f"{a} ^= {b} << ({c} & 63);", f"{a} += {b} / ({c} | 1);",
            f"{a} -= (u8)((u32){b} >> 8);", f"{a} += (u8){b} % ((u8){c} | 1);",
            f"{a} ^= (u128){b} * {c} >> 61;", f"{a} += {b} < {c};",
            f"{a} = {self.condition()} ? {b} : {c};", f"{a} = (u32){b} + (u32){c};"))

    def swap(self) -> str:
        a, b, c = self.rng.sample(self.rng.choice((self.words, self.vectors)), 3)
        return f"{{ auto t = {a}; {a} = {b}; {b} = {c}; {c} = t; }}"

    def real(self) -> str:
        a, b = self.rng.choice(self.reals), self.rng.choice(self.reals)
        return self.rng.choice((f"{a} = {a} * 0.375f + {b} * 0.25f + (u16){self.value()};",
                                f"{self.integer()} += bits({a}) + ({a} < {b});"))

    def vector(self) -> str:
        a, b, c = self.rng.sample(self.vectors, 3)
        lane = self.rng.randrange(4)
        return self.rng.choice((
            f"{a} += {b} * {c};", f"{a} ^= {b} + v4{{1, 2, 3, 4}};",
            f"{a}[{lane}] = {self.value()};", f"{self.integer()} += {a}[{lane}];",
            f"{a} += __builtin_shufflevector({b}, {c}, 1, 4, 3, 6);",
            f"{a} = {b} > {c} ? {a} : ~{c};"))

    def lanes(self) -> str:
        """Interleaved accesses, for which AArch64 needs tuples of registers."""
        names = self.rng.sample(self.vectors, 4)
        if self.rng.random() < 0.5:
            return (f"*(v8 *)wide = __builtin_shufflevector({names[0]}, {names[1]}, "
                    "0, 4, 1, 5, 2, 6, 3, 7);")
        reads = (f"{name} {self.rng.choice(('=', '+='))} "
                 f"__builtin_shufflevector(t, t, {n}, {n + 4}, {n + 8}, {n + 12});"
                 for n, name in enumerate(names))
        return f"{{ v16 t = wide[{self.value()} & 1]; {' '.join(reads)} }}"

    def memory(self) -> str:
        a, b = self.integer(), self.value()
        return self.rng.choice((
            f"table[{b} & 63] += {a};", f"{a} ^= table[{b} & 63];", f"{a} += touch(table + 5);",
            f"{{ alignas(64) u64 t = {b}; {a} += touch(&t); }}",
            f"{{ u64 *t = (u64 *)__builtin_alloca(8 + ({b} & 8)); *t = 1; {a} += touch(t); }}",
            f"{a} += __sync_val_compare_and_swap(table + 9, {b}, {self.value()});"))

    def call(self) -> str:
        if self.rng.random() < 0.25:
            arguments = ", ".join(self.value() for _ in range(10))
            return f"{self.integer()} += many({arguments}, {self.rng.choice(self.reals)});"
        convention = self.rng.choice(self.assembly.conventions)
        return f"{self.integer()} ^= call_{convention}({self.value()});"

    def asm(self) -> str:
        target, (a, b) = self.assembly, self.rng.sample(self.words, 2)
        text = "\\n ".join((target.move.format(0, 2), target.add.format(1, 0),
                            target.add.format(0, 3)))
        first, second = self.rng.choices(target.constraints, k=2)
        return (f'asm("{text}" : "=&{first}"({a}), "+&r"({b}) : "{second}"({self.value()}), '
                f'"r"({self.value()}) : "cc");'
                f' asm("" : "+{target.vector_constraint}"({self.rng.choice(self.vectors)}));')

    def spoiler(self, registers: list[str], vectors: list[str]) -> str:
        lines = [*map(self.assembly.spoil.format, registers),
                 *map(self.assembly.spoil_vector.format, vectors)]
        clobbers = ", ".join(f'"{name}"' for name in registers + vectors)
        return 'asm volatile("' + "\\n ".join(lines) + f'" ::: {clobbers});'

    def asm_clobber(self) -> str:
        registers, vectors = (self.rng.sample(names, self.rng.randint(1, len(names)))
                              for names in (self.assembly.registers, self.assembly.vectors))
        return self.spoiler(registers, vectors)

    def branch(self, depth: int) -> str:
        return f"if ({self.condition()}) {self.block(depth)} else {self.block(depth)}"

    def loop(self, depth: int) -> str:
        return f"for (u32 n = 1 + ({self.value()} & 3); n; --n) {self.block(depth)}"

    def switch(self, depth: int) -> str:
        cases = (f"case {n}: {self.statement(depth)} {self.rng.choice(('break;', ''))}"
                 for n in range(5))
        return f"switch ({self.value()} & 7) {{ {' '.join(cases)} }}"

    def jump(self, depth: int) -> str:
        first, second = self.rng.sample(range(REGIONS), 2)
        jumps = [f"goto region{first};"]
        if not self.in_try:
            jumps.append(f"goto *({self.condition()} ? &&region{first} : &&region{second});")
        return (f"if (fuel && {self.condition()}) "
                f"{{ --fuel; {self.statement(depth)} {self.rng.choice(jumps)} }}")

    def catch(self, depth: int) -> str:
        outer, self.in_try = self.in_try, True
        guard = self.rng.choice(("", f"Guard guard{{{self.value()}}};"))
        body = " ".join(f"{self.statement(depth)} {self.integer()} += mayThrow({self.value()});"
                        for _ in range(self.rng.randint(1, 3)))
        text = (f"try {{ {guard} {body} }} "
                f"catch (u64 x) {{ {self.integer()} += x; {self.statement(depth)} }} "
                f"catch (...) {self.block(depth)}")
        self.in_try = outer
        return text

    def asm_goto(self, depth: int) -> str:
        target, (a, b) = self.assembly, self.rng.sample(self.words, 2)
        self.labels += 1
        odd, done = f"odd{self.labels}", f"done{self.labels}"
        text = "\\n ".join((target.move.format(0, 2), target.add.format(1, 0),
                            target.branch_if_odd.format(1, odd)))
        value = self.value()
        jump = (f"\n#ifdef PLAIN\n{a} = {value}; {b} += {a}; if ({b} & 1) goto {odd};\n"
                f'#else\nasm goto("{text}" : "=&r"({a}), "+&r"({b}) : "r"({value}) '
                f': "cc" : {odd});\n#endif\n')
        if self.rng.random() < 0.3:
            return f"{{ {jump} {odd}: {self.block(depth)} }}"
        return f"{{ {jump} {self.block(depth)} goto {done}; {odd}: {self.block(depth)} {done}:; }}"

    def set_jump(self, depth: int) -> str:
        """Changes no variable between the two returns, so all must survive."""
        sums = " ".join(f"sink = sink + call_cdecl({self.value()} * {self.value()});"
                        for _ in range(3))
        return (f"if (!save(context)) {{ {self.asm_clobber()} {sums} mayJump({self.value()}); }} "
                f"else {self.block(depth)}")

    def statement(self, depth: int) -> str:
        if depth and self.rng.random() < 0.35:
            kind: Callable[[int], str] = self.rng.choice(self.nested)
            return kind(depth - 1)
        return self.rng.choice(self.simple)()

    def block(self, depth: int) -> str:
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.rng.randint(1, 4))) + "}"

    def text(self, name: str) -> str:
        starts = {**dict.fromkeys(self.integers, "input * {0} + a"),
                  **dict.fromkeys(self.reals, "(u16)input + {0}"),
                  **dict.fromkeys(self.vectors, "v4{{1, 2, 3, {0}}} * (u32)input")}
        ends = [*self.integers, *(f"bits({real})" for real in self.reals),
                *(f"__builtin_reduce_xor({vector})" for vector in self.vectors)]
        return "\n".join((
            f"CALLED u64 {name}(u64 a) {{", "u32 fuel = 12;",
            *(f"{self.types[variable]} {variable} = {start.format(2 * n + 3)};"
              for n, (variable, start) in enumerate(starts.items())),
            *(f"region{n}: {self.block(2)}" for n in range(REGIONS)),
            *(f"a = (a ^ {end}) * 0x100000001b3 + (a >> 29);" for end in ends), "return a;\n}"))


def write_program(rng: random.Random, architecture: str) -> str:
    assembly = ASSEMBLY[architecture]
    function = Function(rng, assembly)
    spoil = function.spoiler(list(assembly.registers), list(assembly.vectors))
    callees = (f'extern "C" CALLED CONVENTION({name}) u64 call_{name}(u64 x) '
               f"{{ {spoil} return x * 5 + 1; }}" for name in assembly.conventions)
    return "\n".join((
        PRELUDE, *callees, function.text("run"),
        "int main() {\n  u64 sum = 0;\n  for (int n = 0; n < 20; ++n) sum = run(sum + n);",
        '  printf("%llx %llx\\n", sum, sink);\n}\n'))
