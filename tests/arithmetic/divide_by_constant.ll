; Division by constants, through each shape of multiplier.
; CALL: @udiv32_7(4294967295) = 613566756
; CALL: @sdiv32_m7(-2147483648) = 306783378
; CALL: @srem64_10(-9223372036854775808) = -8
; AGREE:

define i32 @udiv32_3(i32 %x) {
  %r = udiv i32 %x, 3
  ret i32 %r
}

define i32 @udiv32_7(i32 %x) {
  %r = udiv i32 %x, 7
  ret i32 %r
}

define i32 @udiv32_14(i32 %x) {
  %r = udiv i32 %x, 14
  ret i32 %r
}

define i32 @udiv32_m3(i32 %x) {
  %r = udiv i32 %x, -3
  ret i32 %r
}

define i32 @urem32_10(i32 %x) {
  %r = urem i32 %x, 10
  ret i32 %r
}

define i32 @sdiv32_2(i32 %x) {
  %r = sdiv i32 %x, 2
  ret i32 %r
}

define i32 @sdiv32_7(i32 %x) {
  %r = sdiv i32 %x, 7
  ret i32 %r
}

define i32 @sdiv32_m7(i32 %x) {
  %r = sdiv i32 %x, -7
  ret i32 %r
}

define i32 @srem32_m2147483648(i32 %x) {
  %r = srem i32 %x, -2147483648
  ret i32 %r
}

define i64 @udiv64_7(i64 %x) {
  %r = udiv i64 %x, 7
  ret i64 %r
}

define i64 @srem64_10(i64 %x) {
  %r = srem i64 %x, 10
  ret i64 %r
}

define i16 @sdiv16_100(i16 %x) {
  %r = sdiv i16 %x, 100
  ret i16 %r
}

define i8 @urem8_9(i8 %x) {
  %r = urem i8 %x, 9
  ret i8 %r
}
