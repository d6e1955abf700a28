; Slots that become values, frames past the reach of an offset, and frames whose size is not fixed.
; CALL: @pieces(0x1234, 7) = 4667
; CALL: @large(5) = 15
; CALL: @dynamic(9) = 18
; AGREE:

define i32 @pieces(i16 %a, i8 %b) {
entry:
  %pair = alloca { i16, i8 }
  %second = getelementptr { i16, i8 }, ptr %pair, i32 0, i32 1
  store i16 %a, ptr %pair
  store i8 0, ptr %second
  %is_small = icmp ult i8 %b, 100
  br i1 %is_small, label %set, label %sum
set:
  store i8 %b, ptr %second
  br label %sum
sum:
  %x = load i16, ptr %pair
  %y = load i8, ptr %second
  %wide_x = sext i16 %x to i32
  %wide_y = zext i8 %y to i32
  %r = add i32 %wide_x, %wide_y
  ret i32 %r
}

define void @double(ptr %p) noinline {
  %old = load i32, ptr %p
  %new = shl i32 %old, 1
  store i32 %new, ptr %p
  ret void
}

define i32 @large(i32 %x) {
  %array = alloca [20000 x i32]
  %far = getelementptr i32, ptr %array, i32 19999
  store volatile i32 %x, ptr %array
  store volatile i32 %x, ptr %far
  call void @double(ptr %far)
  %a = load volatile i32, ptr %array
  %b = load volatile i32, ptr %far
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @dynamic(i8 %n) {
  %index = zext i8 %n to i32
  %count = add i32 %index, 1
  %array = alloca i32, i32 %count, align 64
  %last = getelementptr i32, ptr %array, i32 %index
  store i32 %index, ptr %last
  call void @double(ptr %last)
  %r = load i32, ptr %last
  ret i32 %r
}
