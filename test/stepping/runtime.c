/* The clock of a stepped program, and a heap whose addresses are the same in
   every build. */
#include <string.h>
#include <sys/mman.h>

unsigned ticks;

__attribute__((noinline)) void atWantedTick(void) { __asm__ volatile(""); }

/* Only the -O0 build calls this. gdb names the next tick to stop at. */
volatile unsigned wantedTick;
void tick(void) {
  if (++ticks == wantedTick)
    atWantedTick();
  __asm__ volatile("");
}

void poison(char *Begin, char *End) { memset(Begin, 0xa5, End - Begin); }

/* The linker sends the program's calls here, and the C library's too. */
void *__wrap_malloc(size_t Size) {
  static size_t *Next;
  if (!Next)
    Next = mmap((void *)0x2000000000, 1UL << 32, PROT_READ | PROT_WRITE,
                MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  size_t *Block = Next + 2;
  Block[-1] = Size;
  Next = Block + (Size + 15) / 16 * 2;
  return Block;
}

void *__wrap_calloc(size_t Count, size_t Size) {
  return __wrap_malloc(Count * Size);
}

void *__wrap_realloc(size_t *Old, size_t Size) {
  if (Old && Size <= Old[-1])
    return Old;
  void *New = __wrap_malloc(Size);
  return Old ? memcpy(New, Old, Old[-1]) : New;
}

void __wrap_free(void *Block) {}
