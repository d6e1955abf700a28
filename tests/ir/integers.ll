; Integers of odd and large widths, which are held in words with junk above them.
; AGREE:
; CALL: @narrow(7, 3) = 2

define i3 @narrow(i3 %a, i3 %b) {
  %sum = add i3 %a, %b
  %least = call i3 @llvm.umin(i3 %sum, i3 %a)
  ret i3 %least
}

define i33 @closed_form(i32 %n) {
  %wide = zext i32 %n to i33
  %next = add i33 %wide, 1
  %product = mul i33 %wide, %next
  %half = lshr i33 %product, 1
  ret i33 %half
}

define i64 @long_division(i64 %a, i64 %b) {
  %x = sext i64 %a to i200
  %y = sext i64 %b to i200
  %square = mul i200 %x, %x
  %cube = mul i200 %square, %x
  %divisor = or i200 %y, 2
  %quotient = sdiv i200 %cube, %divisor
  %middle = ashr i200 %quotient, 50
  %result = trunc i200 %middle to i64
  ret i64 %result
}

define i32 @looped_product(i64 %a, i8 %count) {
  %x = sext i64 %a to i640
  %amount = zext i8 %count to i640
  %shifted = shl i640 %x, %amount
  %product = mul i640 %shifted, %x
  %ones = call i640 @llvm.ctpop(i640 %product)
  %result = trunc i640 %ones to i32
  ret i32 %result
}

define i1 @overflows(i64 %a, i64 %b) {
  %pair = call {i64, i1} @llvm.smul.with.overflow(i64 %a, i64 %b)
  %flag = extractvalue {i64, i1} %pair, 1
  ret i1 %flag
}

define i24 @bits(i24 %a, i24 %b) {
  %turned = call i24 @llvm.fshl(i24 %a, i24 %b, i24 %b)
  %reversed = call i24 @llvm.bitreverse(i24 %turned)
  %zeros = call i24 @llvm.ctlz(i24 %a, i1 false)
  %sum = call i24 @llvm.sadd.sat(i24 %reversed, i24 %zeros)
  ret i24 %sum
}

define i32 @wide_switch(i64 %a) {
  switch i64 %a, label %other [i64 1, label %low i64 4294967297, label %high i64 -1, label %high]
low:
  ret i32 1
high:
  ret i32 2
other:
  ret i32 3
}
