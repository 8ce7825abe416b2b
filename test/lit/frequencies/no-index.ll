; An address without an index is valid, both in a load and as a loop's step.
; RUN: llc -mtriple=x86_64-linux-gnu -load %{plugin} -regalloc=dlhybrid -dlhybrid-trace=scan %s -o /dev/null 2>&1 \
; RUN:   | FileCheck %s
; CHECK:      the branches of scan
; CHECK-NEXT: loop: {{.*}}%
; CHECK-NEXT: latch: {{.*}}%

define void @scan(ptr %first, ptr %last) {
entry:
  br label %loop
loop:
  %here = phi ptr [ %first, %entry ], [ %next, %latch ]
  %next = getelementptr i8, ptr %here
  %word = load volatile i32, ptr %next
  %zero = icmp eq i32 %word, 0
  br i1 %zero, label %done, label %latch
latch:
  %ended = icmp eq ptr %next, %last
  br i1 %ended, label %done, label %loop
done:
  ret void
}
