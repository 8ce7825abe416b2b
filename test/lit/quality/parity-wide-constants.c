// Constants of four instructions stay in registers through a loop, even one
// that is seldom reached and has to save registers for them.
// RUN: %{aarch64} -O2 %s | FileCheck %s
// CHECK:     Inner Loop Header
// CHECK-NOT: {{movk|sp}}
// CHECK:     {{cbnz|b.ne}}
#include "Inputs/common.h"

#define MIX(digits) *memory = *memory * 0x##digits##7a5b3c1d##digits##l;

void scramble(volatile long *memory, long turns) {
  if (UNLIKELY(turns))
    do {
      REPEAT16(MIX, 9) REPEAT4(MIX, 88)
    } while (--turns);
}
