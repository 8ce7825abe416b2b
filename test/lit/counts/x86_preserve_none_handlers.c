// TARGET: x86_64
// FLAGS: -O2 -fno-omit-frame-pointer
// EXPECT: op_add fast-stack <= 0
// EXPECT: op_store fast-stack <= 0
// WHY: Only the unlikely calls need a frame. That holds with frame pointers too.
#define CC __attribute__((preserve_none))
struct cell { long count, value; };
#define STATE const unsigned char *pc, struct cell **top, struct cell **locals, void *vm, long acc
typedef CC long handler(STATE);
extern handler *const handlers[256];
void destroy(struct cell *);
long add_big(void *vm, long, long);
#define NEXT(n) __attribute__((musttail)) return handlers[pc[n]](pc + n, top, locals, vm, acc)
#define DROP(c) if (__builtin_expect(--c->count == 0, 0)) destroy(c)

CC long op_add(STATE) {
  struct cell *c = *--top;
  long sum;
  if (__builtin_expect(__builtin_add_overflow(acc, c->value, &sum), 0)) sum = add_big(vm, acc, c->value);
  acc = sum;
  DROP(c);
  NEXT(1);
}

CC long op_store(STATE) {
  struct cell *old = locals[pc[1]];
  locals[pc[1]] = *--top;
  DROP(old);
  NEXT(2);
}
