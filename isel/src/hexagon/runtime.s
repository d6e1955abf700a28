// Hexagon's part of the built-in runtime: what runtime/system.h lists, on Linux.

.macro system_call number
    r6 = #\number
    trap0(#1)
.endm

stub _start
    { r0 = r29; r29 = and(r29,#-8); r30 = #0 }
    call __fourge_start

stub _exit
    system_call 94          // exit_group

stub __fourge_read
    system_call 63
    jumpr r31

stub __fourge_write
    system_call 64
    jumpr r31

stub __fourge_break
    system_call 214
    jumpr r31

// The thread pointer is at the end of the block.
stub __fourge_set_thread
    r0 = add(r0,r1)
    { ugp = r0; jumpr r31 }

stub __fourge_abort
    system_call 172         // getpid
    r1 = #6
    system_call 129         // kill
    trap0(#219)

stub __clear_cache
    isync
    jumpr r31

// A jmp_buf need only be aligned to a word.
stub setjmp
.irp number, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 29, 30, 31
    memw(r0+#4 * (\number - 16)) = r\number
.endr
    { r0 = #0; jumpr r31 }

stub longjmp
.irp number, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 29, 30, 31
    r\number = memw(r0+#4 * (\number - 16))
.endr
    { p0 = cmp.eq(r1,#0); if (p0.new) r0 = #1; if (!p0.new) r0 = r1; jumpr r31 }

// Compiled code calls the arithmetic helpers by the names that Hexagon's libraries give them.
stub __hexagon_divsi3
    jump __divsi3
stub __hexagon_udivsi3
    jump __udivsi3
stub __hexagon_modsi3
    jump __modsi3
stub __hexagon_umodsi3
    jump __umodsi3
stub __hexagon_divdi3
    jump __divdi3
stub __hexagon_udivdi3
    jump __udivdi3
stub __hexagon_moddi3
    jump __moddi3
stub __hexagon_umoddi3
    jump __umoddi3
stub __hexagon_adddf3
    jump __adddf3
stub __hexagon_subdf3
    jump __subdf3
stub __hexagon_muldf3
    jump __muldf3
stub __hexagon_divdf3
    jump __divdf3
