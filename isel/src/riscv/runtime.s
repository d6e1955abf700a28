# RISC-V's part of the built-in runtime: what runtime/system.h lists, on Linux.

# Moves a register to or from a jmp_buf at a0, given `s` or `l`.
.macro integer move, register, index
.if .Lpointer_size == 8
    \move\()d \register, 8 * \index(a0)
.else
    \move\()w \register, 8 * \index(a0)
.endif
.endm

.macro saved_registers move
    integer \move, ra, 24
    integer \move, sp, 25
.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    integer \move, s\number, \number
.if .Lfloat_size == 8
    f\move\()d fs\number, 96 + 8 * \number(a0)
.elseif .Lfloat_size == 4
    f\move\()w fs\number, 96 + 8 * \number(a0)
.endif
.endr
.endm

.macro system_call number
    li a7, \number
    ecall
.endm

stub _start
.option push
.option norelax
    lla gp, __global_pointer$
.option pop
    mv a0, sp
    andi sp, sp, -16
    call __fourge_start

stub _exit
    system_call 94          # exit_group

stub __fourge_read
    system_call 63
    ret

stub __fourge_write
    system_call 64
    ret

stub __fourge_break
    system_call 214
    ret

stub __fourge_set_thread
    mv tp, a0
    ret

stub __fourge_abort
    system_call 172         # getpid
    li a1, 6
    system_call 129         # kill
    unimp

stub __clear_cache
    li a2, 0
    system_call 259         # riscv_flush_icache
    ret

stub setjmp
    saved_registers s
    li a0, 0
    ret

stub longjmp
    saved_registers l
    seqz a0, a1
    add a0, a0, a1
    ret
