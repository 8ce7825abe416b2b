#include <stdio.h>
#include <stdlib.h>

struct List { long *items, used, capacity; };
void usual(int);
__attribute__((cold)) void rare(int);

void append(struct List *list, long item) {
  if (list->used == list->capacity)
    list->items = realloc(list->items, (list->capacity *= 2) * sizeof item);
  list->items[list->used++] = item;
}

int check(int status) {
  if (status < 0) {
    fprintf(stdout, "error %d\n", status);
    return -1;
  }
  usual(status);
  return 0;
}

void hinted(int status) {
  if (__builtin_expect(status < 0, 1))
    printf("error %d\n", status);
  usual(status);
}

void coldCall(int *p) {
  if (p)
    rare(*p);
}

void dispatch(int kind) {
#define CASE(n) case n: asm volatile("// " #n); usual(kind); break;
  switch (kind) {
    CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10)
  default: abort();
  }
}
