"""C++ functions with more live values than registers, in the shapes that invite code motion.

Loads are made early and used late, past stores that may or may not overlap them. Offsets are
invariant in a loop, sums are needed on one path only, and a local's address is taken late.
"""
import random

PRELUDE = """
#ifdef PLAIN
#define SAVES_NONE
#else
#define SAVES_NONE __attribute__((preserve_none))
#endif
typedef unsigned long u64;
extern "C" int printf(const char *, ...);
static u64 words[64], mixed;
static unsigned halves[64];
static volatile u64 port;
static u64 *kept;
__attribute__((noinline)) void note(u64 x) { mixed = mixed * 31 + x; words[x & 63] ^= mixed; }
__attribute__((noinline)) void take(u64 *x) { note(*x); *x += 3; kept = x; }
__attribute__((noinline)) void risky(u64 x) { note(x); if (x % 3 == 0) throw x; }
__attribute__((noinline)) u64 pair(u64 a, u64 b) { return a * 5 + b; }
"""
FUNCTIONS = 6


class Function:
    def __init__(self, rng: random.Random, target: str) -> None:
        self.rng, self.target = rng, target
        self.count = 0
        self.width = rng.choice((8, 14, 20)) * (1 if target == "x86_64" else 2)

    def name(self) -> str:
        self.count += 1
        return f"v{self.count}"

    def index(self) -> str:
        offset = self.rng.randrange(16)
        return self.rng.choice((f"{offset}", f"{offset}", f"(turn & 7) + {offset}",
                                f"(base + {offset}) & 31"))

    def source(self, known: list[str]) -> str:
        rng = self.rng
        a, b = rng.choice(known), rng.choice(known)
        return rng.choice((
            f"in[{self.index()}]", f"in[{self.index()}]", f"narrow[{self.index()}]",
            f"narrow[{self.index()}]", f"(base + {rng.randrange(99)}) & 0x7ff7",
            f"base * {rng.choice((3, 5, 9))} ^ {rng.randrange(99)}",
            f"{a} {rng.choice('+-^&|*')} {b}", f"{a} << 7 | {a} >> 57",
            f"(u64)((unsigned __int128){a} * {b} >> 64)",
            f"(u64)((double)(unsigned){a} * 0.75 + (unsigned){b})"))

    def total(self, known: list[str]) -> str:
        terms = self.rng.sample(known, self.rng.randint(1, len(known)))
        return f" {self.rng.choice('++^')} ".join(terms)

    def assembly(self, known: list[str]) -> str:
        if self.target != "x86_64":
            return 'asm volatile("" ::: "memory");'
        inputs = [self.rng.choice(known) for _ in range(self.rng.choice((1, 2, 5, 16)))]
        text = "; ".join(f"addq %{number + 2}, %0" for number in range(len(inputs)))
        operands = ", ".join(f'"{self.rng.choice(("rm", "g"))}"({each})' for each in inputs)
        return (f'{{ u64 last; asm("{text}; movq %0, %1" : "+&r"(sum), "=rm"(last) : {operands}'
                ' : "cc"); sum ^= last >> 9; }')

    def effect(self, known: list[str], depth: int) -> str:
        rng = self.rng
        value, local = rng.choice(known), self.name()
        simple = [f"out[{self.index()}] = {value};", f"out[{self.index()}] = {value};",
                  f"*(unsigned char *)&narrow[{self.index()}] = {value};",
                  f"sum = sum * 3 + ({self.total(known)});", f"sum ^= {value};"]
        if rng.random() < 0.6 or depth > 1:
            return rng.choice(simple)
        test = f"{rng.choice(known)} >> {rng.randrange(8)} & {rng.choice((1, 1, 7))}"
        return rng.choice((
            f"if ({test}) {{ {self.effect(known, depth + 1)} }}",
            f"if ({test}) {{ out[0] = {self.total(known)}; }}",
            f"if ({test}) {{ {self.effect(known, depth + 1)} }} "
            f"else {{ {self.effect(known, depth + 1)} }}",
            f"for (u64 left = {value} & 3; left; left--) {{ {self.effect(known, depth + 1)} }}",
            f"{{ u64 {local} = {value}; if ({test}) {{ take(&{local}); sum += *kept; }} }}",
            f"try {{ risky({value}); }} catch (u64) {{ sum += {self.total(known)}; }}",
            f"note({value});", f"port = {value};", self.assembly(known)))

    def body(self) -> list[str]:
        known = ["sum", "base"]
        lines = []
        for _ in range(self.rng.choice((1, 1, 2))):
            for _ in range(self.width):
                lines.append(f"u64 {(name := self.name())} = {self.source(known)};")
                known.append(name)
            lines += [self.effect(known, 0) for _ in range(self.rng.randint(1, 5))]
        self.rng.shuffle(known)
        for value in known:
            lines.append(self.rng.choice((f"sum = sum * 7 + {value};", f"sum += {value};",
                                          f"if (sum & 2) out[{self.index()}] += {value};")))
        return lines

    def write(self, name: str) -> str:
        rng = self.rng
        body = "\n    ".join(self.body())
        loop = rng.choice(("for (; turn < turns; turn++)", "for (; turn < turns; turn++)", ""))
        late = "if (!(sum & 3)) { take(&first); sum += first + *kept; }" * (rng.random() < 0.5)
        if rng.random() < 0.3:
            late += ("{ u64 row[4], i = 0; do row[i & 3] = sum + i; while (++i < 4 + turns); "
                     "if (sum & 1) for (u64 &each : row) take(&each); }")
        convention = "SAVES_NONE " * (rng.random() < 0.2)
        return (f"{convention}__attribute__((noinline)) u64 {name}(const u64 *in, u64 *out, "
                "unsigned *narrow, u64 base, u64 turns) {\n"
                "  u64 sum = base, turn = 0, first = turns * 9;\n"
                f"  {loop} {{\n    {body}\n  }}\n  {late}\n"
                f"  return {rng.choice(('sum', 'pair(in[1], in[2] + sum)'))};\n}}\n")


def write_program(rng: random.Random, target: str) -> str:
    functions = "".join(Function(rng, target).write(f"f{number}") for number in range(FUNCTIONS))
    calls = "".join(f"    note(f{number}(words + i % 3, words + i % 5, halves, mixed, i));\n"
                    for number in range(FUNCTIONS))
    return (f"{PRELUDE}{functions}int main() {{\n"
            "  for (u64 i = 0; i < 64; i++)\n"
            "    halves[i] = (words[i] = i * 0x9e3779b97f4a7c15) >> 9;\n"
            f"  for (u64 i = 0; i < 12; i++) {{\n{calls}  }}\n"
            '  printf("%lx\\n", mixed);\n}\n')
