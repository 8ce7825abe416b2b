// TARGET: aarch64
// FLAGS: -O2 -fno-unroll-loops
// EXPECT: blend loop-stack <= 0
// EXPECT: blend loop-moves <= 0
// WHY: Sixteen sums, fifteen keys and one temporary are just 32 vectors, so each new sum must take the register of an old one.
typedef unsigned V __attribute__((vector_size(16)));
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define LOAD(i) V s##i = state[i], k##i = key[i];
#define SAVE(i) state[i] = s##i;
#define MIX(a, b, c, d, k) s##a += s##b; s##a ^= k; s##d -= s##a; s##c ^= s##d; s##b += s##c;

void blend(V *state, const V *key, long rounds) {
  EACH(LOAD)
  do {
    MIX(0, 4, 8, 12, k0) MIX(1, 5, 9, 13, k1) MIX(2, 6, 10, 14, k2) MIX(3, 7, 11, 15, k3)
    MIX(0, 5, 10, 15, k4) MIX(1, 6, 11, 12, k5) MIX(2, 7, 8, 13, k6) MIX(3, 4, 9, 14, k7)
    MIX(4, 0, 13, 10, k8) MIX(5, 1, 14, 11, k9) MIX(6, 2, 15, 8, k10) MIX(7, 3, 12, 9, k11)
    MIX(8, 1, 4, 15, k12) MIX(9, 2, 5, 12, k13) MIX(10, 3, 6, 13, k14) MIX(11, 0, 7, 14, k2)
  } while (--rounds);
  EACH(SAVE)
}
