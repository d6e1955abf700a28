// Loads in every addressing mode.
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
	r16 = ##bytes
// Widths and extensions
	{ r1 = memb(r16+#1); r2 = memub(r16+#1) }
	expect r1, 0xffffff81
	expect r2, 0x81
	{ r1 = memh(r16+#2); r2 = memuh(r16+#2) }
	expect r1, 0xffff83f2
	expect r2, 0x83f2
	{ r1 = memw(r16+#4); r3:2 = memd(r16+#8) }
	expect r1, 0x7968574
	expect r2, 0x8b7a0998
	expect r3, 0xffe8d1c
	{ r1 = membh(r16+#2); r4 = memubh(r16+#2) }
	expect r1, 0xff83fff2
	expect r4, 0x8300f2
	{ r3:2 = membh(r16+#4); r5:4 = memubh(r16+#4) }
	expect r2, 0xff850074
	expect r3, 0x7ff96
	expect r4, 0x850074
	expect r5, 0x70096
	r3:2 = memb_fifo(r16+#3)
	expect r2, 0x96ff8500
	expect r3, 0x830007ff
	r3:2 = memh_fifo(r16+#6)
	expect r2, 0x7ff96ff
	expect r3, 0x7968300
// Indexed and absolute addresses
	r7 = #3
	{ r1 = memw(r16+r7<<#2); r2 = memub(r16+r7<<#0) }
	expect r1, 0xffe8d1c
	expect r2, 0x83
	r1 = memh(r7<<#1+##bytes)
	expect r1, 0x796
	r1 = memw(##bytes+16)
	expect r1, 0x93e211d0
	r1 = memuh(r5=##bytes+6)
	r5 = sub(r5,r16)
	expect r1, 0x796
	expect r5, 0x6
	gp = r16
	r1 = memw(gp+#20)
	expect r1, 0x17c6a5b4
// Post-increment: by an immediate, by a modifier, and with the bits reversed
	r5 = add(r16,#8)
	r1 = memw(r5++#-4)
	r2 = memh(r5++#14)
	r5 = sub(r5,r16)
	expect r1, 0x8b7a0998
	expect r2, 0xffff8574
	expect r5, 0x12
	{ r5 = r16; r7 = #6 }
	m0 = r7
	r1 = memuh(r5++m0)
	r2 = memuh(r5++m0)
	r5 = sub(r5,r16)
	expect r1, 0x81f0
	expect r2, 0x796
	expect r5, 0xc
	{ r5 = r16; r7 = ##0x1000 }
	m1 = r7
	r8 = and(r16,##0xffff)
	r8 = brev(r8)
	r8 = lsr(r8,#16)
	r5 = combine(r16.h,r8.l)
	r1 = memub(r5++m1:brev)
	r2 = memub(r5++m1:brev)
	r3 = memub(r5++m1:brev)
	expect r1, 0xf0
	expect r2, 0x98
	expect r3, 0x74
// A circular buffer of twelve bytes wraps at both ends
	{ r5 = add(r16,#12); r7 = #12; r8 = add(r16,#4) }
	m0 = r7
	cs0 = r8
	r1 = memw(r5++#4:circ(m0))
	r2 = memw(r5++#-8:circ(m0))
	r3 = memw(r5++#4:circ(m0))
	r5 = sub(r5,r16)
	expect r1, 0xffe8d1c
	expect r2, 0x7968574
	expect r3, 0x8b7a0998
	expect r5, 0xc
// The modifier holds the step, here minus three halfwords, and with K the buffer is aligned
	{ r5 = add(r16,#2); r7 = ##0xf2fa000e }
	m1 = r7
	r1 = memh(r5++I:circ(m1))
	r2 = memh(r5++I:circ(m1))
	r5 = sub(r5,r16)
	expect r1, 0xffff83f2
	expect r2, 0xffff8b7a
	expect r5, 0x4
// A load whose predicate is false changes neither its register nor its base
	{ r1 = #7; r2 = #8; r5 = r16; p0 = cmp.eq(r16,r16) }
	{ if (!p0) r1 = memw(r5++#4); if (p0) r2 = memb(r16+#3) }
	r5 = sub(r5,r16)
	expect r1, 0x7
	expect r2, 0xffffff83
	expect r5, 0x0
	{ p1 = cmp.eq(r1,#7); if (p1.new) r3:2 = memd(r16+#16); if (!p1.new) r3:2 = memd(r16+#24) }
	expect r2, 0x93e211d0
	expect r3, 0x17c6a5b4
// A load reads its address before the packet writes it
	r5 = r16
	{ r5 = memw(r5+#0); r4 = sub(r5,r16) }
	expect r4, 0x0
	expect r5, 0x83f281f0
	r0 = #0
leave:
	r6 = #93
	trap0(#1)

	.data
	.balign 256
bytes:
	.word 0x83f281f0, 0x07968574, 0x8b7a0998, 0x0ffe8d1c, 0x93e211d0, 0x17c6a5b4, 0x9baa1988, 0x1f6e4d2c
	.zero 32
