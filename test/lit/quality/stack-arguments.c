// An argument that arrives on the stack is loaded from there again, not stored
// a second time.
// RUN: %{aarch64} -O2 %s | %{tally} | FileCheck %s
// CHECK: all: {{.*}} spills=0
#include "Inputs/common.h"

int more(void);

#define TAKE(name) long name,
#define MIX(name) sum = sum * 3 ^ name;

long mix(REPEAT8(TAKE, r) REPEAT16(TAKE, s) long sum) {
  while (more()) {
    REPEAT16(MIX, s)
  }
  return sum;
}
