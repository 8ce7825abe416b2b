// The store to a local waits for the branch that takes its address. Until then
// a debugger finds the variable in its register, and never in the local.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --name=id %t.o | FileCheck %s -DREGISTER='reg4 RSI'
// RUN: %{clang} --target=aarch64-linux-gnu -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --name=id %t.o | FileCheck %s -DREGISTER='reg1 W1'
// CHECK:      DW_AT_location
// CHECK-NEXT: DW_OP_[[REGISTER]]
// CHECK:      DW_OP_{{f?breg}}

// In a loop, the address of the turn before may still be in use.
// RUN: %{moves} --target=x86_64-linux-gnu %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MOVES --implicit-check-not='storing late'
// MOVES: storing late in push: {{.*}} kept
struct ids { int *last, *limit; };
void keep(struct ids *, const int *), look(void);

void push(struct ids *s, int id) {
  if (s->last != s->limit)
    *s->last++ = id;
  else
    keep(s, &id);
}

void escapes_earlier(struct ids *s, int count) {
  int seen;
  for (int i = 0; i < count; i++) {
    seen = i;
    look();
    if (s->last == s->limit)
      keep(s, &seen);
  }
}
