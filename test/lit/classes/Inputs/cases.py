"""Writes MIR functions that force a value of one register class to stay, move or be spilled."""
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

# LLVM's x87 and AMX passes do not take a value from inline assembly, so these classes get real
# instructions: a definition and a use.
ADDRESS = "$rsp, 1, $noreg, 0, $noreg"
INSTRUCTIONS = {
    **{f"RFP{bits}": (f"{{}} = LD_Fp{bits}m {ADDRESS}, implicit-def dead $fpsw, implicit $fpcw",
                      f"{store} {ADDRESS}, {{}}, implicit-def dead $fpsw, implicit $fpcw")
       for bits, store in ((32, "ST_Fp32m"), (64, "ST_Fp64m"), (80, "ST_FpP80m"))},
    "TILE": (f"%9:gr16_abcd = MOV16ri 8\n    {{}} = PTILELOADDV %9, %9, {ADDRESS}",
             f"PTILESTOREDV %9, %9, {ADDRESS}, {{}}"),
}
NOP_AND_RETURN = {"x86_64": ("NOOP", "RET 0"), "aarch64": ("HINT 0,", "RET undef $lr")}


@dataclass(frozen=True)
class RegisterClass:
    """An entry of list-register-classes."""
    name: str
    # Each with its register units.
    registers: list[tuple[str, list[int]]]
    wider: list[str]
    has_legal_type: bool
    def_flag: int
    use_flag: int

    def define(self, value: str) -> str:
        usual = f'INLINEASM &"", 1, {self.def_flag}, def {{}}'
        return self.instructions(usual)[0].format(f"{value}:{self.name.lower()}")

    def use(self, value: str) -> str:
        return self.instructions(f'INLINEASM &"", 1, {self.use_flag}, {{}}')[1].format(value)

    def instructions(self, usual: str) -> tuple[str, str]:
        return INSTRUCTIONS.get(self.name, (usual, usual))

    def apart_from(self, register: str) -> list[str]:
        units = set(dict(self.registers)[register])
        return [name for name, others in self.registers if units.isdisjoint(others)]


@dataclass(frozen=True)
class Case:
    name: str
    register_class: str
    kind: str
    mir: str

    @property
    def family(self) -> str:
        """TableGen names the classes that it derives after their parents."""
        return re.split("_with_|_and_", self.register_class)[0]


def bodies(each: RegisterClass, classes: dict[str, RegisterClass],
           nop: str) -> Iterator[tuple[str, list[str]]]:
    def clobber(registers: Iterable[str]) -> str:
        return f"{nop} " + ", ".join(f"implicit-def dead ${name}" for name in registers)

    define, use = each.define("%0"), each.use("%0")
    own = dict(each.registers)
    wider = {name: units for other in each.wider for name, units in classes[other].registers}
    yield "stay", [define, nop, use]
    yield "spill", [define, clobber(own | wider), use]
    if wider.keys() - own.keys():
        # A register of a wider class may hold the value meanwhile.
        yield "leave", [define, clobber(own), use]
    first = each.registers[0][0]
    if others := each.apart_from(first):
        yield "move", [define, clobber(others), nop, clobber(each.apart_from(others[-1])), use]
        # Each end has a register that the other cannot have.
        yield "copy", [define, clobber(others), f"%1:{each.name.lower()} = COPY %0",
                       clobber(each.apart_from(others[-1])), each.use("%1")]


def write_cases(target: str, listing: list[dict[str, Any]], legal_only: bool) -> list[Case]:
    classes = {entry["name"]: RegisterClass(**entry) for entry in listing}
    nop, leave = NOP_AND_RETURN[target]
    cases: list[Case] = []
    for each in classes.values():
        if not each.registers or legal_only and not each.has_legal_type:
            continue
        # LLVM allocates tiles only in a function that says it has them.
        tiles = "machineFunctionInfo: {amxProgModel: ManagedRA}\n" * (each.name == "TILE")
        for kind, body in bodies(each, classes, nop):
            name = f"case{len(cases)}"
            code = "".join(f"    {line}\n" for line in (*body, leave))
            cases.append(Case(name, each.name, kind,
                              f"---\nname: {name}\ntracksRegLiveness: true\nisSSA: false\n"
                              f"{tiles}body: |\n  bb.0:\n{code}...\n"))
    return cases
