// LLVM's passes that take a debug instruction for code meet none, and each returns to its place.
// DEFINE: %{dumps} = -O2 -g %s -o /dev/null -mllvm -print-after=dlhybrid-show-debug
// RUN: %{clang} --target=x86_64-linux-gnu -S %{dumps} -mllvm -print-before=x86-fixup-inst-tuning 2>&1 \
// RUN:   | FileCheck %s -DSUM=IMUL64
// RUN: %{clang} --target=aarch64-linux-gnu -S %{dumps} -mllvm -print-before=aarch64-ldst-opt,postmisched 2>&1 \
// RUN:   | FileCheck %s -DSUM=MADDX

// CHECK:      IR Dump Before
// CHECK-NOT:  DBG_
// CHECK:      IR Dump After Show debug instructions
// CHECK:      [[SUM]]
// CHECK-NEXT: DBG_{{.*}}"product"
void scale(long *to, long a, long b) {
  long product = a * b;
  to[0] = product;
  to[1] = b;
}
