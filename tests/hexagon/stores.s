// Stores, arithmetic on memory, reservations and frames.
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
	{ r16 = ##bytes+32; r1 = ##0x8899aabb }
	r5:4 = combine(#-2,##0x11223344)
// Widths, the high half, and immediates
	{ memb(r16+#1) = r1; memh(r16+#2) = r1.h }
	{ memh(r16+#4) = r1; memh(r16+#6) = #-3 }
	r3:2 = memd(r16+#0)
	expect r2, 0x8899bb00
	expect r3, 0xfffdaabb
	{ memd(r16+#8) = r5:4; memw(r16+#16) = ##0x12345678 }
	{ r3:2 = memd(r16+#8); r8 = memw(r16+#16) }
	expect r2, 0x11223344
	expect r3, 0xfffffffe
	expect r8, 0x12345678
// Of two stores to one place the second stays, and a load beside a store sees the old value
	{ memw(r16+#0) = r1; memb(r16+#0) = r4 }
	{ r2 = memw(r16+#0); memw(r16+#0) = r5 }
	expect r2, 0x8899aa44
	{ memw(r16+#0) = r4; r2 = memw(r16+#0) } :mem_noshuf
	expect r2, 0x11223344
// Indexed, absolute, post-increment and circular addresses
	r7 = #2
	memw(r16+r7<<#2) = r1
	memh(r7<<#1+##bytes+40) = r4
	r3:2 = memd(r16+#8)
	expect r2, 0x8899aabb
	expect r3, 0xffff3344
	memb(r8=##bytes+48) = r1
	memb(r8++#1) = r4
	memb(r8++#1) = r5
	{ r2 = memw(r16+#16); r8 = sub(r8,r16) }
	expect r2, 0x1234fe44
	expect r8, 0x12
	{ r8 = add(r16,#6); r7 = #8 }
	m0 = r7
	cs0 = r16
	memh(r8++#4:circ(m0)) = r1
	memh(r8++#4:circ(m0)) = r4
	r3:2 = memd(r16+#0)
	expect r2, 0x33443344
	expect r3, 0xaabbaabb
// New values, under a new predicate too
	{ r9 = add(r4,#1); memh(r16+#0) = r9.new }
	{ p0 = cmp.gt(r4,#0); if (p0.new) r9 = #77; if (p0.new) memb(r16+#3) = r9.new }
	{ p0 = cmp.gt(r5,#0); if (p0.new) memw(r16+#4) = #1 }
	r3:2 = memd(r16+#0)
	expect r2, 0x4d443345
	expect r3, 0xaabbaabb
// Arithmetic on memory wraps at the size of the access
	memd(r16+#0) = r5:4
	memb(r16+#0) += r1
	memb(r16+#1) -= #31
	memh(r16+#2) &= r1
	memw(r16+#4) = clrbit(#17)
	memh(r16+#4) |= r7
	memb(r16+#4) = setbit(#0)
	r3:2 = memd(r16+#0)
	expect r2, 0x2214ff
	expect r3, 0xfffdffff
// A conditional store needs the reservation
	r2 = memw_locked(r16)
	memw_locked(r16,p0) = r1
	memw_locked(r16,p1) = r4
	{ r2 = p0; r3 = p1; r8 = memw(r16+#0) }
	expect r2, 0xff
	expect r3, 0x0
	expect r8, 0x8899aabb
	dczeroa(r16)
	{ r2 = memw(r16+#0); r3 = memw(r16+#16) }
	expect r2, 0x0
	expect r3, 0x0
// A frame keeps the return address scrambled with the key
	{ r17 = r29; r30 = #12; r31 = #34 }
	framekey = r1
	allocframe(#24)
	{ r3:2 = memd(r30+#0); r8 = sub(r17,r29); r9 = sub(r17,r30); r31 = #0 }
	expect r3, 0x8899aa99
	expect r8, 0x20
	expect r9, 0x8
	deallocframe
	r8 = sub(r17,r29)
	expect r8, 0x0
	expect r30, 0xc
	expect r31, 0x22
	r0 = #0
leave:
	r6 = #93
	trap0(#1)

	.data
	.balign 256
bytes:
	.word 0x83f281f0, 0x07968574, 0x8b7a0998, 0x0ffe8d1c, 0x93e211d0, 0x17c6a5b4, 0x9baa1988, 0x1f6e4d2c
	.zero 32
