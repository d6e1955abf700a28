// Jumps, calls and hardware loops.
// Every expected value is what QEMU 10 gives. The exit status is the number of the first `expect` that fails.
// TARGET: hexagon
// EXIT: 0
	.set count, 0
	.macro expect register, value
	.set count, count + 1
	{ p3 = cmp.eq(\register, ##\value); if (!p3.new) r0 = #count }
	{ if (!p3) jump leave }
	.endm

	.text
	.globl _start
_start:
	{ r1 = #-1; r2 = #5; r9 = #0 }
// Each jump that is not taken sets a bit: first on a register's sign, then on new values, then in compounds
	{ if (r1!=#0) jump:t 1f }
	r9 = setbit(r9,#0)
1:
	{ if (r1>=#0) jump:t 1f }
	r9 = setbit(r9,#1)
1:
	{ if (r1<=#0) jump:t 1f }
	r9 = setbit(r9,#2)
1:
	{ if (r2!=#0) jump:t 1f }
	r9 = setbit(r9,#3)
1:
	{ if (r2>=#0) jump:t 1f }
	r9 = setbit(r9,#4)
1:
	{ if (r2<=#0) jump:t 1f }
	r9 = setbit(r9,#5)
1:
	{ r3 = add(r1,#6); if (cmp.eq(r3.new,r2)) jump:nt 1f }
	r9 = setbit(r9,#6)
1:
	{ r3 = add(r1,#0); if (!cmp.gt(r3.new,r2)) jump:nt 1f }
	r9 = setbit(r9,#7)
1:
	{ r3 = add(r1,#0); if (cmp.gtu(r3.new,r2)) jump:nt 1f }
	r9 = setbit(r9,#8)
1:
	{ r3 = add(r1,#0); if (cmp.gt(r2,r3.new)) jump:nt 1f }
	r9 = setbit(r9,#9)
1:
	{ r3 = add(r1,#0); if (cmp.gtu(r2,r3.new)) jump:nt 1f }
	r9 = setbit(r9,#10)
1:
	{ r3 = add(r1,#0); if (cmp.eq(r3.new,#-1)) jump:nt 1f }
	r9 = setbit(r9,#11)
1:
	{ r3 = add(r1,#0); if (cmp.gt(r3.new,#-1)) jump:nt 1f }
	r9 = setbit(r9,#12)
1:
	{ r3 = add(r1,#9); if (cmp.gtu(r3.new,#8)) jump:nt 1f }
	r9 = setbit(r9,#13)
1:
	{ r3 = add(r1,#1); if (!tstbit(r3.new,#0)) jump:nt 1f }
	r9 = setbit(r9,#14)
1:
	{ p0 = cmp.gt(r1,#-1); if (p0.new) jump:t 1f }
	r9 = setbit(r9,#15)
1:
	{ p1 = cmp.gtu(r1,r2); if (p1.new) jump:t 1f }
	r9 = setbit(r9,#16)
1:
	{ p1 = tstbit(r2,#0); if (!p1.new) jump:nt 1f }
	r9 = setbit(r9,#17)
1:
	expect r9, 0x2b422
// A call after a taken jump does not happen, and a conditional one that is not taken leaves r31
	{ r4 = #0; p0 = cmp.eq(r1,r1) }
	{ if (p0) jump 1f; call bump }
1:
	r31 = #9
	if (!p0) call bump
	expect r4, 0x0
	expect r31, 0x9
	r5 = ##bump
	if (p0) callr r5
	call framed
	expect r4, 0x12
// Hardware loops run at least once, nest, and can end in one packet
	{ r4 = #0; r5 = #0 }
	loop0(1f,r5)
1:
	{ r4 = add(r4,#1) } :endloop0
	expect r4, 0x1
	loop1(2f,#3)
2:
	{ loop0(1f,r2); r5 = add(r5,#1) }
1:
	{ r4 = add(r4,r5) } :endloop01
	r8 = lc0
	expect r4, 0x1f
	expect r5, 0x3
	expect r8, 0x1
// A pipelined loop keeps p3 false for its first iterations
	r4 = #0
	p3 = sp2loop0(1f,#7)
1:
	{ if (p3) r4 = add(r4,#1); nop } :endloop0
	expect r4, 0x5
// A jump that is out of its field's reach gets an extender
	{ p0 = cmp.eq(r4,r4); if (p0.new) jump:t 1f }
	r4 = #0
	.zero 2048
1:
	expect r4, 0x5
	jump done
bump:
	{ r4 = add(r4,#1); jumpr r31 }
framed:
	{ call bump; allocframe(#0) }
	{ p0 = cmp.eq(r4,#0); if (p0.new) dealloc_return:nt }
	{ r4 = add(r4,#16); dealloc_return }
done:
	r0 = #0
leave:
	r6 = #93
	trap0(#1)
