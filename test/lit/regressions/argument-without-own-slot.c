// A stack argument gets a new slot where its variable could not be followed, and where its load is not plain.
// RUN: %{clang} --target=aarch64_be-linux-gnu -O2 -g -S %s -o - | FileCheck %s
// RUN: %{clang} --target=aarch64-linux-gnu -march=armv9-a+sme -O2 -S %s -o - | FileCheck %s
// RUN: %{clang} --target=x86_64-linux-gnu -mno-sse2 -O2 -S %s -o /dev/null
// The load of the argument is no reload.
// CHECK: ldr d{{[0-9]+}}, [x29, #{{[0-9]+}}]{{$}}
// CHECK: Spill
#ifdef __ARM_FEATURE_SME
void use(void) __arm_streaming;
#else
void use(void);
#endif
volatile double sink;

void grow(double a, double b, double c, double d, double e, double f, double g, double h, double first, int n) {
  double next = first;
  do {
    use();
#ifdef __aarch64__
    __asm__ volatile("" ::: "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15");
#endif
    sink = next;
    next = next * 3 + 1;
  } while (--n);
}
