// TARGET: x86_64
// FLAGS: -O2
// EXPECT: op_scale fast-moves <= 2
// WHY: One would do. The product belongs in rdi, with the old value copied aside for the unlikely call. Greedy does so with one copy.
long next_op(long acc, const long *pc), promote(long, long);

long op_scale(long acc, const long *pc) {
  long product;
  if (__builtin_expect(__builtin_mul_overflow(acc, *pc, &product), 0)) product = promote(acc, *pc);
  return next_op(product, pc + 1);
}
