; Fills and overlapping copies at every alignment, with the bytes around them untouched.
; AGREE:

define i32 @mixed(i5 %first, i5 %second, i6 %count, i8 %byte) {
entry:
  %memory = alloca [256 x i8], align 16
  br label %prepare
prepare:
  %index = phi i32 [0, %entry], [%next, %prepare]
  %place = getelementptr i8, ptr %memory, i32 %index
  %value = trunc i32 %index to i8
  store i8 %value, ptr %place
  %next = add i32 %index, 1
  %is_prepared = icmp eq i32 %next, 256
  br i1 %is_prepared, label %change, label %prepare
change:
  %size = zext i6 %count to i32
  %first_offset = zext i5 %first to i32
  %second_offset = zext i5 %second to i32
  %from = getelementptr i8, ptr %memory, i32 %first_offset
  %near = getelementptr i8, ptr %memory, i32 %second_offset
  %far = getelementptr i8, ptr %near, i32 128
  call void @llvm.memmove(ptr %near, ptr %from, i32 %size, i1 false)
  call void @llvm.memcpy(ptr %far, ptr %from, i32 %size, i1 false)
  call void @llvm.memset(ptr %from, i8 %byte, i32 %size, i1 false)
  br label %sum
sum:
  %left = phi i32 [256, %change], [%rest, %sum]
  %hash = phi i32 [0, %change], [%mixed, %sum]
  %rest = add i32 %left, -1
  %address = getelementptr i8, ptr %memory, i32 %rest
  %read = load i8, ptr %address
  %wide = zext i8 %read to i32
  %scaled = mul i32 %hash, 31
  %mixed = add i32 %scaled, %wide
  %is_summed = icmp eq i32 %rest, 0
  br i1 %is_summed, label %done, label %sum
done:
  ret i32 %mixed
}
