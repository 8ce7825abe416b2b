// The subtraction overwrites the constant's register, so that has several
// definitions. The constant is still loaded again after the call, not spilled.
// RUN: %{x86_64} -O2 %s | FileCheck %s --implicit-check-not=Spill
// CHECK: callq
// CHECK: .LCPI0_0(%rip)

typedef int Four __attribute__((vector_size(16)));
Four mix(Four);

Four twice(Four a) {
  const Four key = {1, 2, 3, 4};
  return key - mix((a ^ key) + (a & key));
}
