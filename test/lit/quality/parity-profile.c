// Two arms of a loop each need over half of the registers. The branch weights
// decide which arm gets them.
// RUN: %{x86_64} -O2 %s -DRARE=0 | %{tally} | FileCheck %s
// RUN: %{x86_64} -O2 %s -DRARE=1 | %{tally} | FileCheck %s
// RUN: %{aarch64} -O2 %s -DRARE=0 | %{tally} | FileCheck %s
// RUN: %{aarch64} -O2 %s -DRARE=1 | %{tally} | FileCheck %s
// CHECK: all: {{.*}} spills={{[1-9]}}
// CHECK: hot: {{.*}} spills=0 reloads=0
#include "Inputs/common.h"

#define ADD(name) name += *memory;
#define MIX(name) name ^= *memory;

void two_arms(volatile long *memory) {
  MANY(LOAD, a) MANY(LOAD, b)
  do {
    if (__builtin_expect_with_probability(*memory > 0, RARE, 0.001)) {
      if (RARE) COLD();
      MANY(ADD, a)
    } else {
      if (!RARE) COLD();
      MANY(MIX, b)
    }
  } while (*memory);
  MANY(STORE, a) MANY(STORE, b)
}
