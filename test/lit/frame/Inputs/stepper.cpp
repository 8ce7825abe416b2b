// Runs each shape one instruction at a time, on each of its paths, and prints
// the results. At each stop the unwinder must recover the caller's return
// address, stack pointer and callee-saved registers; a fault adds a line. The
// signal's own frame overwrites what lies below the stack pointer, so a slot
// that is used outside the frame shows in the results.
//
// Link it with stepped.ld. With --no-steps it only prints the results.
#include "shapes.h"

#include <initializer_list>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unwind.h>

extern "C" {
extern char steppedBegin[], steppedEnd[], returned[], checked[];
uintptr_t callerStack, firstMark;
/// Calls function(state, path, 3, 4, ..., 10), with firstMark + N in the
/// register numbered N, and then checkReturn.
long callMarked(State *state, long path, long (*function)(State *, long, long));
void checkReturn();
}

static bool isStepped(const char *at) {
  return at >= steppedBegin && at < steppedEnd;
}

static void protect(int access) {
  if (mprotect(steppedBegin, steppedEnd - steppedBegin, access))
    __builtin_trap();
}

#ifdef __x86_64__
static const int calleeSaved[] = {3, 6, 12, 13, 14, 15};
asm(R"(
  .text
callMarked:
  .cfi_startproc
  .irp r, rbx, rbp, r12, r13, r14, r15
  push %\r
  .cfi_adjust_cfa_offset 8
  .cfi_rel_offset %\r, 0
  .endr
  .irp n, 0, 10, 9, 8, 7
  pushq $\n
  .cfi_adjust_cfa_offset 8
  .endr
  mov firstMark(%rip), %rax
  lea 3(%rax), %rbx
  lea 6(%rax), %rbp
  .irp n, 12, 13, 14, 15
  lea \n(%rax), %r\n
  .endr
  mov %rsp, callerStack(%rip)
  mov %rdx, %rax
  mov $3, %edx
  mov $4, %ecx
  mov $5, %r8d
  mov $6, %r9d
  call *%rax
returned:
  mov %rax, 32(%rsp)
  call checkReturn
checked:
  add $32, %rsp
  .irp r, rax, r15, r14, r13, r12, rbp, rbx
  pop %\r
  .endr
  ret
  .cfi_endproc

  .globl probeStack
probeStack:
  ret
)");

static char *stoppedAt(mcontext_t &at) { return (char *)at.gregs[REG_RIP]; }
static char *stackAt(mcontext_t &at) { return (char *)at.gregs[REG_RSP]; }

// The code cannot run until a fault has turned the trap flag on. The first stop
// outside it undoes both, so callees run at full speed.
static const greg_t trapFlag = 0x100;

static void setTraps() { protect(PROT_READ); }

static bool isStop(int signal, siginfo_t *info, mcontext_t &at) {
  if (signal == SIGSEGV && info->si_addr == stoppedAt(at) &&
      isStepped(stoppedAt(at))) {
    protect(PROT_READ | PROT_EXEC);
    at.gregs[REG_EFL] |= trapFlag;
    return true;
  }
  return signal == SIGTRAP;
}

static void stepOver(mcontext_t &at) {
  greg_t *regs = at.gregs;
  if (!isStepped(stoppedAt(at))) {
    regs[REG_EFL] &= ~trapFlag;
    setTraps();
  } else if (!memcmp(stoppedAt(at), "\xf3\x48\xa5", 3)) {
    // rep movsq would stop at each word.
    greg_t bytes = 8 * regs[REG_RCX];
    memcpy((void *)regs[REG_RDI], (void *)regs[REG_RSI], bytes);
    regs[REG_RDI] += bytes, regs[REG_RSI] += bytes, regs[REG_RCX] = 0;
  }
}

static bool isTrap(char *at) { return !memcmp(at, "\x0f\x0b", 2); }
#else
static const int calleeSaved[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
                                  29, 72, 73, 74, 75, 76, 77, 78, 79};
