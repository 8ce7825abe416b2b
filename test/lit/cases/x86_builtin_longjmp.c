// FLAGS: --target=x86_64-linux-gnu -O2
// EXPECT: runs
// No slot can be reached once the code has rewritten rsp.
static void *env[5];
__attribute__((noinline)) void jump(void) { __builtin_longjmp(env, 1); }
int main(void) { if (!__builtin_setjmp(env)) jump(); }
