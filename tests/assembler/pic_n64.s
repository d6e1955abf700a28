# n64's composed relocations, 64-bit constants, and a branch too far for its field in position-independent code.
# The exit status is the number of the first check that fails.
# TARGET: mips64el
# TARGET: mips64 --cpu=mips64r6
# EXIT: 0
	.abicalls
	.globl __start
__start:
	bal 1f
1:	.cpsetup $ra, $s0, 1b
	li $a0, 1
	ld $t0, value
	dli $t1, 0x123456789abcdef0
	bne $t0, $t1, leave
	li $a0, 2
	dext $t0, $t0, 36, 8
	bne $t0, 0x67, leave
	li $a0, 3
	dla $t0, table
	ld $t0, ($t0)
	.cpadd $t0
	jr $t0
	b leave
3:	.set noreorder
	beqz $zero, far
	li $a0, 0
	li $a0, 4
	.set reorder
leave:
	li $v0, 5058
	syscall
	.space 1 << 17
far:
	b leave

	.data
value:
	.dword 0x123456789abcdef0
table:
	.gpdword 3b
