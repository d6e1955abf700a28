# A sum that overflows raises SIGFPE, in a delay slot too.
# TARGET: mips
# TARGET: mips64el
# EXIT: 136
	.set noreorder
	.globl __start
__start:
	li $8, 0x7fffffff
	b __start
	addi $8, $8, 1
