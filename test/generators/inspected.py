"""Random C functions to look at in a debugger: many kinds of variable, around rare calls."""
import random

PRELUDE = """\
typedef unsigned long Number;
typedef struct { Number x, y, z; } Triple;
typedef unsigned Vector __attribute__((vector_size(16)));
#define APART __attribute__((noinline))
volatile Number sink, source = 0x9e3779b97f4a7c15;
volatile Vector vectors = {11, 22, 33, 44};
APART Number mix(Number a) {
  CLOBBER;
  return a * 31 + source;
}
APART void fill(Number *place, Number with) { *place = with ^ source; }
APART Number many(Number a, Number b, Number c, Number d, Number e, Number f, Number g, Number h,
                  Number i, Number j) {
  return mix(a + b + c + d + e) + f + g + h + i + j;
}
"""
# So that a variable which is said to be in one of these registers shows it.
CLOBBERED = {"x86_64": ("xor %%{0}, %%{0}", "rcx rdx rsi r8 r9 r10 r11"),
             "aarch64": ("mov {0}, #0", "x1 x2 x3 x4 x5 x8 x9 x10 x11 x12")}
TYPES = ("Number", "Number", "Number", "unsigned", "unsigned", "unsigned short", "double")


class Function:
    def __init__(self, rng: random.Random, name: str) -> None:
        self.rng, self.name = rng, name
        self.parameters = [rng.choice((*TYPES, "Triple")) for _ in range(rng.choice((1, 2, 3, 9)))]
        self.types = {f"p{index}": kind for index, kind in enumerate(self.parameters)}
        self.count = 0

    def read(self, name: str = "") -> str:
        name = name or self.rng.choice(list(self.types))
        return {"Triple": f"{name}.{self.rng.choice('xyz')}", "Vector": f"{name}[1]",
                "Array": f"{name}[1]"}.get(self.types[name], f"(Number){name}")

    def expression(self) -> str:
        return (f"({self.read()} * {self.rng.randrange(3, 99, 2)} {self.rng.choice('+-^')} "
                f"{self.read()} + {self.rng.randrange(1000)})")

    def value(self, kind: str) -> str:
        return {"double": f"{self.expression()} % 9973 + 0.5",
                "Vector": f"vectors + (unsigned){self.expression()}"}.get(kind, self.expression())

    def declaration(self) -> str:
        self.count += 1
        name, kind = f"v{self.count}", self.rng.choice((*TYPES, "Vector"))
        text = f"{kind} {name} = {self.value(kind)};"
        self.types[name] = kind
        return text

    def assignment(self, value: str = "") -> str:
        name = self.rng.choice(list(self.types))
        kind = self.types[name]
        if kind in ("Triple", "Array"):
            return f"{self.read(name)} = {value or self.expression()};"
        if value and kind in ("double", "Vector"):
            return f"sink = {value};"
        return f"{name} = {value or self.value(kind)};"

    def call(self) -> str:
        arguments = ", ".join(self.read() for _ in range(10))
        places = [name for name, kind in self.types.items() if kind == "Array" or name == "kept"]
        if places and self.rng.random() < 0.5:
            return f"fill((Number *)&{self.rng.choice(places)}, {self.read()});"
        return self.assignment(
            f"many({arguments})" if self.rng.random() < 0.2 else f"mix({self.read()})")

    def block(self, length: int, depth: int) -> list[str]:
        outer = dict(self.types)
        lines = [line for _ in range(length) for line in self.statement(depth)]
        lines += [f"sink = {self.read(name)};" for name in self.types if name not in outer]
        self.types = outer
        return lines

    def statement(self, depth: int) -> list[str]:
        kind = self.rng.choices(
            ("declare", "assign", "store", "rare", "leave", "loop", "either", "call"),
            (5, 3, 1, 3, 0.7, 0.7, 1, 0.4) if depth < 2 else (2, 2, 1, 0, 0, 0, 0, 0))[0]
        rare = f"if (__builtin_expect(path >> {self.rng.randrange(4)} & 1, 0)) {{"
        if kind == "rare":
            return [rare, *self.block(self.rng.randrange(2), 2), self.call(), "}"]
        if kind == "leave":
            return [f"if (__builtin_expect(path == {self.rng.choice((5, 10))}, 0))",
                    f"return mix({self.read()}){self.rng.choice(('', ' + 1'))};"]
        if kind == "loop":
            return [f"for (unsigned i{depth} = 0; i{depth} < source % 2 + 1; i{depth}++) {{",
                    *self.block(3, depth + 1), "}"]
        if kind == "either":
            return [f"if ({self.read()} & 4) {{", *self.block(2, depth + 1), "} else {",
                    *self.block(1, depth + 1), "}"]
        if kind == "store":
            return [f"sink = {self.expression()};"]
        if kind == "assign":
            return [self.assignment()]
        return [self.declaration() if kind == "declare" else self.call()]

    def definition(self) -> list[str]:
        parameters = ", ".join(f"{kind} {name}" for name, kind in self.types.items())
        lines = [f"APART Number {self.name}(unsigned path, {parameters}) {{"]
        if self.rng.random() < 0.3:
            lines.append(f"Number kept = {self.expression()};")
            self.types["kept"] = "Number"
        if self.rng.random() < 0.15:
            lines.append(f"Number array[2] = {{{self.expression()}, 7}};")
            self.types["array"] = "Array"
        lines += [self.declaration() for _ in range(self.rng.choice((0, 0, 1, 3, 12)))]
        for _ in range(self.rng.randint(3, 9)):
            lines += self.statement(0)
        return [*lines, f"return {' + '.join(map(self.read, self.types))};", "}"]

    def use(self, path: int) -> str:
        def argument(kind: str) -> str:
            number = f"source % {self.rng.randrange(1000, 60000)}"
            return f"(Triple){{{number}, source, 33}}" if kind == "Triple" else number
        return f"sink = {self.name}({path}, {', '.join(map(argument, self.parameters))});"


def write_program(rng: random.Random, target: str, count: int) -> str:
    """Each function runs on its usual path, and on some of its rare ones."""
    instruction, registers = CLOBBERED[target]
    code = "; ".join(instruction.format(name) for name in registers.split()[rng.randrange(2)::2])
    names = ", ".join(f'"{name}"' for name in registers.split())
    functions = [Function(rng, f"f{index}") for index in range(count)]
    lines = [f'#define CLOBBER __asm__ volatile("{code}" ::: {names}, "cc")', PRELUDE]
    for function in functions:
        lines += function.definition()
    lines.append("int main(void) {")
    lines += [function.use(path) for function in functions
              for path in (0, rng.choice((5, 10, 15, 15)))]
    return "\n".join([*lines, "return 0;", "}", ""])
