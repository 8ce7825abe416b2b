// In an inlined call, gdb would take an argument's value on entry from the wrong frame.
// RUN: %{clang} -O2 -g %s -o %t
// RUN: gdb-multiarch -nx -batch -ex 'set print entry-values no' -ex 'break stop' -ex run -ex continue -ex backtrace %t | FileCheck %s
// CHECK: in leaf (y={{<optimized out>|42}})
// CHECK: in inner (x={{<optimized out>|42}})
// CHECK: middle (a=42, b=142)
volatile long sink;
__attribute__((noinline)) void stop(void) { __asm__ volatile("" ::: "rdi", "memory"); }
__attribute__((noinline)) void leaf(long y) { sink = y; stop(); sink = 2; }
static inline void inner(long x) { leaf(x); sink = 1; }
__attribute__((noinline)) long middle(long a, long b) { inner(a); stop(); return b; }
int main(void) {
  long v = sink + 42;
  stop();
  long result = middle(v, v + 100);
  sink = v;
  return result != 142;
}
