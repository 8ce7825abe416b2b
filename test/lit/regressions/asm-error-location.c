// An error in assembly whose operands have changed still names the source line.
// RUN: not %{clang} --target=x86_64-linux-gnu -O2 -masm=intel -c %s -o %t 2>&1 | FileCheck %s
long wrong(long x) {
  // CHECK: asm-error-location.c:[[@LINE+1]]:
  __asm__("nonsense %0, %1" : "=r"(x) : "rm"(x));
  return x;
}
