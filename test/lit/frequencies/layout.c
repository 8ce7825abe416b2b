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

// A loop around a cold call stays off the usual path.
// CHECK-LABEL: retry:
// CHECK-NOT:   {{jmp|p2align}}
// CHECK:       callq attempt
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

int attempt(void);
void one(void), other(void);
__attribute__((cold)) void back_off(void);

// The hinted branch is merged into a block that the IR lacks.
void hinted(volatile int *p, int x, int y) {
  if (x) p[0] = 1; else p[3] = p[4];
  if (__builtin_expect_with_probability(y, 1, 0.7)) one(); else other();
  p[9] = 0;
}

void retry(void) {
  while (!attempt()) back_off();
}

// Unsure guesses do not move a whole row of calls out of line.
// RUN: %{clang} --target=aarch64-linux-gnu -O2 -S %s -o - | FileCheck %s --check-prefix=HOOKS
// HOOKS-LABEL:   hooks:
// HOOKS-COUNT-6: bl hook
// HOOKS:         ret
void hook(long, long);
long hooks(const int *wanted, const long *id) {
  if (wanted[0]) hook(*id, 0);
  if (wanted[1]) hook(*id, 1);
  if (wanted[2]) hook(*id, 2);
  if (wanted[3]) hook(*id, 3);
  if (wanted[4]) hook(*id, 4);
  if (wanted[5]) hook(*id, 5);
  return id[1];
}
