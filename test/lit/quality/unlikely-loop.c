// A loop behind a hint counts as one turn in 64 calls, not as one in 500.
// RUN: rm -rf %t
// RUN: %{aarch64} -O2 %s -Xclang -mllvm -Xclang -dlhybrid-dump=%t > /dev/null
// RUN: dlhybrid-replay --print %t | FileCheck %s
// CHECK: frequency=0.015625 loop-depth=1
#include "Inputs/common.h"

void square_four_times(volatile long *memory, long wanted) {
  if (UNLIKELY(wanted))
    for (int turn = 0; turn < 4; ++turn)
      *memory *= *memory;
}
