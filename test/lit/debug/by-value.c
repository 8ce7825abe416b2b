// Outside the frame, a by-value parameter must still be found.
// RUN: %{clang} -O2 -g %s -o %t
// RUN: gdb-multiarch -nx -batch -ex 'break 12' -ex run -ex 'print point' %t | FileCheck %s
// CHECK: x = 11, y = 22, z = 33
struct Point { long x, y, z; };
volatile long sink;
__attribute__((noinline)) long grow(long v) { return sink + v; }
__attribute__((noinline)) long place(struct Point point, long *list, long full, long item) {
  if (__builtin_expect(full, 0))
    sink = grow(point.x);
  list[0] = item;
  sink = item;
  if (__builtin_expect(item == 99, 0))
    sink = grow(point.y) + 1;
  return item;
}
int main(void) {
  long list[1];
  return place((struct Point){11, 22, 33}, list, sink, sink + 4) != 4;
}
