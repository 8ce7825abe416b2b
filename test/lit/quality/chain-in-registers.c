// Sixteen words are updated in turn, each from the last. One that is updated in
// its slot would make every step wait for memory, and nearly double the time.
// RUN: %{x86_64} -O2 %s | FileCheck %s
// CHECK:     Inner Loop Header
// CHECK-NOT: {{(add|xor|rol)l.*, .*}}(%rsp)
// CHECK:     jne
#define STEP(a, b, c, n) x[a] += x[b], x[c] = __builtin_rotateleft32(x[c] ^ x[a], n)
#define MIX(a, b, c, d) STEP(a, b, d, 16), STEP(c, d, b, 12), STEP(a, b, d, 8), STEP(c, d, b, 7)

void stir(unsigned *state, long rounds) {
  unsigned x[16];
  __builtin_memcpy(x, state, sizeof x);
  do {
    MIX(0, 4, 8, 12), MIX(1, 5, 9, 13), MIX(2, 6, 10, 14), MIX(3, 7, 11, 15);
    MIX(0, 5, 10, 15), MIX(1, 6, 11, 12), MIX(2, 7, 8, 13), MIX(3, 4, 9, 14);
  } while (--rounds);
  __builtin_memcpy(state, x, sizeof x);
}