asm(R"(
  .text
callMarked:
  .cfi_startproc
  adrp x10, firstMark
  ldr x10, [x10, :lo12:firstMark]
  .irp n, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19
  str x\n, [sp, -16]!
  .cfi_adjust_cfa_offset 16
  .cfi_rel_offset x\n, 0
  add x\n, x10, \n
  .endr
  .irp n, 15, 14, 13, 12, 11, 10, 9, 8
  str d\n, [sp, -16]!
  .cfi_adjust_cfa_offset 16
  .cfi_rel_offset d\n, 0
  add x9, x10, 64 + \n
  fmov d\n, x9
  .endr
  mov x9, 9
  mov x10, 10
  stp x9, x10, [sp, -16]!
  .cfi_adjust_cfa_offset 16
  mov x9, sp
  adrp x10, callerStack
  str x9, [x10, :lo12:callerStack]
  mov x9, x2
  .irp n, 2, 3, 4, 5, 6, 7
  mov x\n, \n + 1
  .endr
  blr x9
returned:
  str x0, [sp]
  bl checkReturn
checked:
  .irp r, x0, d8, d9, d10, d11, d12, d13, d14, d15
  ldr \r, [sp], 16
  .endr
  .irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
  ldr x\n, [sp], 16
  .endr
  ret
  .cfi_endproc
)");

static char *stoppedAt(mcontext_t &at) { return (char *)at.pc; }
static char *stackAt(mcontext_t &at) { return (char *)at.sp; }

// A program cannot step itself here, so each instruction but the current one is
// a breakpoint.
static uint32_t *const code = (uint32_t *)steppedBegin;
static uint32_t *original;
static const uint32_t breakpoint = 0xd4200000, trap = 0xd4200020,
                      jumpToItself = 0x14000000;

static void patch(uint32_t *at, uint32_t instruction) {
  *at = instruction;
  __builtin___clear_cache((char *)at, (char *)(at + 1));
}

static void setTraps() {
  if (original)
    return;
  protect(PROT_READ | PROT_WRITE | PROT_EXEC);
  original = new uint32_t[(uint32_t *)steppedEnd - code];
  for (uint32_t *at = code; at < (uint32_t *)steppedEnd; ++at) {
    original[at - code] = *at;
    patch(at, breakpoint);
  }
}

static bool isStop(int signal, siginfo_t *, mcontext_t &at) {
  return signal == SIGTRAP && *(uint32_t *)at.pc == breakpoint;
}

static uint32_t *lifted;

static void stepOver(mcontext_t &at) {
  if (lifted)
    patch(lifted, breakpoint);
  lifted = (uint32_t *)at.pc;
  if (uint32_t next = original[lifted - code];
      next != jumpToItself && next != trap)
    patch(lifted, next);
}

static bool isTrap(char *at) {
  return (original ? original[(uint32_t *)at - code] : *(uint32_t *)at) == trap;
}
#endif

/// One call of a shape.
static struct Call {
  sigjmp_buf end;
  const char *ending = "returns";
  const char *fault, *faultAt;
  long *watched;
  long stops;
  uintptr_t digest;
} call;
volatile long status, stopsLeft;

static long note(long value) {
  call.digest = (call.digest ^ call.digest >> 29 ^ value) * 0x9e3779b97f4a7c15;
  return value;
}

[[noreturn]] static void endCall(const char *ending) {
  call.ending = ending;
  siglongjmp(call.end, 1);
}

static void report(const char *fault, const char *at) {
  if (!call.fault)
    call.fault = fault, call.faultAt = at;
}

static _Unwind_Reason_Code checkCaller(_Unwind_Context *frame, void *isRight) {
  char *at = (char *)_Unwind_GetIP(frame);
  if (at != returned && at != checked)
    return _URC_NO_REASON;
  bool matches = _Unwind_GetCFA(frame) == callerStack;
  for (int number : calleeSaved)
    matches = matches && _Unwind_GetGR(frame, number) == firstMark + number;
  *(bool *)isRight = matches;
  return _URC_END_OF_STACK;
}

// A wrong table may crash the unwinder, or send it round in a circle.
static sigjmp_buf unwinderCrash;
static volatile bool isUnwinding;

