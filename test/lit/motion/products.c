// Each product is added up before the next is made, so that few wait in slots.
// RUN: %{moves} --target=x86_64-linux-gnu %s 2>&1 | FileCheck %s
// CHECK: ordering blocks in multiply: {{.*}} kept
typedef unsigned long u64;

void multiply(u64 *out, const u64 *a, const u64 *b) {
  unsigned __int128 sums[5] = {0};
#pragma unroll
  for (int k = 0; k < 5; k++)
#pragma unroll
    for (int i = 0; i < 5; i++)
      sums[k] += (unsigned __int128)(i > k ? 19 * a[i] : a[i]) * b[(k + 5 - i) % 5];
  u64 carry = 0;
#pragma unroll
  for (int k = 0; k < 5; k++)
    carry = (sums[k] += carry) >> 51;
  sums[0] += 19 * carry;
#pragma unroll
  for (int k = 0; k < 5; k++)
    out[k] = (u64)sums[k] & ((1UL << 51) - 1);
}
