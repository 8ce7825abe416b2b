// `key` waits in a slot across the rare call, and is in a register again after the epilogue.
// RUN: %{clang} -O2 -g %s -o %t
// RUN: gdb-multiarch -nx -batch -ex 'break fill' -ex run -ex finish -ex 'display key' \
// RUN:   -ex 'python while gdb.selected_frame().name() == "get": gdb.execute("nexti")' %t \
// RUN:   | grep '^1: key' | uniq -c | FileCheck %s --implicit-check-not=key
// CHECK: {{[5-9]|1[0-9]}} 1: key = 1{{$}}
#include <stdio.h>
volatile long sink;
__attribute__((noinline)) void fill(long *p) { *p = 1234; }
__attribute__((noinline)) long get(long *table, long key) {
  long extra = 7;
  long found = table[key & 3];
  if (__builtin_expect(found < 0, 0)) {
    fill(&extra);
    found = extra;
  }
  sink = found;
  sink = key;
  return found + key;
}
__attribute__((noinline)) long outer(long *t, long k) { volatile long mine[4] = {111,222,333,444}; return get(t, k) + mine[0]; }
int main(void) {
  long t[4] = {10, -1, 30, 40};
  printf("%ld\n", outer(t, 0) + outer(t, 1));
}
