// __builtin_longjmp arrives with no base pointer, so a reload must wait for it.
// RUN: %{clang} -O2 %s -o %t && %t
// RUN: %{clang} -O2 %s -mllvm '-dlhybrid-simplest=*' -o %t && %t
static void *buffer[5];
volatile long size = 8;

__attribute__((noinline)) void jump(void *a, void *b) {
  asm volatile("xorl %%ebx, %%ebx" ::"r"(a), "r"(b) : "rbx", "memory");
  __builtin_longjmp(buffer, 1);
}

__attribute__((noinline)) long run(long a, long b) {
  _Alignas(64) char aligned[64];
  char array[size];
  if (!__builtin_setjmp(buffer))
    jump(aligned, array);
  return a * b;
}

int main(void) { return run(size, size + 1) != 72; }
