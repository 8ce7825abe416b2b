; A local that has escaped outlasts an endless loop, also where LLVM places the frame.

; RUN: %{llc} -mtriple=x86_64-linux-gnu %s -o - | FileCheck %s
; RUN: %{llc} -mtriple=aarch64-linux-gnu %s -o - | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: serve:
; CHECK:       {{callq|bl}} use
; CHECK-NOT:   {{sp}}
; CHECK:       {{jmp|b}} .LBB
define void @serve(i1 %serves) optsize uwtable {
  %local = alloca [4 x i64]
  br i1 %serves, label %install, label %done
install:
  call void @use(ptr %local)
  br label %idle
idle:
  br label %idle
done:
  ret void
}
