"""The statements of one block: cheap ones, those that need a frame, and ways out."""
import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from generators.frames.flow import NEXT_DECISION, OUT, Flow, Outcome

# Sizes in words. They lie around the red zone, a page, and the size at which probes form a loop.
# The stepper has a function for each argument's size.
ARGUMENT_WORDS = (3, 30, 480, 640, 5000)
LOCAL_WORDS = (2, 2, 8, 15, 40, 130, 440, 505, 600, 5000, 9000, 140000)
CALLEE_SAVED = {"x86_64": ("rbx", "r12", "r13", "r15"), "aarch64": ("x19", "x22", "x28", "d9")}
# Keeps a block in being, and costs no instruction.
FENCE = "__atomic_signal_fence(__ATOMIC_SEQ_CST);"

Lines = list[str]


@dataclass(frozen=True)
class Scope:
    block: int
    depth: int = 0
    # The bits of the path that lead here from the block's start.
    reached_by: int = 0
    is_caught: bool = False
    # The stepper must be told before a watched local goes.
    is_watched: bool = False


class Statements:
    """Each function draws on a few kinds only, so that like meets like and LLVM merges them."""

    def __init__(self, rng: random.Random, flow: Flow, variables: list[str]) -> None:
        self.rng, self.flow, self.variables = rng, flow, variables
        self.has_locals = rng.random() < 0.3
        self.needs_frame = False
        local_kinds = [self.buffer, self.buffer, self.lasting_local, self.watched_local]
        self.framed_kinds: list[Callable[[Scope], Lines]] = [
            self.call, *rng.sample([self.call, self.call, self.two_calls, self.real_call,
                                    self.many_arguments, self.big_argument, self.pressure,
                                    self.clobber, self.loop, self.may_throw, self.catch,
                                    self.clean_up], rng.randint(0, 4)),
            *(rng.sample(local_kinds, 2) if self.has_locals else [])]
        self.exit_kinds: list[Callable[[Scope], Lines]] = [
            self.result, *rng.sample([self.result, self.tail_call, self.tail_call, self.trap,
                                      self.trap, self.no_return, self.no_return, self.endless_loop],
                                     rng.randint(1, 3))]

    def keep_frame_small(self) -> None:
        self.has_locals = False
        self.framed_kinds = [self.call, self.two_calls, self.two_calls]
        self.exit_kinds = [kind for kind in self.exit_kinds
                           if kind not in (self.tail_call, self.no_return)]

    def variable(self) -> str:
        return self.rng.choice(self.variables)

    def cell(self) -> str:
        return f"cells[{self.rng.randrange(16)}]"

    def arguments(self) -> str:
        return ", ".join(self.rng.choice((self.variable(), self.cell(), str(n))) for n in range(10))

    def decide(self, scope: Scope, leads_to: int = NEXT_DECISION) -> int:
        """Returns the mask of a new condition."""
        mask = 1 << self.flow.take_bits(1)
        self.flow.add(scope.block, [Outcome(0), Outcome(mask, leads_to)], scope.reached_by)
        return mask

    def condition(self, mask: int, needs_frame: bool) -> str:
        """A call's result decides only where the frame is up anyway."""
        test = f"path & {mask:#x}"
        if needs_frame and self.rng.random() < 0.7:
            return f"same({test})"
        return f"RARE({test})" if self.rng.random() < 0.8 else test

    def cheap(self) -> Lines:
        one, other, cell = self.variable(), self.variable(), self.cell()
        return [self.rng.choice((
            f"{one} += {cell};", f"{cell} ^= {one};", f"{cell} = {one};", f"status = {one};",
            f"{one} = {one} * {self.rng.randrange(3, 99)} + {other};", f"{one} ^= status;",
            f"{one} = (unsigned long){other} / (path | 1);", f"state->real += {one} & 7;",
            f"status = {self.rng.randrange(3)};", FENCE))]

    def framed(self, scope: Scope) -> Lines:
        self.needs_frame = True
        kinds = self.framed_kinds if scope.depth < 2 else [self.call]
        return self.rng.choice(kinds)(replace(scope, depth=scope.depth + 1))

    def mixed(self, scope: Scope) -> Lines:
        """Needs the frame."""
        lines = self.framed(scope)
        while self.rng.random() < 0.4:
            kind = self.rng.randrange(3)
            lines += (self.cheap() if kind == 0 else self.framed(scope) if kind == 1
                      else self.early_exit(scope, True))
        return lines

    def detour(self, scope: Scope, leaves: bool = False) -> Lines:
        """A rare stretch that needs the frame."""
        mask = self.decide(scope)
        inner = replace(scope, reached_by=scope.reached_by | mask)
        return [f"if (RARE(path & {mask:#x})) {{", *self.mixed(inner),
                *(self.leave(inner) if leaves else []), "}"]

    def early_exit(self, scope: Scope, needs_frame: bool) -> Lines:
        mask = self.decide(scope)
        return [f"if ({self.condition(mask, needs_frame)}) {{",
                *self.leave(replace(scope, reached_by=scope.reached_by | mask)), "}"]

    def leave(self, scope: Scope) -> Lines:
        lines = self.exit(scope)
        self.flow.add(scope.block, [Outcome(0, OUT)], scope.reached_by)
        return lines

    def exit(self, scope: Scope) -> Lines:
        if scope.is_watched:
            return self.rng.choice((self.trap, self.endless_loop))(scope)
        return self.rng.choice(self.exit_kinds)(scope)

    def call(self, _: Scope) -> Lines:
        return [f"{self.rng.choice((self.variable() + ' +=', 'status =', self.cell() + ' =', ''))} "
                f"opaque({self.rng.choice((self.variable(), 'status', self.cell()))});".lstrip()]

    def two_calls(self, _: Scope) -> Lines:
        return [f"{{ long first = opaque({self.variable()}); "
                f"{self.variable()} ^= opaque(first + 1) + first; }}"]

    def real_call(self, _: Scope) -> Lines:
        return ["{ double old = state->real; state->real = opaqueReal(old) - old; }"]

    def many_arguments(self, _: Scope) -> Lines:
        return [f"{self.variable()} += many({self.arguments()});"]

    def big_argument(self, _: Scope) -> Lines:
        words = self.rng.choice(ARGUMENT_WORDS)
        return [f"big<{words}>.cells[0] = big<{words}>.cells[{words - 1}] = {self.variable()}; "
                f"{self.variable()} += ends(big<{words}>);"]

    def pressure(self, _: Scope) -> Lines:
        """Takes callee-saved registers or slots, without a call."""
        count = self.rng.choice((8, 12, 20, 30))
        loads = ", ".join(f"t{n} = in[{n % 16}]" for n in range(count))
        stores = " ".join(f"in[{n % 16}] = t{count - 1 - n};" for n in range(count))
        return [f"{{ volatile long *in = cells; long {loads}; {stores} }}"]

    def clobber(self, _: Scope) -> Lines:
        number = self.rng.randrange(len(CALLEE_SAVED["x86_64"]))
        return [f"CLOBBER{number};"]

    def loop(self, scope: Scope) -> Lines:
        turn = f"turn{scope.depth}"
        return [f"for (long {turn} = 0; {turn} < state->used; ++{turn}) {{",
                *(self.detour(scope) if self.rng.random() < 0.5 else self.mixed(scope)), "}"]

    def may_throw(self, scope: Scope) -> Lines:
        mask = self.decide(scope, NEXT_DECISION if scope.is_caught else OUT)
        return [f"raiseIf(path & {mask:#x});"]

    def catch(self, scope: Scope) -> Lines:
        inner = replace(scope, is_caught=True)
        body = [*self.mixed(inner), *self.may_throw(inner)]
        handler = self.rng.choice((self.cheap(), self.call(scope), Lines()))
        return ["try {", *body, "} catch (long thrown) {", f"{self.variable()} += thrown;",
                *handler, "}"]

    def clean_up(self, scope: Scope) -> Lines:
        return ["{", f"Guard guard{{{self.variable()}}};", *self.mixed(scope),
                *self.may_throw(scope), "}"]

    def buffer(self, scope: Scope) -> Lines:
        words = self.rng.choice(LOCAL_WORDS)
        # LLVM places the frame of the last two.
        declaration = self.rng.choice([f"long room[{words}];"] * 18 + [
            f"alignas(64) long room[{words}];", f"long room[{words} + (path & 1)];"])
        if self.rng.random() < 0.25:
            return [f"{{ volatile {declaration.removeprefix('alignas(64) ')} "
                    f"room[{words - 1}] = {self.variable()}; "
                    f"{self.variable()} += room[{words - 1}]; }}"]
        return ["{", f"{declaration} fill(room + {words - 2}, {self.variable()});",
                *(self.mixed(scope) if self.rng.random() < 0.4 else []),
                f"{self.variable()} += room[{words - 1}];", "}"]

    def lasting_local(self, _: Scope) -> Lines:
        """Any later block may read it through `from`."""
        return [f"fill(from = lasting, {self.variable()});"]

    def watched_local(self, scope: Scope) -> Lines:
        if scope.is_watched:
            return self.call(scope)
        inner = replace(scope, is_watched=True)
        between = [*self.cheap(), *self.early_exit(inner, False), *self.detour(inner)]
        return ["{", f"long held[{self.rng.choice(LOCAL_WORDS[:8])}]; watch(held);", *between,
                "watch(nullptr); }"]

    def result(self, _: Scope) -> Lines:
        value = self.rng.choice((self.variable(), self.variable(), "1", " + ".join(self.variables),
                                 f"{self.variable()} * {self.rng.randrange(3, 30)}"))
        if self.has_locals and self.rng.random() < 0.4:
            value += " + from[1]"
        return [f"return {value};"]

    def tail_call(self, _: Scope) -> Lines:
        return [self.rng.choice((f"return opaque({self.variable()});", "return opaque(status);",
                                 f"return (*hook)({self.variable()});",
                                 f"return many({self.arguments()});"))]

    def trap(self, _: Scope) -> Lines:
        return ["__builtin_trap();"]

    def no_return(self, _: Scope) -> Lines:
        return [self.rng.choice(("quit(1);", f"quit({self.variable()});", "fail(2);",
                                 f"quitMany({self.arguments()});",
                                 "quitMany(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);"))]

    def endless_loop(self, scope: Scope) -> Lines:
        # The stepper cannot stop at a conditional branch to itself, so each test reads `status`.
        body = self.rng.choice(("", "", "status = 1;", "same(status);",
                                "if (RARE(status & 1)) same(1); status = status + 1;"))
        if self.has_locals and not scope.is_watched:
            return ["{", "long held[8]; IDLE;",
                    f"if (RARE(path & {self.decide(scope):#x})) watch(held);",
                    f"for (;;) {{ {body} }}", "}"]
        return [f"IDLE; for (;;) {{ {body} }}"]