static bool findsCaller() {
  static bool isRight;
  static int framesLeft;
  isRight = false, framesLeft = 8, isUnwinding = true;
  if (!sigsetjmp(unwinderCrash, 0))
    _Unwind_Backtrace(
        [](_Unwind_Context *frame, void *) {
          return framesLeft-- ? checkCaller(frame, &isRight)
                              : _URC_END_OF_STACK;
        },
        nullptr);
  isUnwinding = false;
  return isRight;
}

void checkReturn() {
  if (!findsCaller())
    report("lost register", steppedBegin);
}

static void inspect(mcontext_t &at) {
  if (!findsCaller())
    report("wrong unwinding", stoppedAt(at));
  if (call.watched && (char *)call.watched < stackAt(at))
    report("freed local", stoppedAt(at));
  if (stopsLeft && !(stopsLeft = stopsLeft - 1))
    idle();
  if (++call.stops > 20000)
    endCall("runs away");
}

static void onSignal(int signal, siginfo_t *info, void *context) {
  if (isUnwinding)
    siglongjmp(unwinderCrash, 1);
  mcontext_t &at = ((ucontext_t *)context)->uc_mcontext;
  bool isOurs = isStepped(stoppedAt(at)), goesOn = isStop(signal, info, at);
  if (goesOn && isOurs)
    inspect(at);
  if (isOurs && isTrap(stoppedAt(at)))
    endCall("traps");
  if (!goesOn)
    endCall("crashes");
  stepOver(at);
}

long opaque(long value) { return note(value) * 3UL + 1; }
long same(long value) { return value; }
double opaqueReal(double value) { return value * 1.5; }
void fill(long *cells, long value) { cells[0] = cells[1] = value; }
long many(long a, long b, long c, long d, long e, long f, long g, long h,
          long i, long j) {
  for (long each : {a, b, c, d, e, f, g, h, i, j})
    note(each);
  return a ^ j;
}
template <int Words> long ends(Big<Words> copy) {
  return note(copy.cells[0]) ^ note(copy.cells[Words - 1]);
}
template long ends(Big<3>);
template long ends(Big<30>);
template long ends(Big<480>);
template long ends(Big<640>);
template long ends(Big<5000>);
void raiseIf(long value) {
  if (value)
    fail(value);
}
void fail(long value) {
  call.watched = nullptr;
  throw value;
}
void quit(long value) {
  note(value);
  if (!findsCaller())
    report("wrong unwinding", (char *)__builtin_return_address(0));
  endCall("quits");
}
void quitMany(long a, long b, long c, long d, long e, long f, long g, long h,
              long i, long j) {
  quit(many(a, b, c, d, e, f, g, h, i, j));
}
void idle() { endCall("idles"); }
void watch(long *local) { call.watched = local; }

static void run(const Shape &shape, long path, bool takesSteps) {
  static long cells[16];
  static State state;
  for (long &cell : cells)
    cell = &cell - cells + 1;
  state = {cells, 2, 0.5};
  call = {};
  status = stopsLeft = 0;
  // What an earlier call left on the stack must not pass for a saved register.
  firstMark += 0x100;
  if (takesSteps)
    setTraps();
  if (!sigsetjmp(call.end, 1)) {
    try {
      note(callMarked(&state, path, shape.function));
    } catch (long thrown) {
      call.ending = "throws";
      note(thrown);
    }
    for (long cell : cells)
      note(cell);
    note(state.used), note(status), note(__builtin_bit_cast(long, state.real));
  }
  printf("%s %#lx %s %lx\n", shape.name, path, call.ending, call.digest);
  if (takesSteps && !call.stops)
    report("no stop", steppedBegin);
  if (call.fault)
    printf("%s %#lx has a fault: %s at steppedBegin+%#tx\n", shape.name, path,
           call.fault, call.faultAt - steppedBegin);
}

int main(int count, char **arguments) {
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  for (int signal : {SIGTRAP, SIGILL, SIGSEGV, SIGBUS, SIGFPE, SIGABRT})
    sigaction(signal, &action, nullptr);
  bool takesSteps = count < 2 || strcmp(arguments[1], "--no-steps");
  for (const Shape *shape = shapes; shape->name; ++shape)
    for (const long *path = shape->paths; *path >= 0; ++path)
      run(*shape, *path, takesSteps);
}
