// A program in which the path that reports an error is the usual one.
volatile int status = -1, sink;
__attribute__((noinline)) void report(const char *format, ...) { sink = *format; }

#define STEP(n) \
  __attribute__((noinline)) int step##n(int x) { \
    if (x < 0) { report("error " #n, x); return -1; } \
    return sink = x * n; \
  }
#define ALL(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define CALL(n) step##n(status);
ALL(STEP)

int main(void) {
  for (int i = 0; i < 1000; i++) { ALL(CALL) }
}
