# What Release 6 added for words and floats.
# Every expected value is what QEMU 10 gives. The exit status is the number of the first `expect` that fails.
# TARGET: mips --cpu=mips32r6
# TARGET: mipsel --cpu=mips32r6
# EXIT: 0
	.set checks, 0
	.macro expect register, value
	.set checks, checks + 1
	li $4, checks
	li $24, \value
	bne \register, $24, leave
	.endm

	.globl __start
__start:
	.macro taken yes, branch:vararg
	li $10, 1
	\branch, 1f
	li $10, 0
1:	expect $10, \yes
	.endm
	.macro single register, bits
	li $10, \bits
	mtc1 $10, \register
	.endm
	.macro gives bits, operation:vararg
	\operation
	mfc1 $10, $f0
	expect $10, \bits
	.endm

	li $8, -7; li $9, 2; li $11, 0x7fffffff; li $12, 0x01020380
	mul $10, $8, $9; expect $10, -14
	muh $10, $8, $9; expect $10, -1
	muhu $10, $8, $9; expect $10, 1
	div $10, $8, $9; expect $10, -3
	mod $10, $8, $9; expect $10, -1
	divu $10, $8, $9; expect $10, 0x7ffffffc
	modu $10, $8, $9; expect $10, 1
	div $10, $8, $0; expect $10, -7
	mod $10, $8, $0; expect $10, 0
	seleqz $10, $8, $9; expect $10, 0
	selnez $10, $8, $9; expect $10, -7
	lsa $10, $9, $8, 4; expect $10, 25
	clo $10, $8; expect $10, 29
	bitswap $10, $12; expect $10, 0x8040c001
	align $10, $12, $9, 1; expect $10, 0x201
	aui $10, $9, 0x8000; expect $10, 0x80000002
2:	auipc $10, 1; la $13, 2b; subu $10, $10, $13; expect $10, 0x10000
2:	aluipc $10, 0; andi $10, $10, 0xffff; expect $10, 0
	lwpc $10, word; expect $10, 0x55aa
	addiupc $10, word; lw $10, ($10); expect $10, 0x55aa

	taken 1, bltc $8, $9
	taken 0, bltuc $8, $9
	taken 1, bgeuc $8, $9
	taken 0, bgec $8, $9
	taken 0, beqc $9, $8
	taken 1, bnec $9, $8
	taken 1, bovc $9, $11
	taken 1, bnvc $8, $11
	taken 1, blezc $8
	taken 0, bgezc $8
	taken 1, bgtzc $9
	taken 0, bltzc $9
	taken 0, beqzc $9
	taken 1, bnezc $9
	taken 1, bltzalc $8
	taken 0, blezalc $9
	taken 1, bnezalc $9
	beqzalc $9, leave
2:	la $13, 2b; subu $10, $31, $13; expect $10, 0
	la $13, 2f - 8; jialc $13, 8; b leave
2:	balc 2f; b leave
2:
	single $f1, 0xc0000000; single $f2, 0x3fc00000; single $f3, 0x7fc00000; single $f4, 0x7f800001
	gives 0xc0000000, min.s $f0, $f1, $f2
	gives 0x3fc00000, max.s $f0, $f3, $f2
	gives 0x7fc00001, max.s $f0, $f2, $f4
	gives 0x3fc00000, mina.s $f0, $f1, $f2
	gives 0xc0000000, maxa.s $f0, $f1, $f2
	gives 0x40000000, rint.s $f0, $f2
	gives 0xbf800000, maddf.s $f0, $f1, $f2
	gives 0x40000000, msubf.s $f0, $f1, $f2
	gives 8, class.s $f0, $f1
	gives 1, class.s $f0, $f4
	gives 0, cvt.w.s $f0, $f3
	gives 0x7fc00001, add.s $f0, $f3, $f4
	gives 0, cmp.lt.s $f0, $f3, $f2
	gives 0, cmp.ne.s $f0, $f3, $f2
	gives -1, cmp.une.s $f0, $f3, $f2
	taken 1, bc1nez $f0
	gives 0x3fc00000, sel.s $f0, $f1, $f2
	gives 0xc0000000, seleqz.s $f0, $f1, $f2
	gives 0, selnez.s $f0, $f1, $f2
	cfc1 $10, $31; srl $10, $10, 18; expect $10, 3

	sw $9, ($sp); ll $10, ($sp); addiu $10, 1; sc $10, ($sp); expect $10, 1
	lw $10, ($sp); expect $10, 3
	b 2f
word:	.word 0x55aa
2:
	li $4, 0
leave:
	li $2, 4001
	syscall
