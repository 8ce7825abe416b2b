/* Linked into a program with counters. Writes them to PROGRAM.counts when it exits. */
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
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
