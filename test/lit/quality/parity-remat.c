// Constants that are hoisted out of a loop with a call are
// computed again, never stored.
// RUN: %{x86_64} -O2 %s | %{tally} | FileCheck %s
// RUN: %{aarch64} -O2 %s | %{tally} | FileCheck %s
// CHECK: all: {{.*}} spills=0 reloads=0
// CHECK: hot:
#include "Inputs/common.h"

int more(void);

#define MASK(digits) *memory &= 0x##digits##12345678##digits##l;
#define SCALE(digits) *number *= 1.1##digits;

void constants(volatile long *memory, volatile double *number) {
  do {
    REPEAT16(MASK, 9)
#ifdef __x86_64__
    REPEAT4(SCALE, 9)
#endif
  } while (more());
}
