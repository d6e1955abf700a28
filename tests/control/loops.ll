; Phis that swap, a value used after its successor is made, strided addresses, and a cycle with two entries.
; CALL: @fibonacci(10) = 55
; CALL: @rotate(1, 2, 3, 4) = 231
; AGREE:

define i32 @fibonacci(i8 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [0, %entry], [%b, %loop]
  %b = phi i32 [1, %entry], [%sum, %loop]
  %i = phi i8 [0, %entry], [%next, %loop]
  %sum = add i32 %a, %b
  %next = add i8 %i, 1
  %done = icmp eq i8 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %a
}

define i32 @rotate(i32 %x, i32 %y, i32 %z, i4 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [%x, %entry], [%b, %loop]
  %b = phi i32 [%y, %entry], [%c, %loop]
  %c = phi i32 [%z, %entry], [%a, %loop]
  %left = phi i4 [%n, %entry], [%fewer, %loop]
  %fewer = sub i4 %left, 1
  %done = icmp eq i4 %left, 0
  br i1 %done, label %exit, label %loop
exit:
  %hundreds = mul i32 %a, 100
  %tens = mul i32 %b, 10
  %upper = add i32 %hundreds, %tens
  %all = add i32 %upper, %c
  ret i32 %all
}

define void @strided(ptr %to, ptr %from, i5 %count) {
entry:
  %last = zext i5 %count to i32
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %source = getelementptr [3 x i16], ptr %from, i32 %i, i32 2
  %value = load i16, ptr %source
  %wide = sext i16 %value to i32
  %destination = getelementptr i32, ptr %to, i32 %i
  store i32 %wide, ptr %destination
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %last
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define i32 @tangle(i8 %n, i1 %start) {
entry:
  br i1 %start, label %left, label %right
left:
  %a = phi i32 [1, %entry], [%halved, %right]
  %i = phi i8 [%n, %entry], [%j, %right]
  %tripled = mul i32 %a, 3
  %fewer = sub i8 %i, 1
  %done = icmp eq i8 %i, 0
  br i1 %done, label %exit, label %right
right:
  %b = phi i32 [5, %entry], [%tripled, %left]
  %j = phi i8 [%n, %entry], [%fewer, %left]
  %halved = xor i32 %b, 85
  br label %left
exit:
  ret i32 %tripled
}
