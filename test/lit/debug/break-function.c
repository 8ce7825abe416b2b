// At a function's breakpoint its arguments are visible, also behind a landing pad or a patch area.
// DEFINE: %{break} = gdb-multiarch -nx -batch -ex 'break append' -ex run %t | FileCheck %s
// RUN: %{clang} -O2 -g -fcf-protection %s -o %t && %{break}
// RUN: %{clang} -O2 -g -fcf-protection -fpatchable-function-entry=5 %s -o %t && %{break}
// CHECK: append (list={{.*}}0x{{.*}}, item={{.*}}40)
//
// The patch area still starts after the landing pad.
// RUN: %{clang} -O2 -g -fcf-protection -fpatchable-function-entry=5 -S %s -o - | FileCheck %s --check-prefix=PATCH
// RUN: %{clang} -O2 -g --target=aarch64-linux-gnu -mbranch-protection=bti -fpatchable-function-entry=5 -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=PATCH
// PATCH:      {{^}}append:
// PATCH:      {{endbr64|hint.#34|bti.c}}
// PATCH-NEXT: .Lpatch
#include <stdio.h>
#include <stdlib.h>
struct list { long *items; long used, room; };
__attribute__((noinline)) void enlarge(struct list *l) {
  l->room = l->room * 2 + 100;
  l->items = realloc(l->items, l->room * sizeof(long));
}
__attribute__((noinline)) long append(struct list *list, long item) {
  if (list->used == list->room)
    enlarge(list);
  list->items[list->used++] = item;
  return list->used;
}
int main(void) {
  struct list l = {0};
  for (long i = 0; i < 10; i++) append(&l, i + 40);
  printf("%ld\n", l.used);
}
