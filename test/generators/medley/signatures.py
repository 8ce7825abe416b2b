"""How a function is called: its convention, parameters and variable arguments."""
import random
from collections.abc import Callable
from dataclasses import dataclass

from generators.medley.variables import INTEGERS

CONVENTIONS = {
    "x86_64": ("preserve_most", "preserve_all", "preserve_none", "ms_abi", "regcall", "swiftcall"),
    # LLVM cannot write the prologue of a preserve_all function that needs many registers.
    "aarch64": ("preserve_most", "preserve_none", "aarch64_vector_pcs", "swiftcall")}
# Every convention can pass these.
PLAIN_TYPES = ("u8", "u16", "u32", "u32", "u64", "u64", "u64", "u64", "float", "double", "u32x4")
OTHER_TYPES = ("u128", "half", "bfloat", "quad", "u32x2", "f32x4", "u32x8")
VARIADIC_TYPES = ("u32", "u64", "u64", "double", "double", "quad", "u32x4")


@dataclass(frozen=True)
class Signature:
    name: str
    # Empty for the usual one.
    convention: str
    parameters: list[str]
    variadic: list[str]
    # Whether an exception may leave it.
    throws: bool

    def call(self, argument: Callable[[str], str]) -> str:
        """Takes what writes an argument of a given type."""
        return f"{self.name}({', '.join(map(argument, self.parameters + self.variadic))})"

    def declaration(self) -> str:
        parameters = [f"{kind} a{n}" for n, kind in enumerate(self.parameters)]
        attributes = ", ".join(filter(None, ("noinline", self.convention)))
        return (f"__attribute__(({attributes})) u64 {self.name}"
                f"({', '.join(parameters + ['...'] * bool(self.variadic))})")


def choose_signature(rng: random.Random, name: str, target: str, room: int) -> Signature:
    convention = rng.choice(CONVENTIONS[target]) if rng.random() < 0.35 else ""
    types: tuple[str, ...] = PLAIN_TYPES
    if not convention and rng.random() < 0.4:
        types += OTHER_TYPES
    # The arguments of a call must leave it a vector register to work with. In LLVM, preserve_all
    # loses those that are passed in one.
    vectors_left = 0 if convention == "preserve_all" else room - 2 if room <= 8 else 100

    def fit(kind: str) -> str:
        nonlocal vectors_left
        if kind in INTEGERS:
            # LLVM takes R14 for preserved by a regcall that has an argument in R14D.
            return "u64" if convention == "regcall" else kind
        vectors_left -= 2 if kind == "u32x8" else 1
        return kind if vectors_left >= 0 else "u64"

    parameters = [*map(fit, rng.choices(types, k=rng.choice((0, 2, 4, 9, 12, 16)))), "u64"]
    if convention:
        # The unwinder restores only what the usual convention preserves.
        return Signature(name, convention, parameters, [], throws=False)
    variadic = rng.choices(VARIADIC_TYPES, k=rng.randint(2, 10)) if rng.random() < 0.2 else []
    return Signature(name, convention, parameters, [*map(fit, variadic)], rng.random() < 0.2)
