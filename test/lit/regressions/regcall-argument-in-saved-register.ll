; The mask of this call keeps r14 and r15, but not their lower halves, which hold
; arguments that the callee may change.
; RUN: %{llc} -mtriple=x86_64-linux-gnu %s -o - | FileCheck %s
; CHECK:     callq
; CHECK-NOT: %r1{{[2-5]}}, %r
; CHECK:     retq
declare x86_regcallcc void @many(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)

define i64 @keep(i64 %a, i64 %b, i64 %c, i64 %d) {
  %w = trunc i64 %a to i32
  %x = trunc i64 %b to i32
  %y = trunc i64 %c to i32
  %z = trunc i64 %d to i32
  call x86_regcallcc void @many(i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 %w, i32 %x, i32 %y, i32 %z)
  %first = mul i64 %a, %b
  %second = mul i64 %c, %d
  %result = xor i64 %first, %second
  ret i64 %result
}
