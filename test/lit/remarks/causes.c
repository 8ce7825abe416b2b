// -Rpass-missed=dlhybrid names spilled variables, their lines and the cause.

// DEFINE: %{target} =
// DEFINE: %{compile} = %{clang} --target=%{target}-linux-gnu -O2 -fno-caret-diagnostics -c %s -o %t.o
// DEFINE: %{check} = %{compile} -g -Rpass-missed=dlhybrid 2>&1 | FileCheck %s --check-prefixes=CHECK,%{target}
// REDEFINE: %{target} = aarch64
// RUN: %{check}
// REDEFINE: %{target} = x86_64
// RUN: %{check}

// Without -g there are lines, but no names.
// RUN: %{compile} -Rpass-missed=dlhybrid 2>&1 | FileCheck %s --check-prefix=NAMELESS
// NAMELESS: remark: the value from causes.c:[[#]] is spilled in across_call

// RUN: %{compile} -g -fsave-optimization-record -foptimization-record-file=%t.yaml
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml
// YAML: Name: Spill
// YAML: - Variable: total
// YAML: - Callee: {{'?}}next

typedef double pair __attribute__((vector_size(16)));
pair next(void);

// No register of either target keeps a whole vector through a call.
pair across_call(pair *start, long rounds) {
  pair total = *start;
  do {
    pair step = next();
    total += step;
  } while (--rounds);
  return total;
}
// CHECK:      causes.c:[[#@LINE-4]]:[[#]]: remark: 'total' is spilled in across_call,
// CHECK-SAME: for {{[0-9,.]+}} stack accesses per call: stored at causes.c:[[#]]
// CHECK-SAME: reloaded at causes.c:[[#@LINE-6]];
// CHECK-SAME: it crosses the call to 'next' at causes.c:[[#@LINE-8]],
// CHECK-SAME: where 1 value is live for 0 preserved registers: total [

#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define ALL(F) TEN(F, a) TEN(F, b) TEN(F, c) TEN(F, d)
#define LOAD(name) long name = *in;
#define STORE(name) *out = name;

void crowded(volatile long *in, volatile long *out) {
  ALL(LOAD)
  ALL(STORE)
}
// CHECK:        remark: '{{[a-d][0-9]}}' is spilled in crowded, for 2 stack accesses per call:
// CHECK-SAME:   stored at causes.c:[[#@LINE-4]]; reloaded at causes.c:[[#@LINE-3]];
// x86_64-SAME:  41 values are live for 15 registers: {{.*}}out
// aarch64-SAME: 41 values are live for {{30|31}} registers: {{.*}}out
