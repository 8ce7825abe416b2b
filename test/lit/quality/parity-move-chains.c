// Freeing a register for an instruction that demands it sets off no chain of
// moves. The loop is full of values; its shift needs rcx, and its division rax
// and rdx. The code has two copies of its own, and the values in rcx and rdx may
// each step aside and back.
// RUN: %{x86_64} -O2 %s | %{tally} | FileCheck %s
// CHECK: hot: {{.*}} copies={{[0-6]$}}
#include "Inputs/common.h"

#define MIX(name) name += sum;

long shift_and_divide(volatile long *memory) {
  REPEAT8(LOAD, a) REPEAT4(LOAD, b) LOAD(c) LOAD(d)
  long sum = 1;
  do {
    REPEAT8(MIX, a) REPEAT4(MIX, b)
    if (*memory & 1)
      sum = (sum << (c & 63)) + c;
    if (*memory & 2)
      sum /= d;
  } while (*memory);
  REPEAT8(STORE, a) REPEAT4(STORE, b)
  return sum;
}
