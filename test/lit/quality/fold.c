// A spilled value that is used once is read, or updated, right in its slot.
// RUN: %{x86_64} -O2 %s | FileCheck %s
#include "Inputs/common.h"

double call(void);

// CHECK-LABEL: scale:
// CHECK: callq
// CHECK: mulsd {{.*}}(%rsp), %xmm0 # 8-byte Folded Reload
double scale(double factor) { return call() * factor; }

#define COUNT(name) name ^= 3;

// CHECK-LABEL: count:
// CHECK: callq
// CHECK: xorq $3, {{.*}}(%rsp) # 8-byte Folded Spill
void count(volatile long *memory) {
  REPEAT8(LOAD, a)
  do {
    call();
    REPEAT8(COUNT, a)
  } while (*memory);
  REPEAT8(STORE, a)
}
