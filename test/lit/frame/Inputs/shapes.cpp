// Functions whose usual path needs no frame.
#include "shapes.h"

#define RARE(bit) __builtin_expect(path &(bit), 0)
#define SHAPE(name) extern "C" long name(State *state, long path, long value)

SHAPE(rejoins) {
  if (RARE(1))
    state->used = opaque(state->used) & 3;
  state->cells[state->used++] = value;
  return value;
}

SHAPE(three_regions) {
  if (RARE(1))
    value += opaque(value);
  state->cells[2] += value;
  if (RARE(2))
    state->real += opaqueReal(state->real) * opaqueReal(value);
  state->cells[2] ^= state->used;
  if (RARE(4))
    value ^= opaque(opaque(value) + path);
  return value + state->cells[2];
}

SHAPE(two_exits) {
  if (RARE(1))
    return opaque(value) + opaque(path) + value;
  state->cells[2] = value;
  if (RARE(2))
    return opaque(opaque(path) + value);
  return RARE(4) ? opaque(path) : value;
}

SHAPE(region_with_loop) {
  if (RARE(1))
    for (long turn = 0; turn < path; ++turn)
      value += opaque(state->cells[turn]) * turn;
  state->cells[2] = value;
  return path;
}

SHAPE(region_in_loop) {
#pragma clang loop unroll(disable)
  for (long turn = 0; turn < path; ++turn) {
    if (RARE(1 << turn))
      value += opaque(turn);
    state->cells[2] += value;
  }
  return value;
}

SHAPE(through_table) {
  switch (__builtin_expect(path, 0)) {
  case 0:
    value += state->used;
    break;
  case 1:
    value ^= state->cells[3];
    [[fallthrough]];
  case 2:
    value += opaque(value);
    break;
  case 3:
    value *= state->cells[4];
    break;
  case 4:
    state->used = value;
    break;
  case 5:
    value -= opaque(path);
    break;
  }
  state->cells[2] = value;
  return value;
}

SHAPE(stack_arguments) {
  if (RARE(1))
    value += many(value, 1, 2, 3, 4, 5, 6, 7, path, value);
  state->cells[2] = value;
  return value;
}

SHAPE(catches) {
  if (RARE(1)) {
    try {
      raiseIf(path & 2);
    } catch (long thrown) {
      value += thrown;
    }
  }
  state->cells[2] = value;
  if (RARE(4))
    value += opaque(value);
  return value;
}

SHAPE(leaf_with_saves) {
  if (RARE(1)) {
    volatile long *in = state->cells;
    long a = in[0], b = in[1], c = in[2], d = in[3], e = in[4], f = in[5],
         g = in[6], h = in[7], i = in[8], j = in[9], k = in[10], l = in[11],
         m = in[12], n = in[13], o = in[14], p = in[15];
    in[0] = p, in[1] = o, in[2] = n, in[3] = m, in[4] = l, in[5] = k, in[6] = j;
    in[7] = i, in[8] = h, in[9] = g, in[10] = f, in[11] = e, in[12] = d;
    in[13] = c, in[14] = b, in[15] = a;
  }
  state->cells[state->used] += value;
  return value;
}

// The local must outlive the usual block between the two rare ones.
SHAPE(local_across_regions) {
  long local[2], *from = state->cells;
  if (RARE(1))
    fill(from = local, value);
  state->used += value;
  if (RARE(2))
    value += opaque(value);
  return value + from[1];
}

static const long paths[] = {0, 1, 2, 3, 4, 5, 6, 7, -1};
#define ENTRY(name) {#name, name, paths}
const Shape shapes[] = {ENTRY(rejoins),
                        ENTRY(three_regions),
                        ENTRY(two_exits),
                        ENTRY(region_with_loop),
                        ENTRY(region_in_loop),
                        ENTRY(through_table),
                        ENTRY(stack_arguments),
                        ENTRY(catches),
                        ENTRY(leaf_with_saves),
                        ENTRY(local_across_regions),
                        {}};
