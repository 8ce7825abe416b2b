declare preserve_nonecc i64 @havoc()
declare void @work(ptr)

define i64 @wrong_fold_slot(i64 %a, i64 %b) {
  %x = call preserve_nonecc i64 @havoc()
  %y = add i64 %x, %a
  %z = xor i64 %y, %b
  ret i64 %z
}

define i64 @wrong_fold_operation(i64 %a) {
  %x = call preserve_nonecc i64 @havoc()
  %y = add i64 %x, %a
  ret i64 %y
}

define i32 @wrong_subregister_lane(i32 %a) {
  %high = lshr i32 %a, 8
  %byte = and i32 %high, 255
  ret i32 %byte
}

define i64 @unexplained_class(i64 %n, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g) {
  %aligned = alloca i8, align 64
  %array = alloca i8, i64 %n
  call void @work(ptr %aligned)
  call void @work(ptr %array)
  call void asm sideeffect "", "~{rbx}"()
  ret i64 %g
}

define float @overwide_reload(float %a) {
  call void @work(ptr null)
  ret float %a
}

define void @slot_after_longjmp(ptr %buffer) {
  call void @llvm.eh.sjlj.longjmp(ptr %buffer)
  unreachable
}

declare i32 @setjmp() returns_twice
declare i32 @once()

define ptr @reused_slot_after_one_return(ptr %a) {
  call i32 @once()
  call void @work(ptr null)
  ret ptr %a
}

define ptr @reused_slot_after_setjmp(ptr %a) {
  call i32 @setjmp()
  call void @work(ptr null)
  ret ptr %a
}

define i128 @wrong_factor(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  ret i128 %product
}

define void @wrong_sum(i64 %a, i64 %b, ptr %out) {
  %mixed = xor i64 %a, %b
  %sum = add i64 %mixed, 5
  store i64 %sum, ptr %out
  ret void
}

define i64 @lost_flags(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %a, i64 5)
  %sum = extractvalue { i64, i1 } %pair, 0
  %overflows = extractvalue { i64, i1 } %pair, 1
  %result = select i1 %overflows, i64 %b, i64 %sum
  ret i64 %result
}

define void @wrong_commutation(i64 %a, i64 %b, ptr %out) {
  %less = icmp slt i64 %a, 7
  %result = select i1 %less, i64 %a, i64 %b
  store i64 %result, ptr %out
  ret void
}

declare void @six(i64, i64, i64, i64, i64, i64)
declare void @seven(i64, i64, i64, i64, i64, i64, i64)

define void @argument_still_used(i64 %a, i64, i64, i64, i64, i64, i64 %passed) {
  call void asm sideeffect "", "~{rax},~{rbx},~{rcx},~{rdx},~{rsi},~{rdi},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15}"()
  call void @six(i64 %a, i64 %passed, i64 0, i64 0, i64 0, i64 0)
  ret void
}

define void @argument_still_used_by_callee(i64 %a, i64, i64, i64, i64, i64, i64 %passed) {
  call void asm sideeffect "", "~{rax},~{rbx},~{rcx},~{rdx},~{rsi},~{rdi},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15}"()
  tail call void @seven(i64 %a, i64 0, i64 0, i64 0, i64 0, i64 0, i64 %passed)
  ret void
}

define void @argument_overwritten(i64 %a, i64, i64, i64, i64, i64, i64 %passed) {
  call void asm sideeffect "", "~{rax},~{rbx},~{rcx},~{rdx},~{rsi},~{rdi},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15}"()
  call void @six(i64 %a, i64 %passed, i64 0, i64 0, i64 0, i64 0)
  ret void
}

define i64 @lost_fall_through(i1 %which, ptr %where) {
  br i1 %which, label %one, label %other
one:
  store volatile i64 1, ptr %where
  ret i64 1
other:
  ret i64 2
}
