// Under -enable-ipra the callee in the loop clobbers almost nothing, however
// many other callees, each with a mask of its own, come before it.
// RUN: %{x86_64} -O2 -mllvm -enable-ipra %s | FileCheck %s
// RUN: %{aarch64} -O2 -mllvm -enable-ipra %s | FileCheck %s

// CHECK-LABEL: totals:
// CHECK: Inner Loop Header
// CHECK-NOT: {{Spill|Reload}}
// CHECK: {{(jne|cbnz).*LBB}}
volatile long counter;
void outside(void);
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define SEVENTY(X) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4) TEN(X, 5) TEN(X, 6) TEN(X, 7)
#define DEFINE(n) __attribute__((noinline)) static void leaf##n(void) { counter += n; }
#define CALL(n) leaf##n();
#define LOAD(n) long sum##n = cells[n];
#define ADD(n) sum##n += *cells;
#define STORE(n) cells[n] = sum##n;
SEVENTY(DEFINE)
DEFINE(99)

void totals(volatile long *cells) {
  SEVENTY(CALL)
  outside();
  TEN(LOAD, 1)
  do {
    leaf99();
    TEN(ADD, 1)
  } while (*cells);
  TEN(STORE, 1)
}
