// A vector that a move and a dup build, or an adrp and a load, is built again
// after a call and has no slot.
// RUN: %{aarch64} -O2 %s | FileCheck %s --implicit-check-not='{{st[rp].q.*Spill}}'
#include "Inputs/common.h"

typedef unsigned Lanes __attribute__((vector_size(16)));
void report(void);

// CHECK-LABEL: stir:
// CHECK:       bl report
// CHECK-DAG:   dup
// CHECK-DAG:   ldr q{{.*}}:lo12:
void stir(Lanes *data, long count) {
  for (long i = 0; i < count; i++) {
    data[i] = (data[i] * 31337 ^ (Lanes){3, 1, 4, 15});
    if (UNLIKELY(!data[i][0]))
      report();
  }
}
