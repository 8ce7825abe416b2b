// LLVM's peephole pass breaks the ties if it folds an input of assembly.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -mapx-features=egpr -mapx-inline-asm-use-gpr32 -c %s -o %t
#include <stdio.h>
__attribute__((noinline)) long f(long a,long b,long c,long d,long e,long x,long s){
  asm("addq %1,%0" : "+r"(x) : "rm"(s) : "cc");
  return x; }
__attribute__((noinline)) long g(long a,long b,long c,long d,long e,long x,long s){
  asm("addq %2,%0; addq %0,%1" : "+r"(x), "+r"(b) : "rm"(s) : "cc");
  return x*1000+b; }
__attribute__((noinline)) void set(long*p){*p=7;}
__attribute__((noinline)) long h(long x){ long s; set(&s);
  asm("addq %1,%0" : "+r"(x) : "rm"(s) : "cc");
  return x; }
__attribute__((noinline)) long k(long x){ long s; set(&s); long y;
  asm("leaq 1(%1),%0; addq %2,%0" : "=&r"(y) : "r"(x), "rm"(s) : "cc");
  return y; }
int main(){ printf("%ld %ld %ld %ld\n", f(1,2,3,4,5,60,7), g(1,2,3,4,5,60,7), h(100), k(100)); }
