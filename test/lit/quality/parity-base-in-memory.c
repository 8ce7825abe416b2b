// Where the base is in memory too, an address is reloaded, not computed from a
// reload of the base.
// RUN: %{x86_64} -O2 %s | FileCheck %s
// CHECK:     Inner Loop Header
// CHECK-NOT: lea
// CHECK:     jne
#include "Inputs/common.h"

void visit(char *field);
int more(char *record);

#define VISIT(digits)                                                          \
  visit(record + 8 * 0##digits);                                               \
  __asm__ volatile("" ::: "rbx", "rbp", "r12", "r13", "r14", "r15");

void fields(char *record) {
  do {
    REPEAT8(VISIT, 1)
  } while (more(record));
}
