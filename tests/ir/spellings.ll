; LLVM 23's floats and comments, and a vector among the metadata arguments of LLVM 14.
; CALL: @tenth() = 1036831949
; CALL: @signaling() = 2139095041
; CALL: @halves() = <15360, -1024>

define i32 @tenth() {
  call void @llvm.dbg.value(metadata <2 x i32> <i32 1, i32 2>, metadata !0, metadata !DIExpression())
  %bits = bitcast float /* rounded */ 1.000000e-01 to i32
  ret i32 %bits
}

define i32 @signaling() {
  %bits = bitcast float +snan(0x1) to i32
  ret i32 %bits
}

define <2 x i16> @halves() {
  %bits = bitcast <2 x half> <half f0x3C00, half -inf> to <2 x i16>
  ret <2 x i16> %bits
}

!0 = !{}
