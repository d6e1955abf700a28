# The floating-point unit before Release 6: register pairs, NaNs, FCSR and its views.
# Every expected value is what QEMU 10 gives. The exit status is the number of the first `expect` that fails.
# TARGET: mips
# TARGET: mipsel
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
	li $8, 0x3ff80000; mtc1 $0, $f2; mtc1 $8, $f3
	mfhc1 $10, $f2; expect $10, 0x3ff80000
	cvt.w.d $f5, $f2; mfc1 $10, $f5; expect $10, 2
	cfc1 $10, $31; expect $10, 0x1004
	li $8, 3; ctc1 $8, $31
	cvt.w.d $f5, $f2; mfc1 $10, $f5; expect $10, 1
	mtc1 $0, $f0; div.s $f1, $f0, $f0; mfc1 $10, $f1; expect $10, 0x7fbfffff
	cfc1 $10, $26; expect $10, 0x10044
	trunc.w.s $f4, $f1; mfc1 $10, $f4; expect $10, 0x7fffffff
	c.un.s $fcc3, $f1, $f0; cfc1 $10, $25; expect $10, 8
	cfc1 $10, $31; expect $10, 0x08000047
# The mode changes in a delay slot, and tiny results are then flushed.
	li $8, 1 << 24
	.set noreorder
	b 1f
	ctc1 $8, $31
	b leave
	li $4, 99
	.set reorder
1:	cfc1 $10, $28; expect $10, 4
	li $8, 0x00800000; mtc1 $8, $f0; li.s $f1, 0.5
	mul.s $f0, $f0, $f1; mfc1 $10, $f0; expect $10, 0
	li $4, 0
leave:
	li $2, 4001
	syscall
