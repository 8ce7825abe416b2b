// A fast path does not pay for the saves that only a cold call needs.
// RUN: %{x86_64} -O2 %s | FileCheck %s
// RUN: %{aarch64} -O2 %s | FileCheck %s
#include "Inputs/common.h"

struct buffer {
  long size, capacity;
};
void grow(struct buffer *);

// CHECK-LABEL: reserve:
// CHECK-NOT: {{push|sp}}
// CHECK: ret
long reserve(struct buffer *b, long count, long width) {
  if (UNLIKELY(b->size == b->capacity))
    grow(b);
  b->size += count * width;
  return count;
}

// CHECK-LABEL: early_exit:
// CHECK-NOT: {{push|sp}}
// CHECK: ret
long early_exit(struct buffer *b, long count, long width) {
  if (!UNLIKELY(b->size < count))
    return width * count;
  grow(b);
  b->size += width;
  grow(b);
  return b->size + count;
}

// LLVM would keep the frame around a store through a loaded pointer.
// CHECK-LABEL: append:
// CHECK-NOT: {{push|sp}}
// CHECK: ret
long append(struct buffer *b, long **items, long item, long scale) {
  if (UNLIKELY(b->size == b->capacity))
    grow(b);
  (*items)[b->size++] = item * scale;
  return item;
}
