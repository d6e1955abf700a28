; Intrinsics take an accumulator first, pass predicates as integers, and may name a pseudo-instruction.
; TARGET: hexagon

; CALL: @carryless(3, 5) = 15
define i64 @carryless(i32 %a, i32 %b) {
  %r = call i64 @llvm.hexagon.M4.pmpyw(i32 %a, i32 %b)
  ret i64 %r
}

; CALL: @saturated(2147483647, 16384, 16384) = 2147483647
; CALL: @saturated(10, 3, 4) = 34
define i32 @saturated(i32 %sum, i32 %a, i32 %b) {
  %r = call i32 @llvm.hexagon.M2.mpy.acc.sat.ll.s1(i32 %sum, i32 %a, i32 %b)
  ret i32 %r
}

; CALL: @accumulator_in_the_middle(3) = 52
define i32 @accumulator_in_the_middle(i32 %x) {
  %r = call i32 @llvm.hexagon.S4.subi.asl.ri(i32 100, i32 %x, i32 4)
  ret i32 %r
}

; CALL: @equal_bytes(258, 514) = 253
define i32 @equal_bytes(i64 %a, i64 %b) {
  %r = call i32 @llvm.hexagon.A2.vcmpbeq(i64 %a, i64 %b)
  ret i32 %r
}

; CALL: @choose_bytes(2, -1, 0) = 65280
define i64 @choose_bytes(i32 %which, i64 %a, i64 %b) {
  %r = call i64 @llvm.hexagon.C2.vmux(i32 %which, i64 %a, i64 %b)
  ret i64 %r
}

; CALL: @rounded(11) = 3
define i32 @rounded(i32 %a) {
  %r = call i32 @llvm.hexagon.S2.asr.i.r.rnd.goodsyntax(i32 %a, i32 2)
  ret i32 %r
}

declare i64 @llvm.hexagon.M4.pmpyw(i32, i32)
declare i32 @llvm.hexagon.M2.mpy.acc.sat.ll.s1(i32, i32, i32)
declare i32 @llvm.hexagon.S4.subi.asl.ri(i32, i32, i32)
declare i32 @llvm.hexagon.A2.vcmpbeq(i64, i64)
declare i64 @llvm.hexagon.C2.vmux(i32, i64, i64)
declare i32 @llvm.hexagon.S2.asr.i.r.rnd.goodsyntax(i32, i32)
