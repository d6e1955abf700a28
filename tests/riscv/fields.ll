; Chains of shifts, masks and extensions, with no mask constant.
; TARGET: riscv64 --prefix=BASE
; TARGET: riscv64 --features=+zba,+zbb,+zbs --prefix=BITS
; TARGET: riscv64 --features=+xtheadbb --prefix=THEAD
; AGREE:

; CHECK-LABEL: unsigned_field:
; BASE: slli a0, a0, 28
; BASE-NEXT: srli a0, a0, 44
; THEAD: th.extu a0, a0, 35, 16
define i64 @unsigned_field(i64 %x) {
  %shifted = lshr i64 %x, 16
  %r = and i64 %shifted, 1048575
  ret i64 %r
}

; CHECK-LABEL: signed_field:
; THEAD: th.ext a0, a0, 15, 3
define i64 @signed_field(i64 %x) {
  %narrow = trunc i64 %x to i16
  %wide = sext i16 %narrow to i64
  %r = ashr i64 %wide, 3
  ret i64 %r
}

; CHECK-LABEL: one_bit:
; BITS: bexti a0, a0, 40
define i64 @one_bit(i64 %x) {
  %shifted = lshr i64 %x, 40
  %r = and i64 %shifted, 1
  ret i64 %r
}

; CHECK-LABEL: hidden_index:
; BITS: sh2add.uw a0, a0, a1
define i64 @hidden_index(i64 %index, i64 %base) {
  %scaled = shl i64 %index, 2
  %masked = and i64 %scaled, 17179869180
  %r = add i64 %masked, %base
  ret i64 %r
}

; CHECK-LABEL: before_shift:
; CHECK: xori a0, a0, 291
; CHECK-NEXT: slli a0, a0, 20
define i64 @before_shift(i64 %x) {
  %shifted = shl i64 %x, 20
  %r = xor i64 %shifted, 305135616
  ret i64 %r
}

; CHECK-LABEL: masked_product:
; BASE: mulhu
define i64 @masked_product(i64 %x) {
  %masked = and i64 %x, 4294967295
  %r = mul i64 %masked, 100
  ret i64 %r
}

; CHECK-LABEL: already_extended:
; CHECK-NOT: sext.w
; CHECK: addw a0, a0, a1
; CHECK-NEXT: ret
define i64 @already_extended(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %r = sext i32 %sum to i64
  ret i64 %r
}
