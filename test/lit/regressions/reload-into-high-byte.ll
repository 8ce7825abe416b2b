; With no lane free, a spilled byte must be loaded straight into CH.
; RUN: %{llc} -relocation-model=pic -dlhybrid-effort=2 %s -o - | FileCheck %s
; CHECK: movb {{.*}}), %ch
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@pool = external dso_local global [512 x i16], align 64
@port = external hidden global [24 x i64], align 16
@frame = external dso_local global ptr, align 8
@_ZTIy = external constant ptr
@table0 = external dso_local global [8 x i64], align 16
@table1 = external dso_local global [8 x i64], align 16
@table2 = external dso_local global [8 x i64], align 16

; Function Attrs: mustprogress nounwind uwtable
declare dso_local noundef i64 @_Z4notey(i64 noundef) #0

; Function Attrs: mustprogress nounwind uwtable
declare dso_local noundef i64 @_Z5touchPy(ptr noundef) #0

; Function Attrs: mustprogress uwtable
declare dso_local noundef i64 @_Z8mayThrowy(i64 noundef) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

; Function Attrs: mustprogress noinline uwtable
define dso_local swiftcc i64 @seed98_0(i64 noundef %0, i16 noundef %1, i64 noundef %2) #4 personality ptr @__gxx_personality_v0 {
  %4 = alloca [2 x i64], align 64
  %5 = add i64 1, 0
  %6 = alloca i64, i64 %5, align 16
  %7 = invoke noundef i64 @_Z8mayThrowy(i64 noundef 0)
          to label %8 unwind label %11

8:                                                ; preds = %3
  %9 = invoke noundef i64 @_Z8mayThrowy(i64 noundef 0)
          to label %10 unwind label %11

10:                                               ; preds = %8
  ret i64 0

11:                                               ; preds = %8, %3
  %12 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIy
  %13 = load volatile i8, ptr getelementptr inbounds (i8, ptr @pool, i64 4), align 4
  call void asm sideeffect "", "~{rax},~{rcx},~{rdx},~{rsi},~{rdi},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15},~{cc},~{memory},~{dirflag},~{fpsr},~{flags}"() #7, !srcloc !5
  %14 = call i8 asm sideeffect "movb $1, port+0(%rip)\0Amovb $2, port+16(%rip)\0Amovb $3, port+48(%rip)\0Aadd $$87, $0", "={ch},{dx},{cl},{ax},{ch},~{cc},~{memory},~{dirflag},~{fpsr},~{flags}"(i8 0, i8 0, i8 0, i8 %13) #7, !srcloc !6
  ret i64 0
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare ptr @llvm.stacksave.p0() #6

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.stackrestore.p0(ptr) #6

attributes #0 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v4" "target-features"="+avx,+avx2,+avx512bw,+avx512cd,+avx512dq,+avx512f,+avx512vl,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v4" "target-features"="+avx,+avx2,+avx512bw,+avx512cd,+avx512dq,+avx512f,+avx512vl,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind memory(none) }
attributes #4 = { mustprogress noinline uwtable "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v4" "target-features"="+avx,+avx2,+avx512bw,+avx512cd,+avx512dq,+avx512f,+avx512vl,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #6 = { nocallback nofree nosync nounwind willreturn }
attributes #7 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{i64 7981}
!6 = !{i64 8111, i64 8139, i64 8167, i64 8195}
