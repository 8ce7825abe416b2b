// TARGET: x86_64
// FLAGS: -O2
// EXPECT: op_add fast-stack <= 0
// EXPECT: op_store fast-stack <= 0
// WHY: The interpreter's state can stay in the argument registers and be saved only around the unlikely calls.
struct cell { long count, value; };
#define STATE const unsigned char *pc, struct cell **top, struct cell **locals, void *vm, long acc
extern long (*const handlers[256])(STATE);
void destroy(struct cell *);
long add_big(void *vm, long, long);
#define NEXT(n) __attribute__((musttail)) return handlers[pc[n]](pc + n, top, locals, vm, acc)
#define DROP(c) if (__builtin_expect(--c->count == 0, 0)) destroy(c)

long op_add(STATE) {
  struct cell *c = *--top;
  long sum;
  if (__builtin_expect(__builtin_add_overflow(acc, c->value, &sum), 0)) sum = add_big(vm, acc, c->value);
  acc = sum;
  DROP(c);
  NEXT(1);
}

long op_store(STATE) {
  struct cell *old = locals[pc[1]];
  locals[pc[1]] = *--top;
  DROP(old);
  NEXT(2);
}
