; TARGET: spu
; AGREE: @unaligned @byte_sum

; CHECK-LABEL: constants:
; CHECK: fsmbi $3, 0xf013
define <4 x i32> @constants() {
  ret <4 x i32> <i32 -1, i32 0, i32 255, i32 65535>
}

; CHECK-LABEL: negated_count:
; CHECK: rotmai $3, $3, -5
define <4 x i32> @negated_count(<4 x i32> %a) {
  %result = ashr <4 x i32> %a, splat (i32 5)
  ret <4 x i32> %result
}

; Two shuffles make one rotation.
; CHECK-LABEL: rotation:
; CHECK-NOT: shufb
; CHECK: rotqbyi $3, $3, 4
define <4 x i32> @rotation(<4 x i32> %a, <4 x i32> %b) {
  %mixed = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 3, i32 5, i32 1, i32 0>
  %result = shufflevector <4 x i32> %mixed, <4 x i32> %a, <4 x i32> <i32 2, i32 6, i32 poison, i32 3>
  ret <4 x i32> %result
}

; CHECK-LABEL: known_place:
; CHECK: lqa {{\$[0-9]+}}, table+16
; CHECK-NEXT: rotqbyi $3, {{\$[0-9]+}}, 8
@table = global [8 x i32] zeroinitializer
define i32 @known_place() {
  %result = load i32, ptr getelementptr (i8, ptr @table, i32 24)
  ret i32 %result
}

; CHECK-LABEL: loose:
; CHECK-NOT: brsl
; CHECK: fma
define <4 x float> @loose(<4 x float> %a, <4 x float> %b) {
  %result = call fast <4 x float> @llvm.fmuladd(<4 x float> %a, <4 x float> %b, <4 x float> %a)
  ret <4 x float> %result
}

; An accumulator is an intrinsic's last argument.
; CHECK-LABEL: intrinsic:
; CHECK: dfnms $5, $3, $4
define <16 x i8> @intrinsic(<16 x i8> %a, <16 x i8> %b, <16 x i8> %c) {
  %result = call <16 x i8> @llvm.spu.si.dfnms(<16 x i8> %a, <16 x i8> %b, <16 x i8> %c)
  ret <16 x i8> %result
}

define i64 @unaligned(i64 %a, i32 %b, i5 %first, i5 %second) {
  %memory = alloca [48 x i8], align 16
  call void @llvm.memset(ptr %memory, i8 85, i32 48, i1 false)
  %first_offset = zext i5 %first to i32
  %second_offset = zext i5 %second to i32
  %p = getelementptr i8, ptr %memory, i32 %first_offset
  %q = getelementptr i8, ptr %memory, i32 %second_offset
  store i64 %a, ptr %p, align 1
  store i32 %b, ptr %q, align 1
  %result = load i64, ptr %p, align 1
  ret i64 %result
}

; A loop is hinted once, before it begins.
; CHECK-LABEL: byte_sum:
; CHECK: hbrr [[BRANCH:[.A-Z0-9]+]], [[LOOP:[.A-Z0-9]+]]
; CHECK: [[LOOP]]:
; CHECK: [[BRANCH]]:
; CHECK-NEXT: br{{n?}}z
define i32 @byte_sum(i32 %a) {
entry:
  br label %loop
loop:
  %rest = phi i32 [%a, %entry], [%next, %loop]
  %total = phi i32 [0, %entry], [%more, %loop]
  %byte = and i32 %rest, 255
  %more = add i32 %total, %byte
  %next = lshr i32 %rest, 8
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

; Only scalar products are turned into shifts before selection.
; CHECK-LABEL: doubled:
; CHECK: shli $3, $3, 1
; CHECK-NEXT: bi $0
define <4 x i32> @doubled(<4 x i32> %a) {
  %result = mul <4 x i32> %a, splat (i32 2)
  ret <4 x i32> %result
}
