// TARGET: x86_64
// FLAGS: -O2 -mavx512f
// EXPECT: stir loop-stack <= 1
// EXPECT: stir loop-instructions <= 227
// WHY: Sixteen state and sixteen key vectors fill the register file. One reload in the loop is enough.
typedef unsigned V __attribute__((vector_size(64)));
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define LOAD(i) V s##i = state[i], k##i = key[i];
#define SAVE(i) state[i] = s##i;
#define ROT(x, n) ((x) << n | (x) >> (32 - n))
#define MIX(a, b, c, d, k) s##a += s##b; s##a += k; s##d = ROT(s##d ^ s##a, 11); s##c += s##d; s##b = ROT(s##b ^ s##c, 5);
#define ROUND(a, b, c, d, e, f, g, h) MIX(0, 4, 8, 12, k##a) MIX(1, 5, 9, 13, k##b) MIX(2, 6, 10, 14, k##c) MIX(3, 7, 11, 15, k##d) \
  MIX(0, 7, 10, 13, k##e) MIX(1, 4, 11, 14, k##f) MIX(2, 5, 8, 15, k##g) MIX(3, 6, 9, 12, k##h)

void stir(V *state, const V *key, long rounds) {
  EACH(LOAD)
  do {
    ROUND(0, 1, 2, 3, 4, 5, 6, 7) ROUND(8, 9, 10, 11, 12, 13, 14, 15)
    ROUND(5, 12, 3, 10, 1, 8, 15, 6) ROUND(13, 4, 11, 2, 9, 0, 7, 14)
  } while (--rounds);
  EACH(SAVE)
}
