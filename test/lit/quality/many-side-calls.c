// Saving around each of many calls that are only guessed to be rare would cost no time, but half as much code again.
// RUN: %{x86_64} -O2 %s | %{tally} | FileCheck %s
// RUN: %{aarch64} -O2 %s | %{tally} | FileCheck %s
// CHECK: all: {{.*}} saves={{[4-9]}} spills=0 reloads=0
#include "Inputs/common.h"

void report(void);

#define CHECK_ONE(name) if (__builtin_expect_with_probability(*memory < 0, 1, 0.004)) report(); *memory = a; *memory = b; *memory = c;

long check_all(volatile long *memory, long a, long b, long c) {
  REPEAT4(CHECK_ONE, a) REPEAT4(CHECK_ONE, b) REPEAT4(CHECK_ONE, c) REPEAT4(CHECK_ONE, d)
  return a;
}
