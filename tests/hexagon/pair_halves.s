// A pair is put together from a new high word and a low word that is overwritten before anything else sees it.
// TARGET: hexagon
// EXIT: 0
	.text
	.globl _start
_start:
	r8 = memw(r29+#0)			// The count of arguments, which no engine can fold.
	r8 = asl(r8,#20)
	r13:12 = mpyu(r8,r8)
	r13 = xor(r13,r13)
	r13:12 = neg(r13:12)
	r0 = cl0(r13:12)
	r0 = add(r0,#-64)
	r6 = #93
	trap0(#1)
