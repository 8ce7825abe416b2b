// -Rpass-missed=regalloc reports per loop and per function, in greedy's words.
// Each asm leaves no register alone, so every allocator must spill here.

// DEFINE: %{flags} = --target=x86_64-linux-gnu -O1 -Rpass-missed=regalloc -c %s -o %t.o
// RUN: %{clang} %{flags} 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: clang %{flags} 2>&1 | FileCheck %s --implicit-check-not=remark:

// RUN: %{clang} %{flags} -fsave-optimization-record -foptimization-record-passes=regalloc \
// RUN:   -foptimization-record-file=%t.yaml
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

#define CLOBBER_ALL() \
  __asm__ volatile("" ::: "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", \
                   "r11", "r12", "r13", "r14", "r15")

// CHECK: spills.c:[[#@LINE+1]]:1: remark: 1 spills {{1(\.0+e\+00)?}} total spills cost 1 reloads {{1(\.0+e\+00)?}} total reloads cost generated in function [-Rpass-missed=regalloc]
long straight(long value) {
  CLOBBER_ALL();
  return value;
}

void nothing(void) {}

// The inner loop comes first, and the outer one includes it.
// CHECK: spills.c:[[#@LINE+5]]:5: remark: 1 reloads {{.*}}generated in loop
// CHECK: remark: {{.*}}2 reloads {{.*}}generated in loop
// CHECK: spills.c:[[#@LINE+1]]:1: remark: {{.*}}spills cost {{.*}}generated in function
void nested(volatile int *outer, volatile int *inner) {
  while (*outer)
    while (*inner)
      CLOBBER_ALL();
}

// YAML:      --- !Missed
// YAML-NEXT: Pass: regalloc
// YAML-NEXT: Name: SpillReloadCopies
// YAML:      Function: straight
// YAML:      - NumSpills: '1'
// YAML:      - TotalSpillsCost: '1'
// YAML:      - NumReloads: '1'
// YAML:      - TotalReloadsCost: '1'
// YAML:      Name: LoopSpillReloadCopies
// YAML:      Function: nested
