"""Writes one function, from a random few kinds of statement."""
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from generators.medley.assembly import GENERAL, Assembler
from generators.medley.signatures import Signature
from generators.medley.variables import REALS, VECTORS, Variables, as_word, pool_value

GLOBALS = 6


@dataclass(frozen=True)
class Context:
    """What the statements being written may do."""
    depth: int = 0
    may_call: bool = True
    may_throw: bool = False
    may_set_jump: bool = True


def choose_locals(rng: random.Random, target: str) -> list[str]:
    registers = len(GENERAL[target])
    integers = rng.choices(("u8", "u8", "u16", "u32", "u32", "u64", "u64", "u64"),
                           k=rng.choice((2, registers // 2, registers)))
    # A few types at a time, so that values of one type meet.
    others = rng.sample((*REALS, *VECTORS, "u128"), 3)
    count = rng.choice((0, 3, 6, registers // 2))
    return ["u64"] * 3 + integers + rng.choices(others, (6, 3, 1), k=count)


class Function:
    def __init__(self, rng: random.Random, target: str, room: int, signature: Signature,
                 callees: list[Signature]) -> None:
        self.rng = rng
        self.target = target
        self.signature = signature
        self.callees = callees
        self.locals = {f"v{n}": kind for n, kind in enumerate(choose_locals(rng, target))}
        self.variadic = {f"e{n}": kind for n, kind in enumerate(signature.variadic)}
        parameters = {f"a{n}": kind for n, kind in enumerate(signature.parameters)}
        self.variables = Variables(rng, parameters | self.variadic | self.locals)
        has_stack_objects = rng.random() < 0.5
        general = GENERAL[target]
        if has_stack_objects:
            # They may need a base pointer. LLVM can lend it to no callee, and lends rbx to an asm
            # only under the usual convention.
            self.callees = [each for each in callees if each.convention != "preserve_none"]
            general = [name for name in general if name != "rbx" or not signature.convention]
        self.assembler = Assembler(rng, target, self.variables, room, general)
        # The usual path of some functions makes no call, so that their frame can move.
        self.context = Context(may_call=rng.random() < 0.7, may_throw=signature.throws)
        self.statements_left = 0
        self.unique = 0
        # Each function has only some kinds, since one kind can hide the faults of another.
        self.plain = [self.arithmetic, *self.some(
            self.real, self.vector, self.lane, self.memory, self.assembler.statement,
            self.assembler.statement, self.assembler.clobber, self.assembler.clobber)]
        self.calling = [self.call, *self.some(self.throw), *[self.stack_object] * has_stack_objects]
        self.nested = [self.loop, *self.some(self.branch, self.switch, self.cold, self.early_exit)]
        self.nested += [] if self.context.may_call else [self.cold, self.cold]
        self.nested_calling = self.some(self.catch, self.set_jump, self.builtin_set_jump, share=0.2)

    def some(self, *kinds: Callable[[], str], share: float = 0.5) -> list[Callable[[], str]]:
        return [kind for kind in kinds if self.rng.random() < share]

    def new_name(self, stem: str) -> str:
        self.unique += 1
        return f"{stem}{self.unique}"

    @contextmanager
    def within(self, context: Context) -> Iterator[None]:
        outer, self.context = self.context, context
        yield
        self.context = outer

    def arithmetic(self) -> str:
        a, b, c = self.variables.accumulator(), self.variables.word(), self.variables.word()
        return self.rng.choice((
            f"{a} += {b} ^ {c} >> 3;", f"{a} = {a} * ({b} | 1) + {c};",
            f"{a} ^= {b} << ({c} & 63);", f"{a} += {b} / ({c} | 1);",
            f"{a} -= (u8)({b} >> 8);", f"{a} += (u8){b} % ((u8){c} | 1);",
            f"{a} = {self.variables.condition()} ? {b} : {self.variables.constants[0]:#x}ull;",
            f"{a} ^= (u128){b} * {c} >> 64;", f"{a} += {b} < {c};",
            f"{a} += {self.variables.any_word()};",
            f"{a} = {self.variables.variable_word()} + {self.rng.randrange(1, 4000)};"))

    def real(self) -> str:
        """Every value stays below a few thousand, which a half can hold."""
        a = self.variables.target(REALS)
        if not a:
            return self.arithmetic()
        kind, word = self.variables.types[a], self.variables.variable_word()
        if kind == "bfloat":
            # Older run-time libraries cannot round to it.
            return f"{a} = BITS(bfloat, (u16)(0x3c00 | (BITS(u16, {a}) + {word}) % 1024));"
        other = self.variables.source(self.rng.choice((kind, kind, "float")))
        return f"{a} = {a} * ({kind})0.375 + ({kind}){other} * ({kind})0.25 + (u8){word};"

    def vector(self) -> str:
        a = self.variables.target(VECTORS)
        if not a:
            return self.arithmetic()
        kind = self.variables.types[a]
        b, c = self.variables.source(kind), self.variables.source(kind)
        lanes = ", ".join(map(str, self.rng.choices(range(2 * VECTORS[kind]), k=VECTORS[kind])))
        shuffle = f"{a} = __builtin_shufflevector({a}, {b}, {lanes});"
        if kind.startswith("f"):
            return self.rng.choice((f"{a} = {a} * 0.5f + {b} * 0.25f;", shuffle))
        # Such a constant takes two instructions, and loops and repeats make it live long.
        splat = f"{a} ^= ({kind}){{}} + {self.rng.choice(self.variables.constants) % 30000};"
        return self.rng.choice((f"{a} += {b} ^ {c};", f"{a} = {b} > {c} ? {a} : ~{c};", shuffle,
                                splat if kind != "u8x16" else shuffle))

    def lane(self) -> str:
        a = self.variables.target(VECTORS)
        if not a:
            return self.arithmetic()
        kind, word = self.variables.types[a], self.variables.variable_word()
        index = self.rng.choice((0, *self.rng.choices(range(VECTORS[kind]), k=3),
                                 f"{word} % {VECTORS[kind]}"))
        if self.rng.random() < 0.5:
            return f"{a}[{index}] = {'(u8)' * kind.startswith('f')}{self.variables.word()};"
        element = {"f32x4": "float", "f64x2": "double"}.get(kind, "u64")
        return f"{self.variables.accumulator()} += {as_word(f'{a}[{index}]', element)};"

    def table(self) -> str:
        return f"table{self.rng.randrange(GLOBALS)}"

    def memory(self) -> str:
        a, b = self.variables.accumulator(), self.variables.variable_word()
        return self.rng.choice((
            f"{self.table()}[{b} & 7] += {self.variables.word()};",
            f"{a} ^= {self.table()}[{b} & 7] + {self.table()}[{a} & 7];",
            f"{a} += __sync_fetch_and_xor({self.table()} + 3, {b});"))

    def call_to(self, callee: Signature) -> str:
        return callee.call(self.variables.source)

    def allowed_callees(self) -> list[Signature]:
        return [each for each in self.callees if self.context.may_throw or not each.throws]

    def call(self) -> str:
        a = self.variables.accumulator()
        if self.allowed_callees() and self.rng.random() < 0.6:
            return f"{a} += {self.call_to(self.rng.choice(self.allowed_callees()))};"
        return self.rng.choice((f"{a} ^= note({self.variables.any_word()});",
                                f"{a} += touch({self.table()} + {self.rng.randrange(8)});"))

    def throw(self) -> str:
        if not self.context.may_throw:
            return self.call()
        return f"{self.variables.accumulator()} += mayThrow({self.variables.variable_word()});"

    def stack_object(self) -> str:
        """Any of a variable-length array and an over-aligned local, live across a statement."""
        array, aligned = self.new_name("array"), self.new_name("aligned")
        objects = {array: f"u64 {array}[1 + ({self.variables.variable_word()} & 7)];",
                   aligned: f"alignas({self.rng.choice((32, 64, 256))}) u64 {aligned}[2];"}
        names = self.rng.choice(([array], [aligned], [array, aligned]))
        return " ".join((
            "{", *(f"{objects[name]} *{name} = {self.variables.word()};" for name in names),
            self.block(1, may_set_jump=False),
            *(f"{self.variables.accumulator()} += touch({name});" for name in names), "}"))

    def branch(self) -> str:
        return f"if ({self.variables.condition()}) {self.block(2)} else {self.block(2)}"

    def loop(self) -> str:
        return f"for (u32 n = 1 + {self.variables.variable_word()} % 3; n; --n) {self.block(4)}"

    def switch(self) -> str:
        cases = (f"case {n}: {self.block(1)} {self.rng.choice(('break;', ''))}" for n in range(4))
        return f"switch ({self.variables.variable_word()} & 7) {{ {' '.join(cases)} }}"

    def early_exit(self) -> str:
        return f"if ({self.variables.condition(7)}) return {self.variables.any_word()};"

    def cold(self) -> str:
        """A path with calls that the compiler takes for rare. It returns or rejoins."""
        with self.within(replace(self.context, may_call=True)):
            body = f"{self.call()} {self.block(2)}"
            ends = ["", "", f"return {self.variables.word()} + {self.variables.any_word()};",
                    *(f"return {self.call_to(each)};" for each in self.allowed_callees()[:1])]
        return (f"if (__builtin_expect({self.variables.condition(3)}, 0)) "
                f"{{ {body} {self.rng.choice(ends)} }}")

    def catch(self) -> str:
        guard = self.rng.choice(("", f"Guard guard{{{self.variables.word()}}};"))
        with self.within(replace(self.context, may_throw=True, may_set_jump=False)):
            body = f"{guard} {self.block(2)} {self.throw()} {self.block(1)} {self.throw()}"
        return (f"try {{ {body} }} catch (u64 thrown) {{ {self.variables.accumulator()} += thrown; "
                f"{self.block(2, may_set_jump=False)} }}")

    def set_jump(self) -> str:
        """Calls setjmp in one turn of a loop, and perhaps longjmp in that turn or a later one.

        Only a few variables change in the loop. Nothing reads them after the second return.
        """
        variables = self.variables
        words = variables.among(variables.writable, ["u64"])
        changing = self.rng.sample(words, self.rng.randint(1, 2))
        steady = [name for name in variables.readable if name not in changing]
        # These are set once, just before setjmp.
        saved = {self.new_name("saved"): self.rng.choice(changing) for _ in range(2)}
        operator = self.rng.choice("+++-^*")
        env, armed, again = map(self.new_name, ("env", "armed", "again"))
        with variables.limited(variables.readable, changing):
            before, after = (self.block(2, may_set_jump=False) for _ in range(2))
        with variables.limited(steady, []):
            both_times = self.block(2, may_set_jump=False)
        return "\n".join((
            f"{{ u64 {env}[64], {', '.join(saved)}; volatile bool {armed} = false;",
            "for (u32 turns = 2 + note(0) % 2; turns; --turns) {",
            *(f"{name} = note({name});" for name in changing), before,
            f"if (!{armed}) {{ {armed} = true;",
            *(f"note({name} = {source} {operator} {self.rng.randrange(5000, 9000)});"
              for name, source in saved.items()),
            # LLVM would compute most other uses from the changing variables, which is wrong.
            f"int {again} = save({env});", both_times, *(f"sink ^= {name};" for name in saved),
            f"if ({again}) {{ {' '.join(f'{name} = note(1);' for name in changing)} break; }} }}",
            after, f"mayRestore({env}, {' + '.join(changing)}); }} }}"))

    def builtin_set_jump(self) -> str:
        """LLVM does not know that this returns twice. No variable changes meanwhile, and a call
        to returnsTwice keeps it from sharing slots."""
        if self.target != "x86_64":
            return self.set_jump()
        env, word = self.new_name("env"), self.variables.variable_word()
        with self.variables.limited(self.variables.readable, []):
            body = self.block(2, may_set_jump=False)
        return (f"{{ void *{env}[5]; returnsTwice(); "
                f"if (!__builtin_setjmp({env})) {{ {body} mayJump({env}, {word}); }} }}")

    def statement(self) -> str:
        self.statements_left -= 1
        may_call, draw = self.context.may_call, self.rng.random()
        may_nest = self.context.depth < 2 and self.statements_left > 0
        if may_nest and draw < 0.3:
            rare = self.nested_calling * 2 if may_call and self.context.may_set_jump else []
            return self.rng.choice(self.nested + rare)()
        if may_call and draw > 0.7:
            return self.rng.choice(self.calling if self.context.depth < 3 else [self.call])()
        return self.rng.choice(self.plain)()

    def block(self, most: int, may_set_jump: bool = True) -> str:
        with self.within(replace(self.context, depth=self.context.depth + 1,
                                 may_set_jump=may_set_jump and self.context.may_set_jump)):
            lines = [self.statement() for _ in range(self.rng.randint(1, most))]
        return "\n".join(("{", *lines, "}"))

    def read_variadic(self) -> list[str]:
        if not self.variadic:
            return []
        last = len(self.signature.parameters) - 1
        return [f"__builtin_va_list list; __builtin_va_start(list, a{last});",
                *(f"{kind} {name} = __builtin_va_arg(list, {kind});"
                  for name, kind in self.variadic.items()), "__builtin_va_end(list);"]

    def text(self, statements: int) -> str:
        lines = [self.signature.declaration() + " {", *self.read_variadic(),
                 *(f"{kind} {name} = {pool_value(self.rng, kind)};"
                   for name, kind in self.locals.items())]
        self.statements_left = statements
        while self.statements_left > 0:
            lines.append(self.statement())
        # Every variable lives to the end.
        lines += ["u64 sum = 0;", *(f"sum = sum * 3 + {as_word(name, self.variables.types[name])};"
                                    for name in self.variables.readable)]
        return "\n".join((*lines, "return sum;\n}"))
