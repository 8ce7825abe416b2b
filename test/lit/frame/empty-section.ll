; A section's table must not start at the address of the next one's.

; RUN: %{llc} -mtriple=x86_64-linux-gnu -basic-block-sections=all %s -o - | FileCheck %s

declare void @quit() noreturn
declare void @note()
declare i32 @__gxx_personality_v0(...)

; CHECK:     # %never
; CHECK-NOT: .cfi_endproc
; CHECK:     {{^[[:space:]]}}nop
define i32 @rare(i1 %fails) uwtable personality ptr @__gxx_personality_v0 {
  br i1 %fails, label %fail, label %done, !prof !0
fail:
  invoke void @quit() to label %never unwind label %caught
never:
  unreachable
caught:
  %error = landingpad { ptr, i32 } catch ptr null
  call void @note()
  br label %done
done:
  ret i32 1
}

!0 = !{!"branch_weights", i32 1, i32 2000}
