// Both inner loops scan a whole line, behind a few guards. They are aligned, as without the plugin.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// CHECK:      .p2align 4
// CHECK:      This Loop Header
// CHECK:      .p2align 4
// CHECK-NEXT: .LBB
// CHECK-NEXT: This Inner Loop Header
// CHECK:      .p2align 4
// CHECK-NEXT: .LBB
// CHECK-NEXT: This Inner Loop Header

// A hint keeps its own odds.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -S %s -o /dev/null -mllvm -filter-print-funcs=hinted \
// RUN:   -mllvm -print-after=dlhybrid-weigh-edges,dlhybrid-weigh-for-layout 2>&1 | FileCheck %s --check-prefix=HINT
// HINT:     After Weigh edges as predicted
// HINT:     (70.00%)
// HINT:     After Weigh edges for the layout
// HINT:     (70.00%)
long free_crossings(const char *grid, long width, long count, const long *from, const long *to, const char *taken) {
  long found = 0;
  for (long line = 0; line < count; line++) {
    if (taken[line] || from[line] > to[line]) continue;
    long at = from[line];
    while (at <= to[line] && !grid[at * width + line]) at++;
    if (at <= to[line]) continue;
    at = from[line];
    while (at <= to[line] && !grid[line * width + at]) at++;
    found += at > to[line];
  }
  return found;
}

void hinted(volatile int *p, int a, int b) {
  if (__builtin_expect_with_probability(a, 1, 0.7))
    *p = 1;
  *p = 2;
  if (b)
    *p = 3;
}
