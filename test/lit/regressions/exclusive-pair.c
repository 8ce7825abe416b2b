// A store between ldxr and stxr may make the pair fail for ever.
// DEFINE: %{compile} = %{clang} --target=aarch64-linux-gnu -mno-outline-atomics -O2 -S -o - %s
// RUN: %{compile} -mllvm '-dlhybrid-simplest=*' | FileCheck %s

// CHECK-LABEL: nand:
// CHECK:       Spill
// CHECK:       ldaxr
// CHECK-NOT:   [sp
// CHECK:       stlxr
long nand(long *place, long mask) { return __atomic_fetch_nand(place, mask, __ATOMIC_SEQ_CST); }

// CHECK-LABEL: exchange:
// CHECK:       ldaxr
// CHECK-NOT:   [sp
// CHECK:       stlxr
long exchange(long *place, long old, long new) {
  return __sync_val_compare_and_swap(place, old, new);
}

// Where the registers do not suffice, the function still compiles.
// CHECK-LABEL: crowded:
int crowded(long *place) {
  long seen = __builtin_arm_ldrex(place);
  asm volatile("" ::: "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
               "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23",
               "x24", "x25", "x26", "x27", "x28", "x30");
  return __builtin_arm_strex(seen + 1, place);
}
