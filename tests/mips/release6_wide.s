# What Release 6 added for doublewords.
# Every expected value is what QEMU 10 gives. The exit status is the number of the first `expect` that fails.
# TARGET: mips64 --cpu=mips64r6
# TARGET: mips64el --cpu=mips64r6
# EXIT: 0
	.set checks, 0
	.macro expect register, value
	.set checks, checks + 1
	li $4, checks
	dli $24, \value
	bne \register, $24, leave
	.endm

	.globl __start
__start:
	dli $8, -7; dli $9, 0x200000000; dli $12, 0x0102030405060780
	dmul $10, $8, $9; expect $10, -0xe00000000
	dmuh $10, $8, $9; expect $10, -1
	dmuhu $10, $8, $9; expect $10, 0x1ffffffff
	ddiv $10, $9, $8; expect $10, -1227133513
	dmod $10, $9, $8; expect $10, 1
	ddivu $10, $8, $9; expect $10, 0x7fffffff
	dmodu $10, $8, $9; expect $10, 0x1fffffff9
	dlsa $10, $9, $8, 2; expect $10, 0x7fffffff9
	dclz $10, $9; expect $10, 30
	dbitswap $10, $12; expect $10, 0x8040c020a060e001
	dalign $10, $12, $9, 3; expect $10, 0x0200000000010203
	daui $10, $9, 0xffff; expect $10, 0x1ffff0000
	dahi $10, $10, 0xffff; expect $10, 0xffff0000
	dati $10, $10, 0x8001; expect $10, 0x80010000ffff0000
	li $10, 0; bnvc $9, $0, 1f; li $10, 1
1:	expect $10, 1
	li $4, 0
leave:
	li $2, 5058
	syscall
