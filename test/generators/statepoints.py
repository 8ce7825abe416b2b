"""Writes random functions of a garbage-collected language, as LLVM IR.

After LLVM's rewriting, each call is a statepoint with more operands than there are registers.
"""
import random

PASSES = "function(mem2reg),rewrite-statepoints-for-gc"
OBJECT = "ptr addrspace(1)"
BLOCKS = 6
PRELUDE = """\
declare i64 @callee(i64)
declare i32 @personality(...)
declare void @llvm.experimental.stackmap(i64, i32, ...)
declare i64 @llvm.experimental.patchpoint.i64(i64, i32, ptr, i32, ...)
"""


class Function:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.counts = {OBJECT: rng.randint(1, 20), "i64": rng.randint(1, 20),
                       "i32": rng.randint(1, 6), "double": rng.randint(1, 6)}
        self.variables = {kind: [f"%v{k}.{n}" for n in range(count)]
                          for k, (kind, count) in enumerate(self.counts.items())}
        self.lines: list[str] = []

    def compute(self, expression: str) -> str:
        name = f"%t{len(self.lines)}"
        self.lines.append(f"{name} = {expression}")
        return name

    def read(self, kind: str) -> str:
        variable = self.rng.choice(self.variables[kind])
        return f"{kind} " + self.compute(f"load {kind}, ptr {variable}")

    def write(self, kind: str, value: str) -> None:
        self.lines.append(f"store {kind} {value}, ptr {self.rng.choice(self.variables[kind])}")

    def state(self, kinds: list[str]) -> str:
        return ", ".join(map(self.read, self.rng.choices(kinds, k=self.rng.randint(1, 30))))

    def call(self) -> str:
        return f'i64 @callee({self.read("i64")}) ["deopt"({self.state(list(self.counts))})]'

    def statement(self) -> None:
        kind, choice = self.rng.choice(list(self.counts)), self.rng.random()
        if choice < 0.3:
            self.write(kind, self.compute(f"load volatile {kind}, {self.read(OBJECT)}"))
        elif choice < 0.6:
            self.lines.append(f"store volatile {self.read(kind)}, {self.read(OBJECT)}")
        elif choice < 0.7:
            self.write(kind, self.read(kind).split()[-1])
        elif choice < 0.9:
            self.write("i64", self.compute(f"call {self.call()}"))
        elif choice < 0.95:
            self.lines.append("call void (i64, i32, ...) @llvm.experimental.stackmap("
                              f"i64 1, i32 0, {self.state(['i64', 'i32', 'double'])})")
        else:
            self.write("i64", self.compute(
                "call anyregcc i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64("
                f"i64 2, i32 16, ptr null, i32 1, {self.read('i64')}, {self.state(['i64'])})"))

    def block(self, number: int) -> None:
        self.lines.append(f"b{number}:")
        for _ in range(self.rng.randint(1, 12)):
            self.statement()
        following, other = f"label %b{number + 1}", f"label %b{self.rng.randint(0, BLOCKS)}"
        if self.rng.random() < 0.5:
            test = self.compute(f"icmp eq {self.read('i64')}, 7")
            self.lines.append(f"br i1 {test}, {following}, {other}")
            return
        self.lines.append(f"invoke {self.call()} to {following} unwind label %pad{number}")
        self.lines += [f"pad{number}:", f"%caught{number} = landingpad token cleanup"]
        self.statement()
        self.lines.append(f"br {other}")

    def text(self) -> str:
        everything = [(kind, name) for kind, names in self.variables.items() for name in names]
        for kind, name in everything:
            self.lines += [f"{name} = alloca {kind}", f"store {kind} {name}.in, ptr {name}"]
        self.lines.append("br label %b0")
        for number in range(BLOCKS):
            self.block(number)
        parameters = ", ".join(f"{kind} {name}.in" for kind, name in everything)
        return "\n".join((
            f'define void @run({parameters}) gc "statepoint-example" personality ptr @personality',
            "{", *self.lines, f"b{BLOCKS}:", "ret void", "}\n"))


def write_module(rng: random.Random) -> str:
    return PRELUDE + Function(rng).text()
