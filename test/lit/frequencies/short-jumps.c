// A side path goes where short jumps reach it, unless the program says that it is rare.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -S %s -o - -DHINTED | FileCheck %s --check-prefix=HINTED
#ifdef HINTED
#define RARE(test) __builtin_expect(test, 0)
#else
#define RARE(test) __builtin_expect_with_probability(test, 1, 0.05)
#endif
#define FOUR(call) call; call; call; call;
#define LONG(call) FOUR(FOUR(call))
void early(int), late(int), side(void), end(void);

// CHECK:  callq early
// CHECK:  callq side
// CHECK:  callq late
// HINTED: callq early
// HINTED: callq late
// HINTED: callq side
int choose(int which, volatile int *flag) {
  if (__builtin_expect_with_probability(which, 1, 0.7)) {
    LONG(early(1))
    if (RARE(*flag)) side();
    end();
    return 1;
  }
  LONG(late(2))
  return 2;
}
