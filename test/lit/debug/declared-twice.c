// Unrolling declares a local once for each turn. It keeps its location.
// RUN: %{clang} -O2 -g -glldb -c %s -o %t.o && llvm-dwarfdump --name=buffer %t.o | FileCheck %s
// CHECK: DW_AT_location
void use(int *);
int more(int);
void twice(int n) {
  for (int i = 0; i < 2; i++) {
    int buffer[4];
    use(buffer);
    if (more(n)) use(0);
  }
}
