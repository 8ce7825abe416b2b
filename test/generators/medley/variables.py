"""The types of a program, and the variables that a statement may read and write."""
import random
from collections.abc import Collection, Iterator
from contextlib import contextmanager

INTEGERS = ("u8", "u16", "u32", "u64", "u128")
REALS = ("half", "bfloat", "float", "double", "quad")
# Each with its number of lanes.
VECTORS = {"u32x2": 2, "u8x16": 16, "u16x8": 8, "u32x4": 4, "u64x2": 2, "f32x4": 4, "f64x2": 2,
           "u32x8": 8, "u64x8": 8}


def pool_value(rng: random.Random, kind: str) -> str:
    """A value that the optimiser cannot know."""
    if kind == "quad":
        return f"(quad){pool_value(rng, 'double')}"
    return f"((volatile {kind} *)pool)[{rng.randrange(16)}]"


def as_word(name: str, kind: str) -> str:
    """An expression of type u64 that depends on all of a variable."""
    if kind == "u128":
        return f"(u64)({name} ^ {name} >> 64)"
    if kind in INTEGERS:
        return f"(u64){name}"
    if kind in ("f32x4", "f64x2"):
        return as_word(f"(u64x2){name}", "u64x2")
    if kind in VECTORS:
        return f"(u64)__builtin_reduce_add({name})"
    bits = {"half": "u16", "bfloat": "u16", "float": "u32"}.get(kind)
    return f"(u64)BITS({bits}, {name})" if bits else f"BITS(u64, (double){name})"


class Variables:
    def __init__(self, rng: random.Random, types: dict[str, str]) -> None:
        self.rng = rng
        self.types = types
        self.readable = list(types)
        self.writable = list(types)
        self.constants = [rng.getrandbits(rng.choice((7, 32, 48, 64, 64))) for _ in range(6)]

    def among(self, names: list[str], kinds: Collection[str]) -> list[str]:
        return [name for name in names if self.types[name] in kinds]

    def source(self, kind: str) -> str:
        names = self.among(self.readable, [kind])
        return self.rng.choice(names) if names else pool_value(self.rng, kind)

    def target(self, kinds: Collection[str]) -> str | None:
        names = self.among(self.writable, kinds)
        return self.rng.choice(names) if names else None

    def accumulator(self) -> str:
        return self.target(INTEGERS) or "sink"

    def variable_word(self) -> str:
        return f"(u64){self.rng.choice(self.among(self.readable, INTEGERS))}"

    def word(self) -> str:
        if self.rng.random() < 0.2:
            return f"{self.rng.choice(self.constants):#x}ull"
        return self.variable_word()

    def any_word(self) -> str:
        name = self.rng.choice(self.readable)
        return as_word(name, self.types[name])

    def condition(self, mask: int = 1) -> str:
        """True once in mask + 1 times."""
        bits = mask << self.rng.randrange(5)
        return f"!(({self.variable_word()} + {self.variable_word()} / 4) & {bits})"

    @contextmanager
    def limited(self, readable: list[str], writable: list[str]) -> Iterator[None]:
        outer = self.readable, self.writable
        self.readable, self.writable = readable, writable
        yield
        self.readable, self.writable = outer
