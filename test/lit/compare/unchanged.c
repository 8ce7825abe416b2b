// Both allocators give release the same instructions, in another order. It is
// no win, and no overhead is negative.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -O2 -fprofile-generate=counts %s -o app && ./app
// RUN: dlhybrid-compare --profile=counts -O2 %s --function=release \
// RUN:   | FileCheck %s --implicit-check-not=Largest
// CHECK: 0 better, 0 worse, 1 the same
// CHECK: overhead 0.0% 0.0%
long total;
__attribute__((noinline)) void slow(long *p) { total += *p; }
__attribute__((noinline)) void release(void *unused, long *p) {
  if (!p) return;
  if (p[1] < 0) { slow(p); total--; return; }
  if (--p[0] == 0) slow(p);
}
int main(void) { long v[2] = {1000000, 0}; for (int i = 0; i < 1000000; i++) release(0, v); }
