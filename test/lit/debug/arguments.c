// Arguments show their values or "optimized out", at a breakpoint and in a backtrace.
// RUN: %{clang} -O2 -g -fno-omit-frame-pointer %s -o %t
// RUN: gdb-multiarch -nx -batch -ex 'break calls_first' -ex 'break on_stack' -ex 'break halt' \
// RUN:   -ex 'break realigned' -ex 'break allocates' -ex run -ex continue -ex backtrace \
// RUN:   -ex continue -ex continue -ex continue %t | FileCheck %s
// CHECK: Breakpoint {{.*}} calls_first (a={{(a@entry=)?}}1, b={{(b@entry=)?}}2)
// CHECK: in calls_first (a={{(a@entry=)?}}1, b={{(b@entry=)?}}2)
// CHECK: Breakpoint {{.*}} on_stack ({{.*}} g=7, h=8)
// CHECK: Breakpoint {{.*}} realigned ({{.*}} g={{7|<optimized out>}})
// CHECK: Breakpoint {{.*}} allocates ({{.*}} g=7)
#define NOINLINE __attribute__((noinline))
volatile long sink;
NOINLINE void halt(void) { sink = 0; }
NOINLINE void clobber(void) {
  __asm__ volatile("mov $-1, %%rdi; mov $-1, %%rsi" ::: "rdi", "rsi");
  halt();
  sink = 1;
}
NOINLINE void use(void *pointer) { __asm__ volatile("" ::"r"(pointer) : "memory"); }
NOINLINE long calls_first(long a, long b) {
  clobber();
  return a * b + a;
}
NOINLINE long on_stack(long a, long b, long c, long d, long e, long f, long g, long h) {
  sink = 1;
  use(0);
  return a + g + h;
}
NOINLINE long realigned(long a, long b, long c, long d, long e, long f, long g) {
  if (a) {
    _Alignas(64) char local[64];
    use(local);
    sink = g;
  }
  sink = 2;
  return 0;
}
NOINLINE long size(void) { return sink + 8; }
NOINLINE void allocates(long a, long b, long c, long d, long e, long f, long g) {
  use(__builtin_alloca(size()));
  sink = g;
}
int main(void) {
  sink = calls_first(1, 2);
  sink = on_stack(1, 2, 3, 4, 5, 6, 7, 8);
  sink = realigned(0, 2, 3, 4, 5, 6, 7);
  allocates(1, 2, 3, 4, 5, 6, 7);
}
