// Loads sink to their uses past a store of another type, but not past one that
// may overlap them, a volatile access, an atomic one or a call.
// RUN: %{moves} --target=x86_64-linux-gnu %s 2>&1 | FileCheck %s --implicit-check-not=sinking
// RUN: %{moves} --target=aarch64-linux-gnu %s 2>&1 | FileCheck %s --implicit-check-not=sinking
// CHECK: sinking values in past_other_type: {{.*}} kept
#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH(X) EIGHT(X, 0) EIGHT(X, 01) EIGHT(X, 02) EIGHT(X, 03) EIGHT(X, 04)
#define LOAD(n) long v##n = in[3 * n];
#define STORE(n) out[n] = v##n;
#define CASE(name, between)                                                    \
  void name(const int *in, long *out, int *same, volatile long *port, int c) { \
    EACH(LOAD)                                                                 \
    if (c)                                                                     \
      between;                                                                 \
    EACH(STORE)                                                                \
  }
void call(void);

CASE(past_other_type, out[99] = 1)
CASE(past_same_type, *same = 1)
CASE(past_volatile, *port = 1)
CASE(past_atomic, __atomic_store_n(out + 99, 1, __ATOMIC_RELEASE))
CASE(past_call, call())
