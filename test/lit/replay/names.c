// With -g the pictures name variables, and the allocation stays the same.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{clang} -O2 -g -mllvm -dlhybrid-dump=named -c %s
// RUN: dlhybrid-replay named --draw-graph=graph.dot --draw-ranges=ranges.svg | grep sum > named.txt
// RUN: FileCheck %s --check-prefix=GRAPH < graph.dot
// RUN: FileCheck %s --check-prefix=RANGES < ranges.svg
// RUN: %{clang} -O2 -mllvm -dlhybrid-dump=plain -c %s
// RUN: dlhybrid-replay plain --draw-graph=graph.dot | grep sum | diff - named.txt
// RUN: grep 'label="v0' graph.dot

// GRAPH-DAG: label="total\n
// GRAPH-DAG: label="rounds\n
// RANGES: <title>total: {{[a-z0-9]+}}

long next(void);

long sum(long total, long rounds) {
  while (total < rounds)
    total += next();
  return total;
}
