// At -Og a reload that a fake use reads must stay if a call reads it after vzeroupper.
// RUN: %{clang} --target=x86_64-linux-gnu -Og -mavx2 -S -o - %s | FileCheck %s
struct sums { double part[4]; };
void record(double);
double last(double);

// CHECK-LABEL: passed:
// CHECK:       callq record
// CHECK:       %xmm0 {{.*}} Reload
// CHECK:       vzeroupper
// CHECK-NEXT:  jmp last
double passed(struct sums *s, const double *x) {
  double argument;
  {
    double doubled = *x * 2;
    record(doubled);
    argument = doubled;
  }
  __builtin_memset(s, 0, sizeof *s);
  return last(argument);
}
