# Groups, common and weak symbols, label differences across sections, the global offset table, thread-local
# offsets, unwind tables and source lines. The exit status is the number of the first check that fails.
# TARGET: riscv64
# TARGET: riscv32
# EXIT: 0
	.set checks, 0
	.macro expect register, value
	.set checks, checks + 1
	li a0, checks
	li t6, \value
	bne \register, t6, leave
	.endm

	.file 1 "sections.c"
	.globl _start
	.type _start, @function
_start:
	.cfi_startproc
	.cfi_undefined ra
	.loc 1 10 3 prologue_end
	call shared
	expect a1, 42
	lla t0, distance
	lw t1, (t0)
	add t1, t1, t0
	lla t2, shared
	sub t1, t1, t2
	expect t1, 0
	.loc 1 400 is_stmt 0
	.option push
	.option pic
	la t0, absent
	la t1, block
	.option pop
	expect t0, 0
	andi t1, t1, 63
	expect t1, 0
	lui t0, %tprel_hi(second)
	addi t0, t0, %tprel_lo(second)
	expect t0, 8
	la.tls.ie t0, second
	expect t0, 8
	lbu t0, length
	expect t0, 6
	li a0, 0
leave:
	li a7, 93
	ecall
	.cfi_endproc
	.size _start, . - _start

	.section .text.shared,"axG",@progbits,shared,comdat
	.weak shared, absent
shared:
	.cfi_startproc
1:	li a1, 42
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	.cfi_offset s0, -8
	.cfi_restore_state
	ret
2:	.cfi_endproc

	.section .rodata
	.balign 4
distance:
	.word shared - .
length:
	.uleb128 2b - 1b
	.comm block, 100, 64

	.section .tdata,"awTR",@progbits
	.dword 1
	.section .tbss,"awT",@nobits
second:
	.zero 4
