// An operand that may be in a register or in memory gets a register if there is
// one, and its slot if it has been spilled.
// RUN: %{x86_64} -O2 %s | FileCheck %s
// RUN: %{clang} -O2 %s -o %t && %t
typedef unsigned long u64;
#define CLOBBER_ALL                                                            \
  __asm__ volatile("" ::: "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", \
                   "r10", "r11", "r12", "r13", "r14", "r15")

// CHECK-LABEL: output:
// CHECK-NOT:   (%rsp)
// CHECK:       retq
__attribute__((noinline)) u64 output(u64 x) {
  u64 copy;
  __asm__("movq %1, %0; notq %0" : "=rm"(copy) : "r"(x));
  return copy;
}

// LLVM's own folding breaks the tie that follows the operand.
// CHECK-LABEL: spilled:
// CHECK:       #APP
// CHECK:       #APP
// CHECK-NEXT:  addq {{.*}}(%rsp), %r
__attribute__((noinline)) u64 spilled(u64 x) {
  CLOBBER_ALL;
  u64 sum = 1;
  __asm__ volatile("addq %1, %0" : "+r"(sum) : "g"(x) : "cc");
  return sum;
}

#define FOUR(n) "rm"(p[n] + 1), "rm"(p[n + 1] + 1), "rm"(p[n + 2] + 1), "rm"(p[n + 3] + 1)

__attribute__((noinline)) u64 more_than_registers(const u64 *p) {
  u64 sum = 0;
  __asm__("addq %1, %0; addq %10, %0; addq %20, %0"
          : "+&r"(sum) : FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16) : "cc");
  return sum;
}

int main(void) {
  static u64 words[20] = {[0] = 100, [9] = 20, [19] = 3};
  return output(5) != ~5UL || spilled(7) != 8 || more_than_registers(words) != 126;
}
