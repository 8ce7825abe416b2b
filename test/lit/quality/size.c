// For speed, each cold call pays for its own saves, and the usual path for
// none. For size, the values are saved once.
// RUN: %{x86_64} -O2 %s | FileCheck %s --check-prefix=SPEED
// RUN: %{aarch64} -O2 %s | FileCheck %s --check-prefix=SPEED
// RUN: %{x86_64} -Os %s | %{tally} | FileCheck %s --check-prefix=SIZE
// RUN: %{aarch64} -Os %s | %{tally} | FileCheck %s --check-prefix=SIZE
// RUN: %{x86_64} -Oz %s | %{tally} | FileCheck %s --check-prefix=SIZE
// SPEED-LABEL: check_all:
// SPEED-NOT: {{push|sp}}
// SPEED: ret
// SIZE: all: {{.*}} saves={{[1-9]}} spills=0 reloads=0
#include "Inputs/common.h"

void report(void);

#define CHECK_ONE(name) if (UNLIKELY(*memory < low)) report(); sum ^= *memory;

long check_all(volatile long *memory, long low, long sum) {
  REPEAT4(CHECK_ONE, a)
  return sum;
}
