/* Linked into a program with counters. Writes them to PROGRAM.counts when it exits. */
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

extern uint64_t dlhybrid_counters[], dlhybrid_counters_size;

/* The lowest priority runs after the program's own destructors. */
__attribute__((destructor(101))) static void writeCounters(void) {
  char Path[PATH_MAX];
  snprintf(Path, sizeof Path, "%s.counts", program_invocation_name);
  FILE *File = fopen(Path, "wb");
  size_t Size = dlhybrid_counters_size;
  if (!File || fwrite(dlhybrid_counters, 8, Size, File) != Size || fclose(File)) {
    perror(Path);
    _exit(1);
  }
}

/* Programs hash addresses. The heap follows .bss, which this keeps from moving with the code. */
__attribute__((used, aligned(1 << 25))) static char HeapAnchor;

/* The clock stands still, since programs seed their hashes and their sorts' pivots from it. */
enum { Now = 1000000000 };

time_t __wrap_time(time_t *Result) { return Result ? *Result = Now : Now; }

int __wrap_gettimeofday(struct timeval *Result, void *Zone) {
  *Result = (struct timeval){.tv_sec = Now};
  return 0;
}
