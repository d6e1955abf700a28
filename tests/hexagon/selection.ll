; Compares, extenders, accumulating shifts, multiplies, addressing modes and vectors.
; TARGET: hexagon
; AGREE:

; A constant at the edge of the range moves by one without overflowing.
; CHECK-LABEL: at_least_most:
; CHECK: cmp.gt(r0,##2147483646)
define i32 @at_least_most(i32 %a, i32 %b, i32 %c) {
  %test = icmp sge i32 %a, 2147483647
  %r = select i1 %test, i32 %b, i32 %c
  ret i32 %r
}

; CHECK-LABEL: below:
; CHECK: cmp.gtu(r0,#511)
; CHECK: mux(p0,r2,r1)
define i32 @below(i32 %a, i32 %b, i32 %c) {
  %test = icmp ult i32 %a, 512
  %r = select i1 %test, i32 %b, i32 %c
  ret i32 %r
}

; CHECK-LABEL: short_and_long:
; CHECK: and(r0,#-511)
; CHECK: add(r0,##32768)
define i32 @short_and_long(i32 %a) {
  %x = and i32 %a, -511
  %r = add i32 %x, 32768
  ret i32 %r
}

; CHECK-LABEL: accumulate_pair:
; CHECK: r1:0 ^= asr(r3:2,r4)
define i64 @accumulate_pair(i64 %a, i64 %b, i32 %c) {
  %n = zext i32 %c to i64
  %x = ashr i64 %b, %n
  %r = xor i64 %a, %x
  ret i64 %r
}

; The machine would read these counts as negative, or as more than the width.
; CALL: @funnel(1, -2147483648, 97) = 3
; CALL: @funnel(1, 2, 32) = 1
define i32 @funnel(i32 %a, i32 %b, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  ret i32 %r
}

define i64 @rotate_pair(i64 %a, i64 %n) {
  %r = call i64 @llvm.fshr.i64(i64 %a, i64 %a, i64 %n)
  ret i64 %r
}

; CHECK-LABEL: multiply_accumulate:
; CHECK: r1:0 += mpy(r2,r3)
define i64 @multiply_accumulate(i64 %sum, i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %product = mul i64 %x, %y
  %r = add i64 %sum, %product
  ret i64 %r
}

; CHECK-LABEL: field:
; CHECK: extractu(r0,#11,#5)
define i32 @field(i32 %a) {
  %x = lshr i32 %a, 5
  %r = and i32 %x, 2047
  ret i32 %r
}

; CHECK-LABEL: merge_field:
; CHECK: insert(r1,#8,#12)
define i32 @merge_field(i32 %a, i32 %b) {
  %kept = and i32 %a, -1044481
  %byte = and i32 %b, 255
  %placed = shl i32 %byte, 12
  %r = or i32 %kept, %placed
  ret i32 %r
}

; CHECK-LABEL: count_in_memory:
; CHECK: memh(r0+#6) += #1
define void @count_in_memory(ptr %p) {
  %place = getelementptr i16, ptr %p, i32 3
  %old = load i16, ptr %place
  %new = add i16 %old, 1
  store i16 %new, ptr %place
  ret void
}

; A minimum by comparison keeps the second operand when there is a NaN, which dfmin would not.
; CHECK-LABEL: smaller:
; CHECK-NOT: dfmin
; CHECK: jumpr r31
define double @smaller(double %a, double %b) {
  %test = fcmp olt double %a, %b
  %r = select i1 %test, double %a, double %b
  ret double %r
}

define float @quotient(float %a, float %b) {
  %r = fdiv float %a, %b
  ret float %r
}

define double @product(double %a, double %b) {
  %r = fmul double %a, %b
  ret double %r
}

; CHECK-LABEL: larger_bytes:
; CHECK: vcmpb.gtu
; CHECK: vmux
define <8 x i8> @larger_bytes(<8 x i8> %a, <8 x i8> %b, <8 x i8> %c) {
  %test = icmp ugt <8 x i8> %a, %b
  %r = select <8 x i1> %test, <8 x i8> %c, <8 x i8> %b
  ret <8 x i8> %r
}

; CHECK-LABEL: even_halves:
; CHECK: r1:0 = vtrunewh(r3:2,r1:0)
define <4 x i16> @even_halves(<4 x i16> %a, <4 x i16> %b) {
  %r = shufflevector <4 x i16> %a, <4 x i16> %b, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  ret <4 x i16> %r
}

; CHECK-LABEL: widen_bytes:
; CHECK: vsxtbh(r0)
define <4 x i16> @widen_bytes(<4 x i8> %a) {
  %r = sext <4 x i8> %a to <4 x i16>
  ret <4 x i16> %r
}

define <8 x i8> @scramble(<8 x i8> %a, <8 x i8> %b) {
  %r = shufflevector <8 x i8> %a, <8 x i8> %b, <8 x i32> <i32 14, i32 1, i32 7, i32 8, i32 3, i32 3, i32 12, i32 0>
  ret <8 x i8> %r
}

declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i64 @llvm.fshr.i64(i64, i64, i64)

; CHECK-LABEL: move_unaligned:
; CHECK: valignb
define void @move_unaligned(ptr %p, i32 %index) {
  %offset = and i32 %index, 7
  %from = getelementptr i8, ptr %p, i32 %offset
  %to = getelementptr i8, ptr %p, i32 17
  %value = load i64, ptr %from, align 1
  store i64 %value, ptr %to, align 1
  ret void
}
