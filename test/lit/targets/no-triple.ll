; llc's target decides, whatever the module says or leaves out.
; DEFINE: %{run} = %{llc} -pass-remarks-analysis=dlhybrid -o /dev/null
; RUN: %{run} -mtriple=aarch64 %s 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: %{run} %s 2>&1 | FileCheck %s --implicit-check-not=warning
; CHECK: same: [[#]] nodes

; RUN: %{run} -march=x86 %s 2>&1 | FileCheck %s --check-prefix=OTHER --implicit-check-not=nodes
; OTHER: leaves i386 to LLVM's allocator
define i32 @same(i32 %x) {
  ret i32 %x
}
