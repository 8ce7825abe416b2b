"""Writes functions into one C++ file for the stepper. None has undefined behaviour with -fwrapv."""
from collections.abc import Sequence

from generators.frames.function import Function
from generators.frames.statements import CALLEE_SAVED

SUPPORT = """\
#include "shapes.h"
#define RARE(test) __builtin_expect(!!(test), 0)
template <int Words> Big<Words> big;
// A lean function has these in place of its parameters and locals.
#pragma GCC visibility push(hidden)
State *state;
long *cells, path, value, sum, last, fuel;
#pragma GCC visibility pop
long (*hook)(long) = opaque;
struct Guard { long value; __attribute__((always_inline)) ~Guard() { opaque(value); } };
#ifdef NO_STEPS
#define IDLE idle()
#else
#define IDLE stopsLeft = 24
#endif"""
OVERWRITE = {"x86_64": "mov $0, %%{}", "aarch64": "ldr {}, [sp]"}


def define_clobbers(target: str) -> list[str]:
    return [f"#ifdef __{target}__",
            *(f'#define CLOBBER{number} asm volatile("{OVERWRITE[target].format(register)}" '
              f'::: "{register}")' for number, register in enumerate(CALLEE_SAVED[target])),
            "#endif"]


def write_functions(seeds: Sequence[int], are_signed: bool) -> str:
    functions = [Function(seed, are_signed) for seed in seeds]
    entries = (f'{{"{each.name}", (decltype(Shape::function)){each.name}, {each.name}_paths}},'
               for each in functions)
    return "\n".join((
        SUPPORT, *(line for target in CALLEE_SAVED for line in define_clobbers(target)),
        'extern "C" {', *(each.text() for each in functions), "}",
        "const Shape shapes[] = {", *entries, "{}};\n"))
