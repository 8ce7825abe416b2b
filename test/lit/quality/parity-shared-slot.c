// Two values that are live together but never in memory together share a slot.
// RUN: %{x86_64} -O2 %s | FileCheck %s
// CHECK:     movsd {{.*}}, [[SLOT:-[0-9]+]](%rsp) # 8-byte Spill
// CHECK:     movsd {{.*}}, [[SLOT]](%rsp) # 8-byte Spill

#define OTHERS                                                                 \
  "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",     \
      "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#define CROWD_OUT_ALL_BUT(kept) __asm__ volatile("" : "+x"(kept) : : "xmm1", OTHERS)

void turns(double a, double b, volatile double *out) {
  CROWD_OUT_ALL_BUT(a);
  *out = a + b;
  __asm__ volatile("" : "+x"(a), "+x"(b));
  CROWD_OUT_ALL_BUT(b);
  *out = a * b;
}
