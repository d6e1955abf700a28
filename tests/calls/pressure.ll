; More values than any target has callee-saved registers for, live across a call and round a loop.
; AGREE: @across_call

@calls = global i32 0

define void @count() noinline {
  %old = load volatile i32, ptr @calls
  %new = add i32 %old, 1
  store volatile i32 %new, ptr @calls
  ret void
}

define <40 x i32> @across_call(ptr %p, i3 %n) {
entry:
  %first = load <40 x i32>, ptr %p, align 16
  br label %loop
loop:
  %values = phi <40 x i32> [%first, %entry], [%mixed, %next]
  %left = phi i3 [%n, %entry], [%fewer, %next]
  %is_rare = icmp eq i3 %left, 2
  br i1 %is_rare, label %rare, label %next
rare:
  call void @count()
  br label %next
next:
  %shifted = lshr <40 x i32> %values, splat (i32 3)
  %mixed = add <40 x i32> %shifted, %first
  %fewer = sub i3 %left, 1
  %done = icmp eq i3 %left, 0
  br i1 %done, label %exit, label %loop
exit:
  ret <40 x i32> %mixed
}
