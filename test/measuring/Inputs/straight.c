/* Every kind of overhead, in functions without a branch that each run once. */
#define APART __attribute__((noinline))
#define EACH(DO)                                                               \
  DO(A) DO(B) DO(C) DO(D) DO(E) DO(F) DO(G) DO(H) DO(I) DO(J) DO(K) DO(L) DO(M)
#define LOAD(Name) long Name = Number;
#define UPDATE(Name) Name ^= Mask;
#define USE(Name) Number = Number * Name;

typedef int Vector __attribute__((vector_size(16)));
volatile long Number;
volatile double Real;
volatile Vector Lanes;

APART void take(long X, double Y, double Z) { Number = X, Real = Y, Real = Z; }

APART void integers(void) {
  EACH(LOAD) take(1, 2, 3);
  long Mask = Number;
  EACH(UPDATE) take(1, 2, 3);
  EACH(USE)
}

APART double reals(double X, double Y) {
  take(0, Y, X);
  return X * Y;
}

APART Vector vectors(Vector X, Vector Y) {
  Lanes = X + Y;
  Lanes = X - Y;
  return Y;
}

/* The constant is built again after the call, which is no overhead. */
APART void rebuilt(void) {
  EACH(LOAD) take(0x123456789abc, 0, 0);
  take(0x123456789abc, 0, 0);
  EACH(USE)
}

int main(void) {
  integers();
  Real = reals(Real, Real);
  Lanes = vectors(Lanes, Lanes);
  rebuilt();
}
