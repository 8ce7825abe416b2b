// A tail call that is not taken clobbers nothing.
// RUN: %{clang} -Os -g %s -o %t
// RUN: llvm-objdump -d --disassemble-symbols=pick %t | grep 'jge*.*<other>'
// RUN: gdb-multiarch -nx -batch -ex 'break 12' -ex run -ex 'print square' %t | FileCheck %s
// CHECK: = 49
volatile long sink;
__attribute__((noinline)) long other(long v, long which) { sink = which; return sink + v; }
__attribute__((noinline)) long pick(long v, long which) {
  long square = v * v;
  sink = square;
  if (which > 5) return other(v, which);
  sink = which;
  return square + sink;
}
int main(void) { return pick(sink + 7, sink + 2) != 51; }
