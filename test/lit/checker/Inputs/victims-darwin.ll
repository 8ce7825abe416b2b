; Each function gets the fault that its name begins with.
declare i1 @test()
declare void @side()

define void @block_before_prologue(i1 %early) uwtable "frame-pointer"="all" {
  br i1 %early, label %out, label %work, !prof !0
out:
  ret void
work:
  %rare = call i1 @test()
  br i1 %rare, label %done, label %aside, !prof !0
aside:
  call void @side()
  unreachable
done:
  ret void
}

!0 = !{!"branch_weights", i32 1000, i32 1}
