; A block that is passed on the stack goes wherever the stack pointer now is.
; CALL: @after_allocations(5) = 25

%large = type { [100 x i32] }

define i32 @last(ptr byval(%large) %block, ptr %unused) noinline {
  %place = getelementptr i32, ptr %block, i32 99
  %value = load i32, ptr %place
  ret i32 %value
}

define i32 @after_allocations(i32 %n) {
entry:
  %block = alloca %large
  %place = getelementptr i32, ptr %block, i32 99
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %total = phi i32 [0, %entry], [%both, %loop]
  %next = add i32 %i, 1
  store i32 %i, ptr %place
  %before = call i32 @last(ptr byval(%large) %block, ptr null)
  %room = alloca i64, i32 %n
  store i32 %next, ptr %place
  %after = call i32 @last(ptr byval(%large) %block, ptr %room)
  %sum = add i32 %total, %before
  %both = add i32 %sum, %after
  %ends = icmp eq i32 %next, %n
  br i1 %ends, label %done, label %loop
done:
  ret i32 %both
}
