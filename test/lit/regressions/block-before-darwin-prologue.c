// Darwin's unwind table follows the order of the blocks, so a side path must stay behind the prologue.
// RUN: %{clang} --target=x86_64-apple-macos11 -O2 -S %s -o - | FileCheck %s
// CHECK-NOT: callq
// CHECK:     .cfi_def_cfa_register
// CHECK:     callq _side
#define FOUR(step) step; step; step; step;
#define LONG FOUR(FOUR(sink = 1000))
extern volatile long sink;
void side(long), last(long);
int test(long);

long choose(long a, long b) {
  if (__builtin_expect_with_probability(a == 0, 1, 0.9)) return 0;
  if (__builtin_expect_with_probability(test(a), 0, 0.9)) side(b);
  LONG last(b); LONG
  return 1;
}
