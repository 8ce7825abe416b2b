// A lane of a vector that crossed a call is loaded straight from the slot.
// RUN: %{x86_64} -msse4.1 -O2 %s | FileCheck %s --implicit-check-not=pextr
// RUN: %{x86_64} -mavx512bw -mavx512dq -O2 %s | FileCheck %s --implicit-check-not=pextr
// RUN: %{aarch64} -O2 %s | FileCheck %s --implicit-check-not='{{mov.[wx].*, v}}'

long ready(void);

#define LANE(name, type, index)                                                \
  long name(type __attribute__((vector_size(16))) lanes) {                     \
    long now = ready();                                                        \
    return now ? lanes[index] * now : 0;                                       \
  }

// CHECK-LABEL: quads:
// CHECK: {{movq.8\(%rsp\)|ldr.x.*\[sp, #8\]}}
LANE(quads, long, 1)
// CHECK-LABEL: words:
// CHECK: {{movl.12\(%rsp\)|ldr.w.*\[sp, #12\]}}
LANE(words, unsigned, 3)
// CHECK-LABEL: halves:
// CHECK: {{movzwl.10\(%rsp\)|ldrh.w.*\[sp, #10\]}}
LANE(halves, unsigned short, 5)
// CHECK-LABEL: bytes:
// CHECK: {{movzbl.13\(%rsp\)|ldrb.w.*\[sp, #13\]}}
LANE(bytes, unsigned char, 13)
