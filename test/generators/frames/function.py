"""One function: a random graph of usual blocks, which need no frame, and rare ones, which do."""
import random
from collections.abc import Callable

from generators.frames.flow import OUT, Flow, Outcome
from generators.frames.statements import FENCE, LOCAL_WORDS, Lines, Scope, Statements


class Function:
    def __init__(self, seed: int, is_signed: bool) -> None:
        self.name = f"shape{seed}"
        self.rng = rng = random.Random(f"frames function {seed}")
        # Nothing lives across its calls, so its prologue is short enough for LLVM to duplicate.
        self.is_lean = not is_signed and rng.random() < 0.2
        self.size = rng.choice((8, 10, 13) if self.is_lean else (1, 3, 4, 5, 6, 8, 10, 13))
        self.flow = Flow(self.size)
        self.is_rare = [block > 0 and rng.random() < 0.35 for block in range(self.size)]
        # DLHybrid places a frame with a signed return address only if no path enters it twice.
        self.enters_once = is_signed and rng.random() < 0.9
        # The blocks that a path may reach after it has left the frame.
        self.follows_frame = [False] * self.size
        self.is_reached = [block == 0 for block in range(self.size)]
        self.takes_ten = not self.is_lean and rng.random() < 0.15
        self.variables = ["value", "sum", "last"][:rng.choice((1, 1, 2, 2, 3))]
        self.statements = Statements(rng, self.flow, self.variables)
        extra_kinds: list[list[Callable[[int], Lines]]] = [
            [], [], [self.switch], [self.three_ways], [self.go_back], [self.computed_goto] * 2,
            [self.computed_goto] * 2, [self.switch, self.go_back]]
        self.jump_kinds = [self.goto, self.branch, self.branch, *rng.choice(extra_kinds)]
        # A bridge needs no frame, yet joins blocks that do. A computed goto keeps it
        # outside, so a copy of it may put a prologue right after an epilogue.
        self.bridge = rng.randrange(3, self.size - 2) if self.is_lean else None
        if self.bridge:
            for block in range(self.bridge - 2, self.bridge + 3):
                self.is_rare[block] = self.is_reached[block] = True
            self.statements.keep_frame_small()
            self.jump_kinds = [self.goto, self.branch, self.branch]
        if self.enters_once:
            self.jump_kinds = [kind for kind in self.jump_kinds if kind != self.go_back]

    def later(self, block: int, may_be_rare: bool = True) -> int:
        """Favours near blocks, and those that nothing leads to yet."""
        if self.enters_once and self.follows_frame[block] and not self.is_rare[block]:
            may_be_rare = False
        blocks = [each for each in range(block + 1, self.size)
                  if may_be_rare or not self.is_rare[each]]
        if not blocks:
            return OUT
        weights = [(1 if self.is_reached[each] else 3) / (each - block) for each in blocks]
        chosen = self.rng.choices(blocks, weights)[0]
        self.is_reached[chosen] = True
        self.follows_frame[chosen] |= self.follows_frame[block] or self.is_rare[block]
        return chosen

    @staticmethod
    def label(block: int) -> str:
        return "done" if block == OUT else f"block{block}"

    def usual_successor(self, block: int) -> int:
        return self.later(block, self.is_rare[block])

    def goto(self, block: int) -> Lines:
        return self.goto_block(block, self.usual_successor(block))

    def goto_block(self, block: int, target: int) -> Lines:
        self.flow.add(block, [Outcome(0, target)])
        return [f"goto {self.label(target)};"]

    def branch(self, block: int) -> Lines:
        return [self.branch_to(block, self.later(block)), *self.goto(block)]

    def branch_to(self, block: int, target: int) -> str:
        mask = self.statements.decide(Scope(block), target)
        if target != OUT and self.is_rare[target] and not self.is_rare[block]:
            test = f"RARE(path & {mask:#x})"
        else:
            test = self.statements.condition(mask, self.is_rare[block])
        return f"if ({test}) goto {self.label(target)};"

    def go_back(self, block: int) -> Lines:
        test = self.statements.condition(self.statements.decide(Scope(block)), self.is_rare[block])
        target = self.rng.choice([each for each in range(block + 1) if self.is_reached[each]])
        return [f"if ({test} && --fuel > 0) goto block{target};", *self.goto(block)]

    def choose_targets(self, block: int, count: int,
                       may_be_rare: bool = True) -> tuple[str, list[str]]:
        """Returns an expression, and the label for each of its values."""
        width = (count - 1).bit_length()
        lowest = self.flow.take_bits(width)
        targets = [self.later(block, False),
                   *(self.later(block, may_be_rare) for _ in range(count - 1))]
        if self.bridge and block == 0:
            targets[-1] = self.bridge
        self.flow.add(block, [Outcome(value << lowest, each) for value, each in enumerate(targets)])
        return f"(path >> {lowest} & {2 ** width - 1})", [self.label(each) for each in targets]

    def three_ways(self, block: int) -> Lines:
        """One comparison decides two branches, so the flags are live between them."""
        index, labels = self.choose_targets(block, 3)
        return [f"if (RARE({index} == state->used - 1)) goto {labels[1]};",
                f"if (RARE({index} > state->used - 1)) goto {labels[2]};", f"goto {labels[0]};"]

    def switch(self, block: int) -> Lines:
        index, labels = self.choose_targets(block, self.rng.choice((4, 6, 8)))
        if self.rng.random() < 0.8:
            index = f"__builtin_expect({index}, 0)"
        return [f"switch ({index}) {{",
                *(f"case {value}: {self.statements.cheap()[0]} goto {label};"
                  for value, label in enumerate(labels)), "}", "goto done;"]

    def computed_goto(self, block: int) -> Lines:
        # All such jumps and their targets lie on one side of the frame, so few touch a rare block.
        may_be_rare = self.rng.random() < 0.05
        if self.is_rare[block] and not may_be_rare or self.enters_once and any(self.follows_frame):
            return self.branch(block)
        index, labels = self.choose_targets(block, self.rng.choice((2, 4, 4, 8)), may_be_rare)
        entries = ", ".join(f"&&{label}" for label in labels)
        return [f"{{ static void *const table[] = {{{entries}}}; goto *table[{index}]; }}"]

    def block_near_bridge(self, block: int, bridge: int) -> Lines:
        """LLVM copies a block only where neither it nor its predecessor falls through."""
        if block == bridge:
            lines = [FENCE]
        elif block == bridge - 1:
            lines = ["status = 3;"]
        else:
            lines = self.statements.mixed(Scope(block))
        return [*lines, *self.goto_block(block, bridge if block < bridge else bridge + 2)]

    def aside(self, block: int, rejoins: bool) -> Lines:
        """A stretch that may need the frame, and that the usual path does not take."""
        if self.enters_once and self.follows_frame[block] and not self.is_rare[block]:
            return self.statements.cheap()
        if not rejoins:
            return self.statements.early_exit(Scope(block), self.is_rare[block])
        leaves = self.enters_once and self.rng.random() < 0.6
        self.follows_frame[block] |= not leaves
        return self.statements.detour(Scope(block), leaves)

    def block(self, block: int) -> Lines:
        rng, statements, scope = self.rng, self.statements, Scope(block)
        if self.bridge and -2 <= block - self.bridge <= 1:
            return self.block_near_bridge(block, self.bridge)
        lines = statements.mixed(scope) if self.is_rare[block] else []
        for _ in range(rng.choice((0, 0, 1, 1, 2, 3) if self.size > 1 else (3, 5, 7))):
            kind = rng.randrange(5)
            lines += statements.cheap() if kind < 3 else self.aside(block, rejoins=kind == 3)
        if not statements.needs_frame and (block > 0 or self.size < 5 or rng.random() < 0.5):
            lines += self.aside(block, rejoins=True)
        if self.bridge and block == self.bridge + 2:
            # LLVM would merge the bridge's copies again, but not before a loop.
            lines += [*statements.two_calls(scope), f"if (same(--fuel > 0)) goto block{block};"]
        if self.bridge and block == 0:
            ways = [self.branch_to(0, self.bridge + offset) for offset in (-2, -1, 1)]
            return [*lines, *ways, *self.computed_goto(0)]
        if self.is_rare[block] and rng.random() < 0.25:
            return [*lines, *statements.exit(scope)]
        if block > 0 and all(self.is_reached[block:]) and rng.random() < 0.3:
            return [*lines, *statements.result(scope)]
        return [*lines, *rng.choice(self.jump_kinds)(block)]

    def text(self) -> str:
        """The function, and the array of its paths."""
        rng, has_locals = self.rng, self.statements.has_locals
        # A protector's guard would keep the frame at the entry.
        attribute = "__attribute__((no_stack_protector)) " if rng.random() < 0.85 else ""
        more = "".join(f", long a{n}" for n in range(4, 11)) if self.takes_ten else ""
        if self.is_lean:
            lines = [f"long {self.name}(State *first, long second, long third) {{",
                     "state = first, cells = first->cells, sum = path = second, value = third;",
                     "last = 5, fuel = 3;"]
        else:
            lines = [f"{attribute}long {self.name}(State *state, long path, long value{more}) {{",
                     "long *cells = state->cells, sum = path, last = 5, fuel = 3;"]
        if has_locals:
            lines.append(f"long lasting[{rng.choice(LOCAL_WORDS[:8])}], *from = cells;")
        if self.takes_ten:
            self.variables.append(rng.choice(("a4", "a5", "a6", "a10")))
        for block in range(self.size):
            if self.is_reached[block]:
                lines += [f"block{block}:;", *self.block(block)]
        lines += ["done:;", *self.statements.result(Scope(0)), "}"]
        paths = ", ".join(f"{path:#x}" for path in self.flow.choose_paths(rng))
        return "\n".join((*lines, f"const long {self.name}_paths[] = {{{paths}, -1}};"))
