// Runs each function of shapes.cpp one instruction at a time, on every path. At
// each stop the unwinder must recover the caller's return address, stack
// pointer and callee-saved registers. The signal's own frame overwrites what
// lies below the stack pointer, so a slot that is used outside the frame shows
// in the printed results.
#include "shapes.h"

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

extern "C" {
extern char __start_stepped[], __stop_stepped[], returned[];
uintptr_t callerStack;
/// Calls shape(state, path, 7), with mark(N) in the register numbered N.
long callMarked(State *state, long path, Shape *shape);
}

static uintptr_t mark(int number) { return 0x7700 + number; }

#ifdef __x86_64__
static const int calleeSaved[] = {3, 6, 12, 13, 14, 15};
asm(R"(
  .text
callMarked:
  .cfi_startproc
  .irp r, rbx, rbp, r12, r13, r14, r15, rax
  push %\r
  .endr
  .cfi_def_cfa_offset 64
  mov $0x7703, %ebx
  mov $0x7706, %ebp
  .irp n, 12, 13, 14, 15
  mov $0x7700 + \n, %r\n
  .endr
  mov %rsp, callerStack(%rip)
  mov %rdx, %rax
  mov $7, %edx
  pushf
  orl $0x100, (%rsp)
  popf
  call *%rax
returned:
  pushf
  andl $~0x100, (%rsp)
  popf
  .irp r, rcx, r15, r14, r13, r12, rbp, rbx
  pop %\r
  .endr
  ret
  .cfi_endproc
)");

static char *stoppedAt(ucontext_t *context) {
  return (char *)context->uc_mcontext.gregs[REG_RIP];
}
static void setTraps() {}
static void stepOver(char *) {}
#else
static const int calleeSaved[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
                                  29, 72, 73, 74, 75, 76, 77, 78, 79};
asm(R"(
  .text
callMarked:
  .cfi_startproc
  .irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
  str x\n, [sp, -16]!
  mov x\n, 0x7700 + \n
  .endr
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15
  str d\n, [sp, -16]!
  mov x9, 0x7740 + \n
  fmov d\n, x9
  .endr
  .cfi_def_cfa_offset 320
  mov x9, sp
  adrp x10, callerStack
  str x9, [x10, :lo12:callerStack]
  mov x9, x2
  mov x2, 7
  blr x9
returned:
  .irp r, d15, d14, d13, d12, d11, d10, d9, d8
  ldr \r, [sp], 16
  .endr
  .irp n, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19
  ldr x\n, [sp], 16
  .endr
  ret
  .cfi_endproc
)");

static char *stoppedAt(ucontext_t *context) {
  return (char *)context->uc_mcontext.pc;
}

// A program cannot step itself here, so each instruction but the current one is
// a breakpoint.
static uint32_t *const code = (uint32_t *)__start_stepped;
static uint32_t original[1 << 14];
static const uint32_t breakpoint = 0xd4200000;

static void patch(uint32_t *at, uint32_t instruction) {
  *at = instruction;
  __builtin___clear_cache((char *)at, (char *)(at + 1));
}

static void setTraps() {
  char *page = (char *)((uintptr_t)code & -(uintptr_t)getpagesize());
  if (__stop_stepped - __start_stepped > (long)sizeof original ||
      mprotect(page, __stop_stepped - page, PROT_READ | PROT_WRITE | PROT_EXEC))
    abort();
  for (uint32_t *at = code; at < (uint32_t *)__stop_stepped; ++at) {
    original[at - code] = *at;
    patch(at, breakpoint);
  }
}

static void stepOver(char *at) {
  static uint32_t *last;
  if (last)
    patch(last, breakpoint);
  last = (uint32_t *)at;
  patch(last, original[last - code]);
}
#endif

static long stops, faults;

static _Unwind_Reason_Code checkCaller(_Unwind_Context *frame, void *isRight) {
  if (_Unwind_GetIP(frame) != (uintptr_t)returned)
    return _URC_NO_REASON;
  bool matches = _Unwind_GetCFA(frame) == callerStack;
  for (int number : calleeSaved)
    matches = matches && _Unwind_GetGR(frame, number) == mark(number);
  *(bool *)isRight = matches;
  return _URC_END_OF_STACK;
}

static void onTrap(int, siginfo_t *, void *context) {
  char *at = stoppedAt((ucontext_t *)context);
  if (at < __start_stepped || at >= __stop_stepped)
    return;
  bool isRight = false;
  _Unwind_Backtrace(checkCaller, &isRight);
  ++stops;
  if (!isRight && ++faults < 10)
    fprintf(stderr, "wrong unwinding at stepped+%#tx\n", at - __start_stepped);
  stepOver(at);
}

long opaque(long value) { return value * 3 + 1; }
double opaqueReal(double value) { return value * 1.5; }
void fill(long *cells, long value) { cells[0] = cells[1] = value; }
long many(long a, long, long, long, long, long, long, long, long b, long c) {
  return a + b * c;
}
void raiseIf(long value) {
  if (value)
    throw value;
}

int main() {
  struct sigaction action = {};
  action.sa_sigaction = onTrap;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGTRAP, &action, nullptr);
  setTraps();
  for (Shape *const *shape = shapes; *shape; ++shape)
    for (long path = 0; path < 8; ++path) {
      long cells[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
      State state = {cells, 2, 0.5};
      long result = callMarked(&state, path, *shape);
      printf("%ld %ld %ld %g\n", result, state.used, cells[2], state.real);
    }
  return faults || stops < 1000;
}
