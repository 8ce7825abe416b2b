; LLVM's unwind tables for sections are right only for the simplest frames.

; RUN: %{llc} -mtriple=x86_64-linux-gnu -basic-block-sections=all %s -o - \
; RUN:   | FileCheck %s --check-prefix=X86
; RUN: %{llc} -mtriple=aarch64-linux-gnu -basic-block-sections=all %s -o - \
; RUN:   | FileCheck %s --check-prefix=A64

declare void @note()

; A frame that we cannot move stays at the entry.
; X86-LABEL: small:
; X86-NOT:   .cfi_endproc
; X86:       pushq %rbx
define i64 @small(i1 %fails, ptr %from) optsize uwtable {
  br i1 %fails, label %fail, label %done
fail:
  %kept = load i64, ptr %from
  call void @note()
  store volatile i64 %kept, ptr @status
  br label %done
done:
  ret i64 1
}

; Each section names the key, though the frame is at the entry.
; A64-LABEL: signs.__part.1:
; A64-NOT:   .cfi_endproc
; A64:       .cfi_b_key_frame
define void @signs(i1 %again) uwtable "sign-return-address"="non-leaf" "sign-return-address-key"="b_key" {
  call void @note()
  br i1 %again, label %more, label %done
more:
  call void @note()
  br label %done
done:
  ret void
}

@status = dso_local global i64 0
