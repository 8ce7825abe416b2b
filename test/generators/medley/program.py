"""Writes programs into one C++ file, which prints a seed and a checksum for each.

They share only the run-time support below, and include no header. None has undefined behaviour.
"""
import random
from collections.abc import Sequence
from functools import partial

from generators.medley.function import GLOBALS, Function
from generators.medley.signatures import Signature, choose_signature
from generators.medley.variables import VECTORS, pool_value

TABLES = [f"table{n}" for n in range(GLOBALS)]
SUPPORT = """\
typedef unsigned char u8; typedef unsigned short u16; typedef unsigned u32;
typedef unsigned long long u64; typedef unsigned __int128 u128;
typedef _Float16 half; typedef __bf16 bfloat; typedef float f32; typedef double f64;
typedef long double quad;
#define BITS(type, value) __builtin_bit_cast(type, (decltype(type_of(value)))(value))
template <class T> T type_of(T);
// The optimiser knows nothing of a weak function, so a program's code is the same in any company.
#define OPAQUE __attribute__((weak))
extern "C" {
int dprintf(int, const char *, ...), fork(), wait(int *);
void _exit(int);
int save(void *) __asm__("_setjmp") __attribute__((returns_twice, nothrow));
void restore(void *, int) __asm__("_longjmp") __attribute__((noreturn));
}
alignas(64) u16 pool[512];
alignas(16) __attribute__((visibility("hidden"))) u64 port[24];
u64 sink;
void *frame;
OPAQUE u64 note(u64 x) noexcept {
  sink = (sink ^ sink >> 29 ^ x) * 0x9e3779b97f4a7c15 + 1;
  return sink ^ sink >> 32;
}
OPAQUE u64 touch(u64 *p) noexcept { return *p = note(*p); }
OPAQUE u64 mayThrow(u64 x) { if (note(x) % 4 == 0) throw x; return x * 3; }
OPAQUE void mayRestore(u64 *env, u64 x) { if (note(x) % 2) restore(env, 1); }
#ifdef __x86_64__
OPAQUE __attribute__((returns_twice)) void returnsTwice() noexcept {}
OPAQUE void mayJump(void **env, u64 x) { if (note(x) % 2) __builtin_longjmp(env, 1); }
// Older run-time libraries lack this. Nothing needs rounding, and a half returns as a bfloat does.
extern "C" OPAQUE half __truncsfbf2(float x) { return BITS(half, (u16)(BITS(u32, x) >> 16)); }
#endif
struct Guard { u64 value; ~Guard() { note(value); } };
// Read as any kind of float, these bits are a small positive number.
OPAQUE void fillPool() { for (u16 &each : pool) each = 0x3c00 | (note(0) & 0x37f); }
// A program has a process of its own, so that its crash spoils no other.
OPAQUE void run(u64 seed, u64 (*program)(), u64 *const *tables) {
  if (fork()) { wait(nullptr); return; }
  for (int turn = 0; turn < 12; ++turn) {
    fillPool();
    try { note(program()); } catch (u64 thrown) { note(thrown); }
  }
  for (; *tables; ++tables) for (int n = 0; n < 8; ++n) note((*tables)[n]);
  dprintf(1, "%llu %llx\\n", seed, sink);
  _exit(0);
}"""


def write_program(seed: int, target: str, room: int) -> str:
    rng = random.Random(f"medley program {seed}")
    callees: list[Signature] = []
    texts = []
    for number, statements in enumerate(rng.choice(((22,), (6, 14), (6, 14), (3, 5, 10)))):
        signature = choose_signature(rng, f"seed{seed}_{number}", target, room)
        texts.append(Function(rng, target, room, signature, list(callees)).text(statements))
        callees.append(signature)
    calls = (each.call(partial(pool_value, rng)) for each in callees)
    return "\n".join((*texts, f"u64 seed{seed}_all() {{ u64 sum = 0;",
                      *(f"sum = note(sum) + {call};" for call in calls), "return sum; }"))


def write_programs(seeds: Sequence[int], target: str, room: int) -> str:
    """No instruction needs more than `room` registers of one class."""
    vectors = (f"typedef {name.split('x')[0]} {name} __attribute__((vector_size("
               f"{lanes} * sizeof({name.split('x')[0]}))));" for name, lanes in VECTORS.items())
    return "\n".join((
        SUPPORT, *vectors, *(f"u64 {name}[8];" for name in TABLES),
        f"u64 *const tables[] = {{{', '.join(TABLES)}, nullptr}};",
        'extern "C" {', *(write_program(seed, target, room) for seed in seeds), "}",
        "int main() {", *(f"run({seed}, seed{seed}_all, tables);" for seed in seeds), "}\n"))
