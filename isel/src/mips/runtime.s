# MIPS's part of the built-in runtime: what runtime/system.h lists, on Linux.
#
# Callers that are position-independent put the callee's address in $25, and callees that are may rely on it.

.if .Lpointer_size == 8
.macro system_call o32, n64
    li $2, 5000 + \n64
    syscall
.endm
.else
.macro system_call o32, n64
    li $2, 4000 + \o32
    syscall
.endm
.endif

# Linux sets $7 for an error, and leaves its number positive.
.macro return_result
    beqz $7, 1f
    negu $2, $2
1:  jr $ra
.endm

# Moves a register to or from a jmp_buf at $4, given `s` or `l`.
.macro integer move, register, index
.if .Lpointer_size == 8
    \move\()d \register, 8 * \index($4)
.else
    \move\()w \register, 8 * \index($4)
.endif
.endm

.macro saved_registers move
.irp number, 16, 17, 18, 19, 20, 21, 22, 23, 28, 29, 30, 31
    integer \move, $\number, (\number - 16)
.endr
.if .Lfloat_size != 0
.if .Lpointer_size == 8
.irp number, 24, 25, 26, 27, 28, 29, 30, 31
    \move\().d $f\number, 8 * (\number - 8)($4)
.endr
.else
.irp number, 20, 22, 24, 26, 28, 30
    \move\().d $f\number, 8 * (\number - 4)($4)
.endr
.endif
.endif
.endm

stub __start
    lui $25, %hi(__fourge_start)
    addiu $25, $25, %lo(__fourge_start)
    move $4, $sp
    move $ra, $0
    li $2, -16
    and $sp, $sp, $2
.if .Lpointer_size == 4
    addiu $sp, $sp, -16
.endif
    jr $25

stub _exit
    system_call 246, 205    # exit_group

stub __fourge_read
    system_call 3, 0
    return_result

stub __fourge_write
    system_call 4, 1
    return_result

stub __fourge_break
    system_call 45, 12
    jr $ra

# The thread pointer is 0x7000 past the start of the block.
stub __fourge_set_thread
.if .Lpointer_size == 8
    daddiu $4, $4, 0x7000
.else
    addiu $4, $4, 0x7000
.endif
    system_call 283, 242    # set_thread_area
    jr $ra

stub __fourge_abort
    system_call 20, 38      # getpid
    move $4, $2
    li $5, 6
    system_call 37, 60      # kill
    break

stub __clear_cache
.if .Lpointer_size == 8
    dsubu $5, $5, $4
.else
    subu $5, $5, $4
.endif
    li $6, 3
    system_call 147, 197    # cacheflush
    jr $ra

stub setjmp
    saved_registers s
    move $2, $0
    jr $ra

stub longjmp
    saved_registers l
    sltiu $2, $5, 1
    addu $2, $2, $5
    jr $ra
