// A copy of a stack argument is spilled over it. The argument must not show the copy's values.
// RUN: %{clang} -O2 -g %s -o %t
// RUN: gdb-multiarch -nx -batch -ex 'break halt' -ex run -ex continue -ex continue -ex up \
// RUN:   -ex 'print left' %t | FileCheck %s
// CHECK: in halve ({{.*}} first={{100|<optimized out>}})
// CHECK: $1 = 25
volatile long sink, hundred = 100;
__attribute__((noinline)) void halt(void) { sink = 0; }
__attribute__((noinline)) void halve(long a, long b, long c, long d, long e, long f, long first) {
  long left = first;
  do {
    halt();
    __asm__ volatile("" ::: "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "rbx", "rbp", "r12", "r13", "r14", "r15");
    sink = left;
    left >>= 1;
  } while (left > 1);
}
int main(void) { halve(1, 2, 3, 4, 5, 6, hundred); }
