; Each function gets the fault that its name begins with. Those with the attributes #0 are
; checked as if DLHybrid had placed their frames and written their unwind tables.
declare void @use(ptr)
declare void @take(i64, i64, i64, i64, i64, i64, i64, i64)
declare i32 @personality(...)

define i64 @frame_lost_save(i64 %kept) nounwind {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @frame_lost_restore(i64 %kept) nounwind {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @frame_lost_adjustment(i64 %kept) nounwind {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define <4 x float> @frame_late_reload(<4 x float> %spilled) nounwind {
  call void @use(ptr null)
  ret <4 x float> %spilled
}

define <4 x float> @frame_lost_slot(<4 x float> %spilled) nounwind {
  call void @use(ptr null)
  ret <4 x float> %spilled
}

define void @frame_lost_local() nounwind {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret void
}

define void @frame_endless_loop(i1 %serves) #0 {
  %local = alloca [4 x i64]
  call void @use(ptr null)
  br i1 %serves, label %install, label %done
install:
  call void @use(ptr %local)
  br label %idle
idle:
  br label %idle
done:
  call void @use(ptr null)
  ret void
}

define i64 @frame_overwritten_register(i64 %kept) #0 {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define void @frame_two_states(i1 %fails) #0 {
  call void @use(ptr null)
  br i1 %fails, label %report, label %stop
report:
  call void @use(ptr null)
  br label %stop
stop:
  call void @llvm.trap()
  unreachable
}

; LLVM merges traps in this way, so it is no fault in a frame of its own.
define void @frame_two_states_of_llvm(i1 %fails) nounwind {
  call void @use(ptr null)
  br i1 %fails, label %report, label %stop
report:
  call void @use(ptr null)
  br label %stop
stop:
  call void @llvm.trap()
  unreachable
}

define i64 @table_lost_cfa(i64 %kept) #0 {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @table_lost_save(i64 %kept) #0 {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @table_wrong_place(i64 %kept) #0 {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @table_early_save(i64 %kept) #0 {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define void @table_layout_order(i1 %rare) #0 {
  call void @use(ptr null)
  br i1 %rare, label %late, label %done, !prof !0
late:
  call void @use(ptr null)
  unreachable
done:
  ret void
}

define void @table_arguments() #0 personality ptr @personality {
  invoke void @take(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8)
      to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  ret void
}

define i64 @table_lost_signature(i64 %kept) #0 "sign-return-address"="non-leaf" "sign-return-address-key"="b_key" {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @table_lost_key(i64 %kept) #0 "sign-return-address"="non-leaf" "sign-return-address-key"="b_key" {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define i64 @frame_lost_check(i64 %kept) #0 "sign-return-address"="non-leaf" "sign-return-address-key"="b_key" {
  %local = alloca [4 x i64]
  call void @use(ptr %local)
  ret i64 %kept
}

define void @table_section(i1 %fails) #0 {
  call void @use(ptr null)
  br i1 %fails, label %report, label %stop
report:
  call void @use(ptr null)
  br label %stop
stop:
  call void @llvm.trap()
  unreachable
}

define void @table_empty_section(i1 %fails) #0 {
  call void @use(ptr null)
  br i1 %fails, label %report, label %stop
report:
  call void @use(ptr null)
  br label %stop
stop:
  call void @llvm.trap()
  unreachable
}

attributes #0 = { uwtable "dlhybrid-placed-frame" }
!0 = !{!"branch_weights", i32 1, i32 2000}
