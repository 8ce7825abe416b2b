; LLVM calls a stack argument immutable even where a tail call overwrites it, so
; it must not be loaded again after that store.
; RUN: %{llc} -mtriple=x86_64-linux-gnu '-dlhybrid-simplest=*' %s -filetype=obj -relocation-model=pic -o %t.o
; RUN: %{link-x86_64} %t.o -o %t && %t

define i64 @subtract(i64, i64, i64, i64, i64, i64, i64 %a, i64 %b) noinline {
  %difference = sub i64 %a, %b
  ret i64 %difference
}

define i64 @swap(i64, i64, i64, i64, i64, i64, i64 %a, i64 %b) noinline {
  %result = musttail call i64 @subtract(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 %b, i64 %a)
  ret i64 %result
}

define i32 @main() {
  %result = call i64 @swap(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 3, i64 10)
  %wrong = icmp ne i64 %result, 7
  %status = zext i1 %wrong to i32
  ret i32 %status
}
