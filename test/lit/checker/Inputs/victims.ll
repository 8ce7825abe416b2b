; Each function gets the fault that it is named after. A call to @havoc
; preserves no register, so whatever lives across it is spilled.

declare void @work(i64)
declare void @two(i64, i64)
declare void @number(i32)
declare preserve_nonecc void @havoc()
declare i32 @personality(...)
declare void @llvm.experimental.stackmap(i64, i32, ...)

define i64 @wrong_register(i64 %a, i64 %b) {
  %r = mul i64 %a, %b
  ret i64 %r
}

define i64 @lost_copy(i64 %a, i64 %b) {
  ret i64 %b
}

define i64 @lost_spill(i64 %a) {
  call preserve_nonecc void @havoc()
  ret i64 %a
}

define i64 @lost_reload(i64 %a) {
  call preserve_nonecc void @havoc()
  ret i64 %a
}

define void @lost_store(i64 %a, ptr %p) {
  store i64 %a, ptr %p
  ret void
}

define void @wrong_slot(i64 %a, i64 %b) {
  call preserve_nonecc void @havoc()
  call void @two(i64 %a, i64 %b)
  ret void
}

; The slot is right on the first trip, and stale only by the back edge.
define void @stale_reload(i64 %start) {
entry:
  call preserve_nonecc void @havoc()
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %next, %loop ]
  call preserve_nonecc void @havoc()
  %next = call i64 asm sideeffect "", "=r,0"(i64 %i)
  call preserve_nonecc void @havoc()
  br label %loop
}

define void @wrong_fold_slot(i64 %a, i64 %b) {
  call preserve_nonecc void @havoc()
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i64 %a, i64 %b)
  ret void
}

define void @wrong_fold_operation(i64 %a) {
  call preserve_nonecc void @havoc()
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i64 %a)
  ret void
}

define void @wrong_remat_constant() {
  call void asm sideeffect "", "r,r"(i32 11, i32 22)
  ret void
}

define void @wrong_remat_invented() {
  call void asm sideeffect "", "r"(i32 11)
  ret void
}

define void @wrong_remat_input(ptr %base) {
  %field = getelementptr i8, ptr %base, i64 56
  store ptr %field, ptr %base
  ret void
}

define i64 @wrong_subregister_copy(i64 %a, i64 %b) {
  ret i64 %b
}

define i64 @wrong_subregister_spill(i64 %a) {
  call preserve_nonecc void @havoc()
  ret i64 %a
}

define i64 @clobbered_by_call(i64 %a) {
  call void @work(i64 0)
  ret i64 %a
}

define i32 @clobbered_flags(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %r = select i1 %less, i32 11, i32 2222
  ret i32 %r
}

define void @clobbered_argument(i32 %a) {
  call void asm sideeffect "", "r"(i32 22)
  call void @number(i32 %a)
  ret void
}

define i64 @clobbered_early(i64 %a) {
  %r = call i64 asm "", "=&r,r"(i64 %a)
  ret i64 %r
}

define i64 @exception_edge(i64 %a) personality ptr @personality {
  invoke void @work(i64 0) to label %done unwind label %pad
done:
  ret i64 0
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret i64 %a
}

define i64 @asm_goto_edge(i64 %a) {
  call void @work(i64 0)
  callbr void asm sideeffect "", "!i"() to label %done [label %jumped]
done:
  ret i64 0
jumped:
  ret i64 %a
}

@counter = dso_local global i64 0

define i64 @wrong_remat_memory() {
  %before = load i64, ptr @counter
  call void @work(i64 0)
  ret i64 %before
}

define void @slot_outside_range(fp128 %a, ptr %out) {
  call void @work(i64 0)
  store volatile fp128 %a, ptr %out
  %b = load volatile fp128, ptr %out
  call void @work(i64 0)
  store volatile fp128 %b, ptr %out
  ret void
}

define i64 @wrong_lane_load(<2 x i64> %a) {
  call void @work(i64 0)
  %same = call <2 x i64> asm sideeffect "", "=x,0"(<2 x i64> %a)
  %lane = extractelement <2 x i64> %same, i32 1
  ret i64 %lane
}
