// A reloaded value stays in its register for its later uses, in other blocks too.
// RUN: %{x86_64} -O2 %s | %{tally} | FileCheck %s
// RUN: %{aarch64} -O2 %s | %{tally} | FileCheck %s
// CHECK: all: {{.*}} reloads={{[1-9][0-9]*}} repeated-reloads=0
#include "Inputs/common.h"

void call(void);

#define USE(name) STORE(name) if (*memory) STORE(name) STORE(name)

void use_after_call(volatile long *memory) {
  MANY(LOAD, a) REPEAT4(LOAD, b)
  call();
  MANY(USE, a) REPEAT4(USE, b)
}
