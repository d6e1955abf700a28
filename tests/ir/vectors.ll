; Vectors whose shapes need widening, splitting and masks, at both byte orders.
; AGREE:

define i16 @mask_bits(i64 %a, i64 %b) {
  %half = insertelement <2 x i64> poison, i64 %a, i32 0
  %both = insertelement <2 x i64> %half, i64 %b, i32 1
  %bytes = bitcast <2 x i64> %both to <16 x i8>
  %negative = icmp slt <16 x i8> %bytes, zeroinitializer
  %result = bitcast <16 x i1> %negative to i16
  ret i16 %result
}

define i32 @widened(i64 %a) {
  %bytes = bitcast i64 %a to <8 x i8>
  %some = shufflevector <8 x i8> %bytes, <8 x i8> zeroinitializer, <6 x i32> <i32 7, i32 8, i32 0, i32 2, i32 2, i32 5>
  %words = sext <6 x i8> %some to <6 x i32>
  %weighted = mul <6 x i32> %words, <i32 1, i32 3, i32 300, i32 70000, i32 -5, i32 11>
  %result = call i32 @llvm.vector.reduce.add(<6 x i32> %weighted)
  ret i32 %result
}

define i16 @variable_lane(i64 %a, i16 %value, i2 %from, i2 %to) {
  %lanes = bitcast i64 %a to <4 x i16>
  %changed = insertelement <4 x i16> %lanes, i16 %value, i2 %to
  %larger = icmp ugt <4 x i16> %changed, splat (i16 255)
  %chosen = select <4 x i1> %larger, <4 x i16> %changed, <4 x i16> <i16 1, i16 2, i16 3, i16 4>
  %result = extractelement <4 x i16> %chosen, i2 %from
  ret i16 %result
}

define i64 @masked(i64 %a, i64 %b, i4 %bits) {
  %memory = alloca i64
  store i64 %a, ptr %memory
  %mask = bitcast i4 %bits to <4 x i1>
  %lanes = bitcast i64 %b to <4 x i16>
  call void @llvm.masked.store(<4 x i16> %lanes, ptr align 2 %memory, <4 x i1> %mask)
  %loaded = call <4 x i16> @llvm.masked.load(ptr %memory, i32 2, <4 x i1> <i1 1, i1 1, i1 0, i1 1>, <4 x i16> %lanes)
  %result = bitcast <4 x i16> %loaded to i64
  ret i64 %result
}
