// No instruction can copy SIL or R8B to AH.
// RUN: %{clang} -O2 %s -o %t && %t
__attribute__((noinline)) unsigned join(unsigned char low, unsigned char high) {
  register unsigned char al asm("al") = low;
  register unsigned char ah asm("ah") = high;
  unsigned both;
  asm volatile("movzwl %%ax, %0" : "=r"(both) : "r"(al), "r"(ah));
  return both;
}

volatile unsigned char one = 1;
int main(void) { return join(one, one + 1) != 0x201; }
