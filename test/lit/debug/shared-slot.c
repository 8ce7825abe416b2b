// `first` is live at `mark = 1`, where `second` has taken its slot. The option is AArch64's default.
// RUN: %{clang} -O2 -g -mllvm -experimental-debug-variable-locations=false %s -o %t
// RUN: gdb-multiarch -nx -batch -ex 'break 14' -ex run -ex 'print first' %t | FileCheck %s
// CHECK: {1, 2, 3, 4}
typedef int v4 __attribute__((vector_size(16)));
volatile v4 in, out;
__attribute__((noinline)) void call(void) { __asm__ volatile("" ::: "memory"); }
volatile int mark;
__attribute__((noinline)) void f(void) {
  v4 first = in;
  call();
  out = first;
  v4 second = in + 1000;
  mark = 1;
  out = first;
  call();
  out = second;
}
int main(void) { in = (v4){1,2,3,4}; f(); }
