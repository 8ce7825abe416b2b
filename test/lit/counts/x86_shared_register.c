// TARGET: x86_64
// FLAGS: -O2 -fno-unroll-loops -fno-slp-vectorize
// EXPECT: shuffle loop-stack <= 5
// WHY: Sixteen words have fifteen registers. Two that are used in turn, AABB, share one with two stores and two reloads. The count is in memory.
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define LOAD(i) unsigned first##i = state[i];
#define START(i) unsigned s##i = first##i;
#define SAVE(i) out[i] = in[i] ^ (s##i + first##i);
#define STEP(to, from, other, by) s##to += s##from; s##other = __builtin_rotateleft32(s##other ^ s##to, by);
#define MIX(a, b, c, d) STEP(a, b, d, 13) STEP(c, d, b, 10) STEP(a, b, d, 9) STEP(c, d, b, 5)

void shuffle(const unsigned *state, unsigned *out, const unsigned *in, long blocks) {
  EACH(LOAD)
  for (; blocks; blocks--, out += 16, in += 16, first12++) {
    EACH(START)
    for (int round = 0; round < 10; round++) {
      MIX(0, 4, 8, 12) MIX(1, 5, 9, 13) MIX(2, 6, 10, 14) MIX(3, 7, 11, 15)
      MIX(0, 5, 10, 15) MIX(1, 6, 11, 12) MIX(2, 7, 8, 13) MIX(3, 4, 9, 14)
    }
    EACH(SAVE)
  }
}
