// LS64's tuples have no spill code. Two of them cannot survive one call.
// DEFINE: %{compile} = %{clang} --target=aarch64-linux-gnu -march=armv8.7-a+ls64 -ffreestanding \
// DEFINE:   -O2 -S -o /dev/null -mllvm '-dlhybrid-simplest=*'
// RUN: %{compile} %S/../cases/a64_ls64_across_call.c
// RUN: not %{compile} %s 2>&1 | FileCheck %s --implicit-check-not="Stack dump"
// CHECK: error: {{.*}}registers
#include <arm_acle.h>

void wait(void);

void forward(const data512_t *from, data512_t *to) {
  data512_t first = __arm_ld64b(from), second = __arm_ld64b(from + 1);
  wait();
  __arm_st64b(to, first);
  __arm_st64b(to + 1, second);
}
