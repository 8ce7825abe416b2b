	.text
	.globl	main
	.p2align	4
	.type	main,@function
main:
# %bb.0:
	movl	$10, %eax
	movl	$4, %ecx
# Ten aligned turns, and nine taken branches. The last falls into a label.
	.p2align	4
.LBB0_1:                                # =>This Inner Loop Header: Depth=1
	decl	%eax
	jne	.LBB0_1
# Four turns that are not aligned, and three taken branches.
.LBB0_2:                                # %second
                                        # =>This Inner Loop Header: Depth=1
	decl	%ecx
	jne	.LBB0_2
# %bb.3:
	movl	$8, %eax
	jmp	.LBB0_5
# Rotated: seven of eight turns start at the aligned top. One jump enters, and seven go back.
	.p2align	4
.LBB0_4:                                #   in Loop: Header=BB0_5 Depth=1
	incl	%ecx
.LBB0_5:                                # =>This Inner Loop Header: Depth=1
	decl	%eax
	jne	.LBB0_4
# %bb.6:
	leaq	.LBB0_7(%rip), %rcx
	notrack		jmpq	*%rcx
.LBB0_7:
	retq
	.section	.note.GNU-stack,"",@progbits
