; A debug value at a block's start does not change where LLVM sinks an instruction.
; RUN: %{llc} -mtriple=x86_64-linux-gnu -stop-after=machine-sink %s -o - | FileCheck %s
; CHECK:      bb.1.call:
; CHECK:      EH_LABEL
; CHECK:      ADD64ri32
; CHECK:      CALL64

declare void @use(ptr)
declare i32 @__gxx_personality_v0(...)

define void @sinks(ptr %base, i1 %calls) personality ptr @__gxx_personality_v0 !dbg !3 {
  %old = load i64, ptr %base
  %sum = add i64 %old, 64
  br i1 %calls, label %call, label %done
call:
    #dbg_value(i32 1, !4, !DIExpression(), !5)
  %pointer = inttoptr i64 %sum to ptr
  invoke void @use(ptr %pointer) to label %done unwind label %caught, !dbg !5
caught:
  %error = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "sinks.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sinks", file: !1, unit: !0, spFlags: DISPFlagDefinition | DISPFlagOptimized)
!4 = !DILocalVariable(name: "one", scope: !3, type: !6)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
