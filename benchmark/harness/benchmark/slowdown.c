/* Linked into a program, adds 1% to its processor time. The timing method must find it. */
#include <time.h>

static double processorSeconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &Now);
  return Now.tv_sec + Now.tv_nsec * 1e-9;
}

__attribute__((destructor(101))) static void wasteTime(void) {
  double End = 1.01 * processorSeconds();
  while (processorSeconds() < End)
    for (volatile int Turn = 0; Turn < 1000; ++Turn)
      ;
}
