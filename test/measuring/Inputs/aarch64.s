	.text
	.globl	main
	.type	main,@function
main:
	.cfi_startproc
	stp	x30, x19, [sp, #-32]!           // 16-byte Folded Spill
	.cfi_offset w19, -24
	.cfi_offset w30, -32
	mov	x19, #10
	str	x19, [sp, #16]                  // 8-byte Spill
	mov	x16, xzr
.Lloop:
	add	x16, x16, #1
	mov	x17, x19
	tbz	w17, #0, .Leven
// %bb.2:
	ldr	x8, [sp, #16]                   // 8-byte Reload
.Leven:
	subs	x19, x17, #1
.Lflags_are_live:
	b.ne	.Lloop
// %bb.4:
	sub	x0, x16, x8
	ldp	x30, x19, [sp], #32             // 16-byte Folded Reload
	.cfi_restore w19
	.cfi_restore w30
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
