; Each function gets the fault that its name begins with, after its prologue is inserted.
declare void @use(ptr)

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
