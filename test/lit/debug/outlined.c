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

// Nor does a variable keep its first value if the second was assigned in outlined code.
// RUN: llvm-dwarfdump --name=state %t.o | FileCheck %s --check-prefix=STATE
// STATE-NOT: DW_AT_const_value
// STATE:     DW_AT_name
#define STEPS(name) void name(long factor) { \
  int state = 1; clobber(); sink = __COUNTER__; second = factor * third; \
  state = 2; third = second * factor + sink; clobber(); sink = __COUNTER__; }
STEPS(i)
STEPS(j)
STEPS(k)
