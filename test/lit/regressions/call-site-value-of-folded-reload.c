// LLVM takes every instruction that reads a slot for a plain load, and would tell the debugger that the
// argument is the slot's content.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump %t.o | FileCheck %s --implicit-check-not='call_value{{.*}}deref'
// CHECK: DW_AT_name ("plain")
// CHECK: DW_AT_call_value ({{.*}}deref
// CHECK: DW_AT_name ("folded")
#define SPILL_ALL __asm__ volatile("" ::: "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", "r11", \
                                   "r12", "r13", "r14", "r15")
long use(long);

long plain(long value) { SPILL_ALL; return use(value) + 1; }
long folded(long one, long other) { SPILL_ALL; return use(one ^ other) + 1; }
long widened(int value) { SPILL_ALL; return use(value) + 1; }
