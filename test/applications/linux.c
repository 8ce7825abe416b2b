/* The kernel's first process. It tries processes, pipes, files, signals and the unwinder. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(Condition) ((Condition) ? (void)0 : (puts("init: wrong: " #Condition), exit(1)))

enum { Size = 1 << 18 };
static unsigned char Sent[Size], Received[Size];

static void leaveAfterFault(int Signal) { _exit(Signal); }

/* A child sends data through a pipe, and then touches memory that it must not. */
static void passThroughPipe(void) {
  int Ends[2], Status;
  CHECK(pipe(Ends) == 0);
  if (fork() == 0) {
    CHECK(write(Ends[1], Sent, Size) == Size);
    memset(Sent, 0, Size);
    signal(SIGSEGV, leaveAfterFault);
    *(volatile char *)mmap(0, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
    _exit(0);
  }
  for (long Done = 0, More; Done < Size; Done += More)
    CHECK((More = read(Ends[0], Received + Done, Size - Done)) > 0);
  CHECK(wait(&Status) > 0 && WEXITSTATUS(Status) == SIGSEGV);
  CHECK(memcmp(Sent, Received, Size) == 0);
  CHECK(close(Ends[0]) == 0 && close(Ends[1]) == 0);
}

static void passThroughFile(void) {
  int File = open("/new", O_RDWR | O_CREAT | O_EXCL, 0600);
  CHECK(write(File, Sent, Size) == Size && rename("/new", "/old") == 0);
  void *Mapped = mmap(0, Size, PROT_READ, MAP_SHARED, File, 0);
  CHECK(Mapped != MAP_FAILED && memcmp(Sent, Mapped, Size) == 0);
  CHECK(munmap(Mapped, Size) == 0 && close(File) == 0 && unlink("/old") == 0);
}

/* The kernel must find its way back to the entry of the system call. */
static void unwind(void) {
  static char Stack[4096];
  CHECK(mkdir("/proc", 0700) == 0 && mount("proc", "/proc", "proc", 0, 0) == 0);
  CHECK(read(open("/proc/self/stack", O_RDONLY), Stack, sizeof Stack - 1) > 0);
  fputs(Stack, stdout);
  CHECK(strstr(Stack, "entry_SYSCALL_64") || strstr(Stack, "el0t_64_sync+"));
}

int main(void) {
  for (unsigned Round = 1; Round <= 20; ++Round) {
    for (unsigned I = 0; I < Size; ++I)
      Sent[I] = (I * Round * 2654435761u) >> 24;
    passThroughPipe();
    passThroughFile();
  }
  unwind();
  puts("init: all is well");
  fflush(stdout);
  sleep(1);
  return reboot(RB_AUTOBOOT);
}
