// An interpreter keeps its state in registers, although a rare opcode calls out
// and has much state of its own.
// RUN: %{x86_64} -O2 %s | %{tally} | FileCheck %s
// RUN: %{aarch64} -O2 %s | %{tally} | FileCheck %s
// CHECK: all: {{.*}} spills={{[1-9]}}
// CHECK: hot: {{.*}} spills=0 reloads=0
#include "Inputs/common.h"

long slow(long, long);

#define UPDATE(name) name += slow(name, top);

long run(const unsigned char *pc, long *sp, long *locals, const long *constants,
         long *globals, volatile long *memory) {
  MANY(LOAD, rare)
  long top = 0, limit = *memory;
  for (long steps = 0;; steps++) {
    unsigned op = *pc++;
    if (UNLIKELY(op > 7)) {
      COLD();
      if (op == 8) {
        MANY(STORE, rare)
        return top + steps;
      }
      COLD();
      MANY(UPDATE, rare)
      continue;
    }
    switch (op) {
    case 0: top = constants[*pc++]; break;
    case 1: top = locals[*pc++]; break;
    case 2: locals[*pc++] = top; break;
    case 3: *sp++ = top; break;
    case 4: top += *--sp; break;
    case 5: top = globals[*pc++]; break;
    case 6: pc += top < limit ? (signed char)*pc : 1; break;
    case 7: top *= *--sp; break;
    }
  }
}
