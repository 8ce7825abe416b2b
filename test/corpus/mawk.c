/* Runs an AWK program on a generated log, with mawk's own main function. */
#include "samples.h"
#include <unistd.h>
#undef main

int runMawk(int Argc, char **Argv);

static char Program[] = {
#embed "mawk.awk"
    , 0};
static int RealOutput;
static FILE *Captured;

/* mawk closes its output and exits, without returning. */
static void printChecksumAtExit(void) {
  char Block[4096];
  stdout = fdopen(RealOutput, "w");
  rewind(Captured);
  for (size_t Size; (Size = fread(Block, 1, sizeof Block, Captured));)
    addBytes(Block, Size);
  printChecksum();
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  Text Log = {0};
  for (int Line = 0; Line < pick(5000, 8000); ++Line)
    appendLogLine(&Log);
  FILE *Input = tmpfile();
  require(Input && (Captured = tmpfile()), "temporary files");
  for (int Copy = 0; Copy < pick(8, 3); ++Copy)
    fputs(Log.Data, Input);
  rewind(Input);
  RealOutput = dup(STDOUT_FILENO);
  dup2(fileno(Input), STDIN_FILENO);
  dup2(fileno(Captured), STDOUT_FILENO);
  atexit(printChecksumAtExit);
  char Setting[20];
  sprintf(Setting, "every=%d", pick(7, 2));
  return runMawk(4, (char *[]){"mawk", "-v", Setting, Program, NULL});
}
