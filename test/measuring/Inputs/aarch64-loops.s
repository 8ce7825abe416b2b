// The same loops as in x86_64-loops.s.
	.text
	.globl	main
	.p2align	2
	.type	main,@function
main:
// %bb.0:
	mov	w0, #10
	mov	w1, #3
	.p2align	4, , 8
.LBB0_1:                                // =>This Inner Loop Header: Depth=1
	subs	w0, w0, #1
	b.ne	.LBB0_1
.LBB0_2:                                // %second
                                        // =>This Inner Loop Header: Depth=1
	sub	w1, w1, #1
	tbz	w1, #31, .LBB0_2
// %bb.3:
	mov	w0, #8
	b	.LBB0_5
	.p2align	4
.LBB0_4:                                //   in Loop: Header=BB0_5 Depth=1
	add	w1, w1, #1
.LBB0_5:                                // =>This Inner Loop Header: Depth=1
	sub	w0, w0, #1
	cbnz	w0, .LBB0_4
// %bb.6:
	adr	x1, .LBB0_7
	br	x1
.LBB0_7:
	ret
	.section	.note.GNU-stack,"",@progbits
