// A stack argument that is changed and spilled stays where it came.
// DEFINE: %{compile} = %{clang} -O2 %s
// RUN: %{compile} --target=x86_64-linux-gnu -S -o - | FileCheck %s --check-prefix=X86
// RUN: %{compile} --target=aarch64-linux-gnu -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -S -o - | FileCheck %s --check-prefix=A64
// RUN: %{compile} --target=x86_64-linux-gnu -c -o %t.o && %{link-x86_64} %t.o -o %t && %t
// RUN: %{compile} --target=aarch64-linux-gnu -c -o %t.o && %{link-aarch64} %t.o -o %t && %{qemu} %t
#ifdef __x86_64__
#define ALL "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"
#define IN_REGISTERS long, long, long, long, long, long
#define ZEROS 0, 0, 0, 0, 0, 0
#else
#define ALL "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15", \
  "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30"
#define IN_REGISTERS long, long, long, long, long, long, long, long
#define ZEROS 0, 0, 0, 0, 0, 0, 0, 0
#endif
#pragma clang diagnostic ignored "-Wc23-extensions"
#define NOINLINE __attribute__((noinline))
#define HALVE(n) do { __asm__ volatile("" ::: ALL); sink = n; n >>= 1; } while (n > 1)
volatile long sink, hundred = 100;

// X86-LABEL: halve:
// X86-NOT:   Spill
// X86:       Inner Loop
// X86:       movq %{{.*}}, 56(%rsp) {{.*}} Spill
// A64-LABEL: halve:
// A64:       Inner Loop
// A64:       str x{{.*}}, [x29, #96] {{.*}} Spill
NOINLINE void halve(IN_REGISTERS, long n) { HALVE(n); }

NOINLINE long last(IN_REGISTERS, long n) { return n; }

// The others need the argument's bytes again.
NOINLINE long reads_again(IN_REGISTERS, long n) {
  long left = n;
  HALVE(left);
  return n;
}

NOINLINE long passes_on(IN_REGISTERS, long n) {
  long left = n;
  HALVE(left);
  return last(ZEROS, n);
}

NOINLINE long starts_over(IN_REGISTERS, long n) {
  long sum = 0;
  for (sink = 0; sum < 10; sum += sink) {
    long left = n;
    HALVE(left);
  }
  return sum;
}

int main(void) {
  halve(ZEROS, hundred);
  return sink != 3 || reads_again(ZEROS, hundred) != 100 || passes_on(ZEROS, hundred) != 100 ||
         starts_over(ZEROS, hundred) != 12;
}
