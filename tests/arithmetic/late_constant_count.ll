; A count that turns out to be constant only after the branches are folded is still taken modulo the width.
; AGREE:

define i64 @rotate(i64 %x, i1 %c) {
entry:
  %never = icmp ult i64 %x, 0
  br i1 %never, label %other, label %join
other:
  br label %join
join:
  %count = phi i64 [ 3, %other ], [ 411059881, %entry ]
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %count)
  ret i64 %r
}

define i32 @shift(i32 %x, i1 %c) {
entry:
  %zero = and i32 %x, 0
  %never = icmp ne i32 %zero, 0
  br i1 %never, label %other, label %join
other:
  br label %join
join:
  %count = phi i32 [ 3, %other ], [ 1000, %entry ]
  %shifted = shl i32 %x, %count
  %r = select i1 %c, i32 %shifted, i32 %x
  ret i32 %r
}
