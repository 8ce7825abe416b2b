// LLVM takes the link register for one that a call preserves, and would tell the
// debugger to find the argument there.
// RUN: %{clang} --target=aarch64-linux-gnu -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump %t.o | FileCheck %s --implicit-check-not='call_value{{.*}}W30'
// CHECK: DW_AT_call_value (DW_OP_lit7)
long use(long, long);

long pass(void) {
  register long linked __asm__("x30");
  __asm__ volatile("mov %0, #5" : "=r"(linked));
  return use(linked, 7) + 1;
}
