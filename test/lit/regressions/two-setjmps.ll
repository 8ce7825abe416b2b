; Going back to one setjmp says nothing of what another has put aside.
; RUN: %{llc} -relocation-model=pic -dlhybrid-effort=0 -dlhybrid-predictor=heuristic %s -o - | FileCheck %s
; CHECK-COUNT-2: _setjmp
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@pool = external dso_local global [512 x i16], align 64
@sink = external dso_local local_unnamed_addr global i64, align 8
@table2 = external dso_local global [8 x i64], align 8

; Function Attrs: mustprogress nounwind uwtable
declare dso_local noundef i64 @_Z4notey(i64 noundef) local_unnamed_addr #0

; Function Attrs: mustprogress uwtable
declare dso_local void @_Z10mayRestorePyy(ptr noundef, i64 noundef) local_unnamed_addr #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: mustprogress noinline uwtable
define dso_local aarch64_vector_pcs i64 @seed3_0(i64 noundef %0) local_unnamed_addr #3 {
  %2 = call i32 @_setjmp(ptr noundef nonnull null) #6
  %.not59 = icmp eq i32 0, 0
  br i1 %.not59, label %.thread, label %3

3:                                                ; preds = %6, %1
  %4 = call noundef i64 @_Z4notey(i64 noundef 0) #7
  ret i64 0

.thread:                                          ; preds = %1
  %5 = trunc nuw i8 0 to i1
  br i1 %5, label %.thread.1, label %6

6:                                                ; preds = %.thread
  %7 = xor i64 0, 6961
  %8 = call noundef i64 @_Z4notey(i64 noundef %7) #7
  %9 = call i32 @_setjmp(ptr noundef nonnull null) #6
  %10 = call noundef i64 @_Z4notey(i64 noundef %7) #7
  br label %3

.thread.1:                                        ; preds = %.thread
  ret i64 0
}

; Function Attrs: nounwind returns_twice
declare i32 @_setjmp(ptr noundef) local_unnamed_addr #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>) #5

; uselistorder directives
uselistorder ptr @_setjmp, { 1, 0 }

attributes #0 = { mustprogress nounwind uwtable "frame-pointer"="non-leaf" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress uwtable "frame-pointer"="non-leaf" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress noinline uwtable "frame-pointer"="non-leaf" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #4 = { nounwind returns_twice "frame-pointer"="non-leaf" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nounwind returns_twice }
attributes #7 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6}
!llvm.ident = !{!7}

!0 = !{i32 7, !"Dwarf Version", i32 5}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{i32 7, !"PIE Level", i32 2}
!5 = !{i32 7, !"uwtable", i32 2}
!6 = !{i32 7, !"frame-pointer", i32 4}
!7 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
