; The profile never saw two of the interpreter's five cases, but another input will. The allocator takes each
; to have a quarter of an even share of about 100 turns, and the block behind one of them as much.
; RUN: rm -rf %t && llc -mtriple=x86_64-linux-gnu -load %{plugin} -regalloc=dlhybrid -dlhybrid-dump=%t %s -o /dev/null
; RUN: dlhybrid-replay --print %t/*.dlhp | grep needs-frame | FileCheck %s
; CHECK-COUNT-3: frequency={{[4-7]\.}}

declare i1 @rare(i32)

define void @run(ptr %code) !prof !0 {
entry:
  br label %next
next:
  %op = load volatile i32, ptr %code
  switch i32 %op, label %never [i32 0, label %done  i32 1, label %first  i32 2, label %second
                                i32 3, label %usual  i32 4, label %common], !prof !1
first:
  call i1 @rare(i32 1)
  br label %next
second:
  %again = call i1 @rare(i32 2)
  br i1 %again, label %behind, label %next, !prof !2
behind:
  call i1 @rare(i32 3)
  br label %next
usual:
  store volatile i32 0, ptr %code
  br label %next
common:
  store volatile i8 1, ptr %code
  br label %next
done:
  ret void
never:
  unreachable
}

!0 = !{!"function_entry_count", i64 1}
!1 = !{!"branch_weights", i32 0, i32 1000, i32 0, i32 0, i32 50000, i32 49000}
!2 = !{!"branch_weights", i32 1000, i32 0}
