// The outliner deletes the debug instructions among the code that it takes. Ours come after it.
// RUN: %{clang} --target=aarch64-linux-gnu -Oz -g -c %s -o %t.o
// RUN: llvm-nm %t.o | grep OUTLINED_FUNCTION
// RUN: llvm-dwarfdump --name=lost %t.o | FileCheck %s
// The register does not hold the argument to the function's end.
// CHECK-NOT: DW_AT_location{{.}}(DW_OP_reg1
// CHECK:     DW_AT_name
volatile long sink, second, third;
void clobber(void);
#define SHAPE(name) long name(long kept, long lost, long other) { \
  sink = 0; long sum = sink + 3; second = kept * lost; third = lost * other + sum; \
  sink = kept ^ other; second = 7; third = sum; clobber(); sink = __COUNTER__; return kept + sum; }
SHAPE(f)
SHAPE(g)
SHAPE(h)
