# The SPU's part of the built-in runtime: what runtime/system.h lists, through the calls that Linux's PPE assists.

# Makes the POSIX call `number` with three arguments, and returns its result.
.macro assisted_call number
    stqa $3, .Larguments
    stqa $4, .Larguments + 16
    stqa $5, .Larguments + 32
    dsync
    stop 0x2101
    .long .Larguments + (\number << 24)
    lqa $3, .Larguments
    bi $0
.endm

# Moves the link register, the stack pointer and the callee-saved registers to or from a jmp_buf at $3.
.macro saved_registers move
    \move $0, 0($3)
    \move $1, 16($3)
.set .Lregister, 80
.rept 48
    \move .Lregister, 16 * (.Lregister - 78)($3)
.set .Lregister, .Lregister + 1
.endr
.endm

# Writes the $5 bytes at $3 a quadword at a time, upwards. `make` puts in $15 what belongs at the address in $8.
.macro fill make
    biz $5, $0
    hbrr 2f, 1f
    a $6, $3, $5            # the end
    andi $8, $3, -16
    sf $9, $3, $8
    il $10, -1
    rotqmby $11, $10, $9    # the bytes of this quadword that are past the start
1:  \make
    lqd $16, 0($8)
    sf $17, $8, $6
    clgti $18, $17, 16
    brz $18, 3f
    selb $15, $16, $15, $11
    stqd $15, 0($8)
    lr $11, $10
    ai $8, $8, 16
2:  br 1b
3:  sfi $17, $17, 16
    shlqby $10, $10, $17    # the bytes that are before the end
    and $11, $11, $10
    selb $15, $16, $15, $11
    stqd $15, 0($8)
    bi $0
.endm

.macro source_bytes
    lqx $15, $8, $7
    lqx $16, $8, $14
    shlqby $15, $15, $12
    rotqmby $16, $16, $13
    or $15, $15, $16
.endm

.macro same_bytes
    lr $15, $4
.endm

.section .bss.fourge,"aw",@nobits
.p2align 4
.Larguments: .space 48
# No arguments, no environment and no auxiliary vector.
.Lnothing: .space 32

stub _start
    il $2, 0
    ila $1, __stack
    stqd $2, 0($1)          # the end of the back chain
    ila $3, _end
    sf $3, $3, $1
    fsmbi $4, 0x0f00
    selb $1, $1, $3, $4     # word 1: the room that is left
    stqd $1, -32($1)
    ai $1, $1, -32
    ila $3, .Lnothing
    brsl $0, __fourge_start

# The status is part of the `stop` instruction, so one is made and run.
stub _exit
    andi $3, $3, 255
    iohl $3, 0x2000
    stqa $3, .Larguments
    sync
    bra .Larguments

stub __fourge_abort
    stop 0x2000 + 134

stub __fourge_read
    assisted_call 16

stub __fourge_write
    assisted_call 27

# Any end is granted that leaves the stack 8 KiB to grow in.
stub __fourge_break
    ila $4, _end
    il $5, -8192
    a $5, $5, $1
    clgt $6, $4, $3
    selb $3, $3, $4, $6
    clgt $6, $3, $5
    selb $3, $3, $5, $6
    bi $0

stub __fourge_set_thread
    bi $0

stub __clear_cache
    sync
    bi $0

stub memcpy
    sf $7, $3, $4           # from the destination to the source
    ai $14, $7, 16
    andi $12, $7, 15
    ori $13, $7, -16
    fill source_bytes

stub memset
    ilh $6, 0x0303
    shufb $4, $4, $4, $6
    fill same_bytes

stub setjmp
    saved_registers stqd
    il $3, 0
    bi $0

stub longjmp
    saved_registers lqd
    ceqi $3, $4, 0
    sf $3, $3, $4
    bi $0
