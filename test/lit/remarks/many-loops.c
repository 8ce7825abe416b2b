// Every loop that reloads gets its remark, however many loops there are.

// RUN: %{clang} --target=x86_64-linux-gnu -O1 -Rpass-missed=regalloc -c %s -o %t.o 2>&1 \
// RUN:   | grep 'generated in loop' | count 16

#define LOOP \
  while (*more) \
    __asm__ volatile("" ::: "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", \
                     "r11", "r12", "r13", "r14", "r15");
#define FOUR(code) code code code code

void loops(volatile int *more) { FOUR(FOUR(LOOP)) }
