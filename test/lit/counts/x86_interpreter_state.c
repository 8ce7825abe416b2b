// TARGET: x86_64
// FLAGS: -O2
// EXPECT: match hot-stack <= 1
// WHY: The eleven values of the state, the table and three temporaries fit the 15 registers, so only the blocks with a cold call need the stack. One reload waits until after such a call, on the only way out that needs it.
typedef unsigned char u8;
__attribute__((cold)) long slow_class(long, long), grow_trail(long);

long match(const u8 *pc, const u8 *text, const u8 *end, long *trail, long *groups, long limit) {
  static const void *const ops[] = {&&literal, &&any, &&range, &&open, &&branch, &&count, &&wide, &&done};
  const u8 *start = text, *code = pc;
  long depth = 0, steps = 0, best = 0;
#define NEXT goto *ops[*pc++]
  NEXT;
literal: if (text == end || *text != *pc) goto fail; text++, pc++; NEXT;
any: if (text == end) goto fail; text++; NEXT;
range: if (text == end || *text < pc[0] || *text > pc[1]) goto fail; text++, pc += 2; NEXT;
open: groups[*pc++] = text - start; NEXT;
branch:
  if (depth == limit) limit = grow_trail(limit);
  trail[depth++] = (text - start) << 8 | *pc++; NEXT;
count: steps += *pc++; if (text - start > best) best = text - start; NEXT;
wide: if (!slow_class(*text, *pc)) goto fail; text++, pc++; NEXT;
fail:
  if (!depth) return -best;
  depth--, text = start + (trail[depth] >> 8), pc = code + (u8)trail[depth]; NEXT;
done: return steps;
}
