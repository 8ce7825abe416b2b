// Offsets from one base, hoisted out of a loop with a call, are computed again
// from the base and never stored. On x86-64 only the base needs a saved register.
// LLVM 21 rematerializes nothing that reads a register.
// UNSUPPORTED: llvm-21
// RUN: %{x86_64} -O2 %s | %{tally} | FileCheck %s --check-prefixes=CHECK,X86
// RUN: %{aarch64} -O2 %s | %{tally} | FileCheck %s
// X86: all: {{.*}} saves=1 spills=0
// CHECK: hot: {{.*}} spills=0 reloads=0
#include "Inputs/common.h"

void visit(char *field);
int more(char *record);

#define VISIT(digits) visit(record + 8 * 0##digits);

void fields(char *record) {
  do {
    REPEAT16(VISIT, 0)
  } while (more(record));
}
