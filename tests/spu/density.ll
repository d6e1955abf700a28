; What keeps large programs within the local store.
; TARGET: spu
; AGREE: @own_quadword @tail @shared_control @overwritten @read_between @read_beyond @packed_inside @packed_across
; AGREE: @top_byte @middle_word @signed_field @wide_field @two_words @still_whole

@small = global i16 1
@neighbour = weak global i16 2
@five = global [5 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5]
@table = global [4 x i32] [i32 6, i32 7, i32 8, i32 9]
@packed = global [32 x i8] c"abcdefghijklmnopqrstuvwxyz012345"

; CHECK-LABEL: own_quadword:
; CHECK-NOT: lqa
; CHECK: stqa {{\$[0-9]+}}, small
define void @own_quadword(i16 %a) {
  store i16 %a, ptr @small
  ret void
}

; CHECK-LABEL: tail:
; CHECK-NEXT: stqa $3, five+16
define void @tail(i32 %a) {
  store i32 %a, ptr getelementptr (i8, ptr @five, i32 16)
  ret void
}

; CHECK-LABEL: shared_control:
; CHECK: cwd
; CHECK-NOT: cwd
; CHECK: bi $0
define void @shared_control(i32 %a, i32 %b) {
  store i32 %a, ptr @five
  store i32 %b, ptr @table
  ret void
}

; CHECK-LABEL: overwritten:
; CHECK: stqa
; CHECK-NOT: stqa
; CHECK: bi $0
define void @overwritten(i32 %a) {
  store i32 %a, ptr @five
  %index = and i32 %a, 3
  %address = getelementptr i32, ptr @table, i32 %index
  %entry = load i32, ptr %address
  store i32 %entry, ptr @five
  ret void
}

define i32 @read_between(i32 %a) {
  store i32 %a, ptr @table
  %index = and i32 %a, 3
  %address = getelementptr i32, ptr @table, i32 %index
  %entry = load i32, ptr %address
  store i32 0, ptr @table
  ret i32 %entry
}

; An address that is made from one variable's can be another's.
; CALL: @read_beyond(77) = 77
@anchor = global ptr @five
define i32 @read_beyond(i32 %a) {
  %other = load ptr, ptr @anchor
  store i32 %a, ptr @five
  %number = ptrtoint ptr %other to i32
  %distance = sub i32 %number, ptrtoint (ptr @table to i32)
  %sum = add i32 %distance, ptrtoint (ptr @table to i32)
  %address = inttoptr i32 %sum to ptr
  %entry = load i32, ptr %address
  store i32 0, ptr @five
  ret i32 %entry
}

; CHECK-LABEL: packed_inside:
; CHECK-NEXT: lqa
; CHECK-NEXT: rotqbyi $3, {{\$[0-9]+}}, 3
define i32 @packed_inside() {
  %result = load i32, ptr getelementptr (i8, ptr @packed, i32 19), align 1
  ret i32 %result
}

; CHECK-LABEL: packed_across:
; CHECK-NOT: andi
; CHECK: bi $0
define i64 @packed_across() {
  %result = load i64, ptr getelementptr (i8, ptr @packed, i32 13), align 1
  ret i64 %result
}

; CHECK-LABEL: top_byte:
; CHECK-NEXT: rotmi $3, $3, -24
; CHECK-NEXT: bi $0
define i32 @top_byte(i64 %a) {
  %shifted = lshr i64 %a, 56
  %result = trunc i64 %shifted to i32
  ret i32 %result
}

; CHECK-LABEL: middle_word:
; CHECK-NEXT: shlqbyi $3, $3, 2
; CHECK-NEXT: bi $0
define i32 @middle_word(i64 %a) {
  %shifted = ashr i64 %a, 16
  %result = trunc i64 %shifted to i32
  ret i32 %result
}

; CHECK-LABEL: signed_field:
; CHECK-NEXT: shlqbii
; CHECK-NEXT: rotmai
; CHECK-NEXT: bi $0
define i32 @signed_field(i64 %a) {
  %raised = shl i64 %a, 5
  %field = ashr i64 %raised, 45
  %result = trunc i64 %field to i32
  ret i32 %result
}

; CHECK-LABEL: wide_field:
; CHECK-NOT: fsm
; CHECK: bi $0
define i32 @wide_field(ptr %p) {
  %all = load i112, ptr %p, align 16
  %raised = shl i112 %all, 39
  %field = ashr i112 %raised, 91
  %result = trunc i112 %field to i32
  ret i32 %result
}

define i32 @two_words(i32 %a, i64 %b) {
  %wide = sext i32 %a to i64
  %raised = shl i64 %wide, 13
  %mixed = xor i64 %raised, %b
  %upper = lshr i64 %mixed, 27
  %low = trunc i64 %mixed to i32
  %high = trunc i64 %upper to i32
  %result = sub i32 %low, %high
  ret i32 %result
}

define i64 @still_whole(i64 %a, ptr %p) {
  %shifted = ashr i64 %a, 9
  %low = trunc i64 %shifted to i32
  store i32 %low, ptr %p
  ret i64 %shifted
}
