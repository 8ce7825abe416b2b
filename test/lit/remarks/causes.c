// -Rpass-missed=dlhybrid names spilled variables and the cause in a short line. The YAML
// record has the lists.

// DEFINE: %{target} =
// DEFINE: %{compile} = %{clang} --target=%{target}-linux-gnu -O2 -fno-caret-diagnostics -c %s -o %t.o
// DEFINE: %{check} = %{compile} -g -Rpass-missed=dlhybrid 2>&1 | FileCheck %s --check-prefixes=CHECK,%{target}
// REDEFINE: %{target} = aarch64
// RUN: %{check}
// REDEFINE: %{target} = x86_64
// RUN: %{check}

// Without -g there are lines, but no names.
// RUN: %{compile} -Rpass-missed=dlhybrid 2>&1 | FileCheck %s --check-prefix=NAMELESS
// NAMELESS: remark: a value from line [[#]] spills across next(): 

// RUN: %{compile} -g -fsave-optimization-record -foptimization-record-file=%t.yaml
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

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
// CHECK: causes.c:[[#@LINE-5]]:[[#]]: remark: 'total' spills across next(): {{[0-9,.]+}} accesses per call [
// YAML: Name: Spill
// YAML: - Variable: total
// YAML: - Stores: 'causes.c:[[#]]
// YAML: - Reloads: 'causes.c:[[#@LINE-8]]'
// YAML: - Callee: {{'?}}next
// YAML: - Registers: '0'
// YAML: - Live: total

#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define ALL(F) TEN(F, a) TEN(F, b) TEN(F, c) TEN(F, d)
#define LOAD(name) long name = *in;
#define STORE(name) *out = name;

void crowded(volatile long *in, volatile long *out) {
  ALL(LOAD)
  ALL(STORE)
}
// x86_64:  remark: '{{[a-d][0-9]}}' spills, 41 values for 15 registers: 2 accesses per call [
// aarch64: remark: '{{[a-d][0-9]}}' spills, 41 values for {{30|31}} registers: 2 accesses per call [
// YAML: Function: crowded
// YAML: - Stores: 'causes.c:[[#@LINE-6]]'
// YAML: - Reloads: 'causes.c:[[#@LINE-6]]'
// YAML: - Live: {{.*}}out

pair a_function_whose_name_goes_on_and_on(void);

// The allocator counts this loop as one turn in 64 calls, but it runs far less often.
void rare_loop(pair *start, long rounds) {
  if (__builtin_expect_with_probability(rounds > 0, 1, 0.000001)) {
    pair a_variable_whose_name_goes_on_and_on = *start;
    do
      a_variable_whose_name_goes_on_and_on += a_function_whose_name_goes_on_and_on();
    while (--rounds);
    *start = a_variable_whose_name_goes_on_and_on;
  }
}
// CHECK: remark: 'a_variable_whose_nam...' spills across a_function_whose_nam...(): 0.00{{[0-9]+}} accesses per call [
// YAML: - Variable: a_variable_whose_name_goes_on_and_on
// YAML: - Callee: a_function_whose_name_goes_on_and_on
