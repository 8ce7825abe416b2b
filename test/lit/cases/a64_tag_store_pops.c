// FLAGS: --target=aarch64-linux-gnu -march=armv8.5-a+memtag -O2
// EXPECT: compiles
// LLVM folds the stack adjustment of a moved epilogue into a store of a memory tag.
#include <arm_acle.h>
long g;
long f(long p, long v) {
  if (__builtin_expect(p & 1, 0)) {
    _Alignas(16) char local[16];
    __arm_mte_set_tag(local);
  }
  g = v;
  if (p & 2) g += *(long *)&g * p;
  return v;
}
