declare { <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld2.v4i32.p0(ptr)

define <4 x i32> @wrong_subregister_lane(ptr %p) {
  %pair = call { <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld2.v4i32.p0(ptr %p)
  %a = extractvalue { <4 x i32>, <4 x i32> } %pair, 0
  %b = extractvalue { <4 x i32>, <4 x i32> } %pair, 1
  %r = sub <4 x i32> %a, %b
  ret <4 x i32> %r
}

define i64 @exclusive_spill(ptr %p, i64 %old, i64 %new) {
  %pair = cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  %seen = extractvalue { i64, i1 } %pair, 0
  ret i64 %seen
}
