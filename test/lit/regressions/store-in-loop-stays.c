// Each turn stores to another part of the local, so the store cannot wait for
// the end of the loop.
// RUN: %{clang} -O2 %s -o %t && %t | FileCheck %s
// CHECK: abc
#include <stdio.h>
__attribute__((noinline)) void show(const char *s){ puts(s); }
__attribute__((noinline)) void h(const unsigned char *s){
  char seen[256];
  unsigned char c;
  do { c = *s++; seen[c] = c<3?c+97:0; } while (c<3);
  show(seen);
}
int main(){ h((const unsigned char*)"\0\1\2\3"); }
