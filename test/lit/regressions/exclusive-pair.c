// A store between ldxr and stxr may make the pair fail for ever.
// DEFINE: %{compile} = %{clang} --target=aarch64-linux-gnu -mno-outline-atomics -fPIC -O2 -S -o - %s
// RUN: %{compile} | FileCheck %s --check-prefix=WEAK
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

#define CLOBBER_ALL                                                                             \
  asm volatile("" ::: "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", \
               "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22",     \
               "x23", "x24", "x25", "x26", "x27", "x28", "x30")

// Where the registers do not suffice, only that pair gets spill code.
// CHECK-LABEL: crowded:
// CHECK:       ldaxr
// CHECK-NOT:   [sp
// CHECK:       stlxr
// CHECK:       ldxr
// CHECK:       Spill
// CHECK:       stxr
// CHECK:       ldaxr
// CHECK-NOT:   [sp
// CHECK:       stlxr
long crowded(long *place, long mask) {
  mask = __atomic_fetch_nand(place, mask, __ATOMIC_SEQ_CST);
  long seen = __builtin_arm_ldrex(place);
  CLOBBER_ALL;
  mask += __builtin_arm_strex(seen + 1, place);
  return __atomic_fetch_nand(place, mask, __ATOMIC_SEQ_CST);
}

// And only on the path that is short of them.
// CHECK-LABEL: seldom_crowded:
// CHECK:       ldxr
// CHECK-NOT:   [sp
// CHECK:       stxr
int seldom_crowded(long *place) {
  long seen = __builtin_arm_ldrex(place);
  if (__builtin_expect(seen == 7, 0))
    CLOBBER_ALL;
  return __builtin_arm_strex(seen + 1, place);
}

extern long global;
void use(long *);

// An address from the global offset table is a load too.
// CHECK-LABEL: address:
// CHECK:       ldxr
// CHECK-NOT:   ldr
// CHECK:       stxr
int address(long *place) {
  use(&global);
  return __builtin_arm_strex(__builtin_arm_ldrex(place) ^ (long)&global, place);
}

// Nor may the prologue go there.
// WEAK-LABEL: weak:
// WEAK:       ldaxr
// WEAK-NOT:   [sp
// WEAK:       stlxr
long weak(long *place, long old, long new) {
  long seen = old;
  if (__builtin_expect(!__atomic_compare_exchange_n(place, &seen, new, 1, 5, 5), 1))
    return 0;
  use((long *)new);
  return old;
}
