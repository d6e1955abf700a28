# One `%hi` serves the fields of an aligned variable, wherever the other low halves of its section point.
# TARGET: mips
# TARGET: mipsel
# EXIT: 36
	.globl __start
__start:
	li $4, 0
	.irpc number, 12345678
	.data
	.balign 8
.Lvariable\number:
	.word 0, \number
	.space 0x1ff8
	.text
	lui $8, %hi(.Lvariable\number)
	lw $9, %lo(.Lvariable\number + 4)($8)
	addu $4, $4, $9
	.endr
	li $2, 4001
	syscall
	# The data must not start near a multiple of 64 KiB, where any low half would do.
	.space 0x5000
