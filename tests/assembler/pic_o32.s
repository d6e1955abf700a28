# Position-independent o32 code as people write it: `.cpload`, `.cprestore`, and macros that go through the global
# offset table. The exit status is the number of the first check that fails.
# TARGET: mips
# TARGET: mipsel --cpu=mips1
# EXIT: 0
	.abicalls
	.globl __start
	.ent __start
__start:
	.set noreorder
	bal 1f
	nop
1:	.cpload $ra
	.set reorder
	subu $sp, 32
	.cprestore 16
	jal destroy_gp
	li $a0, 1
	lw $t0, near + 4
	bne $t0, 22, leave
	li $a0, 2
	lw $t0, far
	bne $t0, 0x12345678, leave
	li $a0, 3
	la $t0, table
	lw $t0, ($t0)
	.cpadd $t0
	j $t0
	b leave
2:	li $a0, 4
	li $t1, -100
	div $t0, $t1, 7
	rem $t2, $t1, 7
	mul $t0, $t0, $t2
	abs $t1, $t1
	sge $t1, $t1, 100
	add $t0, $t1
	bne $t0, 29, leave
	li $a0, 5
	li $t0, 0x80000001
	rol $t0, $t0, 4
	ush $t0, scratch + 1
	ulhu $t1, scratch + 1
	bne $t1, 0x18, leave
	li $a0, 6
	li.d $f2, 1.5
	add.d $f2, $f2, $f2
	s.d $f2, scratch
	l.d $f4, scratch
	cvt.w.d $f0, $f4
	mfc1 $t0, $f0
	bne $t0, 3, leave
	li $a0, 0
leave:
	li $v0, 4001
	syscall
	.end __start

	.globl destroy_gp
destroy_gp:
	move $gp, $zero
	jr $ra

	.rdata
table:
	.gpword 2b
	.data
	.asciiz "odd"
	.byte 1
near:
	.word 11, 22
scratch:
	.double 0
	.space 0x9000
	.globl far
far:
	.word 0x12345678
