// Each way out of the loop needs another result. The copies go on those edges,
// not into the loop.
// RUN: %{x86_64} -O2 %s | FileCheck %s
// CHECK:     Inner Loop Header
// CHECK-NOT: {{mov[lq].[$%]|xor}}
// CHECK:     jne
#include "Inputs/common.h"

long scan(const long *next, long low, long high) {
  do {
    if (UNLIKELY(next[0] < low))
      return low;
    if (UNLIKELY(next[1] > high))
      return 77;
    next += 2;
  } while (*next);
  return high;
}
