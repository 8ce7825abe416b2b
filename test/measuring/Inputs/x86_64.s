	.text
	.type	leaf,@function
leaf:
	movq	%rdi, -8(%rsp)                  # 8-byte Spill
	cmpq	$4, %rdi
.Lflags_and_red_zone_are_live:
	setb	%al
	movzbl	%al, %eax
	addq	%rax, -8(%rsp)                  # 8-byte Folded Spill
	movq	-8(%rsp), %rax                  # rax = mem[0]
                                        # 8-byte Reload
	retq
	.globl	main
	.type	main,@function
main:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset %rbx, -16
	xorl	%ebx, %ebx
.Lloop:
	movq	%rbx, %rdi
	callq	leaf
	leaq	1(%rax), %rbx
	cmpq	$10, %rbx
	jb	.Lloop
# %bb.2:
	leal	-10(%rbx), %edi
	callq	exit@PLT
	popq	%rbx
	retq
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
