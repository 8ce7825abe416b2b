// The plan rebuilds a constant for an edge after which nothing reads it. AArch64
// expands some dead constants into code that fails the machine verifier.
// RUN: clang --target=aarch64-linux-gnu -O2 -fno-unroll-loops -emit-llvm -c %s -o %t.bc
// RUN: %{llc} -O2 -stress-regalloc=8 -print-after=virtregrewriter -filetype=null %t.bc 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='dead renamable {{[^ ]*}} = MOVi64imm'
// CHECK: Machine code for function wander
typedef unsigned long word;
void call(void);

void wander(volatile word *p, word a, word b, word c, word d) {
again:
  while (*p) {
    if (p[8] < c) {
      c = d * 0x7f7f7f7f7f7f1234 + p[5];
      d = a * 0x0101010101010133 + p[2];
      call();
    }
    c = a * 0x0101010101010133 + p[5];
    while (p[3] > b) {
      c = c * 0x7f7f7f7f7f7f1234 + p[7];
      if (p[2] < c) {
        if (p[9] == c) goto again;
        p[1] = c + c;
        if (p[8] < c) {
          p[5] = b + c;
          if (p[9] == b) goto again;
        }
      } else {
        b = a * 0x8080808080808081 + p[7];
      }
      if (p[4] < a) {
        if (p[6] < b) {
          if (p[9] == a) goto again;
        } else {
          if (p[9] == b) goto again;
          call();
        }
        if (p[9] == d) goto again;
        if (p[9] == c) goto again;
      }
    }
  }
}
