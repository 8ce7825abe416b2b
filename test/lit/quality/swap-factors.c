// Whichever factor arrives in the fixed register of a wide multiplication is
// used there.
// RUN: %{x86_64} -mbmi2 -O2 %s | %{tally} | FileCheck %s
// CHECK: all: {{.*}} copies=0

typedef unsigned __int128 Wide;

Wide first(int a, int b, unsigned long x, unsigned long y) { return (Wide)x * y; }
Wide second(int a, unsigned long x, unsigned long y) { return (Wide)x * y; }
