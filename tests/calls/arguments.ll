; Arguments of every kind, in registers and past them, named and variadic.
; STDOUT: 1 -2 3000000000 text 5 6 7 8 9 -10000000000 z 2.500000
; STDOUT: 66 385
; AGREE: @forward @sum_by_value @pair

%block = type { i8, i64, [5 x i16] }
@format = private constant [42 x i8] c"%d %d %u %s %d %d %d %d %d %lld %c %f\0A\00\00\00\00"
@two = private constant [7 x i8] c"%d %d\0A\00"
@text = private constant [5 x i8] c"text\00"

declare i32 @printf(ptr, ...)
declare void @llvm.va_start(ptr)
declare void @llvm.va_end(ptr)

define i64 @many(i8 signext %a, i64 %b, float %c, i16 zeroext %d, double %e, i32 %f, i64 %g, i32 %h, i32 %i, i64 %j, i8 %k) noinline {
  %a64 = sext i8 %a to i64
  %c32 = bitcast float %c to i32
  %c64 = zext i32 %c32 to i64
  %d64 = zext i16 %d to i64
  %e64 = bitcast double %e to i64
  %fh = sub i32 %f, %h
  %fhi = mul i32 %fh, %i
  %f64 = sext i32 %fhi to i64
  %k64 = zext i8 %k to i64
  %s1 = sub i64 %a64, %b
  %s2 = xor i64 %s1, %c64
  %s3 = sub i64 %s2, %d64
  %s4 = xor i64 %s3, %e64
  %s5 = sub i64 %s4, %f64
  %s6 = xor i64 %s5, %g
  %s7 = sub i64 %s6, %j
  %s8 = xor i64 %s7, %k64
  ret i64 %s8
}

define i64 @forward(i64 %x, i32 %y, i8 %z, float %f, double %d) {
  %w = trunc i32 %y to i16
  %r = call i64 @many(i8 signext %z, i64 %x, float %f, i16 zeroext %w, double %d, i32 %y, i64 -5, i32 7, i32 %y, i64 %x, i8 %z)
  %t = add i64 %r, %x
  ret i64 %t
}

define i64 @take_block(i32 %first, ptr byval(%block) align 8 %block) noinline {
  %wide = getelementptr %block, ptr %block, i32 0, i32 1
  %last = getelementptr %block, ptr %block, i32 0, i32 2, i32 4
  %a = load i64, ptr %wide
  %b = load i16, ptr %last
  store i64 0, ptr %wide
  %c = sext i16 %b to i64
  %sum = add i64 %a, %c
  ret i64 %sum
}

define i64 @sum_by_value(ptr %p) {
  %r = call i64 @take_block(i32 1, ptr byval(%block) align 8 %p)
  ret i64 %r
}

define { i64, float } @pair(i64 %a, float %b) {
  %first = insertvalue { i64, float } poison, i64 %a, 0
  %both = insertvalue { i64, float } %first, float %b, 1
  ret { i64, float } %both
}

define i32 @total(i32 %count, ...) noinline {
entry:
  %list = alloca [4 x ptr]
  call void @llvm.va_start(ptr %list)
  br label %loop
loop:
  %left = phi i32 [%count, %entry], [%fewer, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %next = va_arg ptr %list, i32
  %more = add i32 %sum, %next
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %exit, label %loop
exit:
  call void @llvm.va_end(ptr %list)
  ret i32 %more
}

define i32 @squares(i32 %n, i32 %sum) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %again
again:
  %square = mul i32 %n, %n
  %more = add i32 %sum, %square
  %fewer = sub i32 %n, 1
  %result = tail call i32 @squares(i32 %fewer, i32 %more)
  ret i32 %result
exit:
  ret i32 %sum
}

define i32 @main() {
  call i32 (ptr, ...) @printf(ptr @format, i32 1, i32 -2, i32 3000000000, ptr @text, i32 5, i32 6, i32 7, i32 8, i32 9, i64 -10000000000, i32 122, double 2.5)
  %total = call i32 (i32, ...) @total(i32 11, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11)
  %squares = call i32 @squares(i32 10, i32 0)
  call i32 (ptr, ...) @printf(ptr @two, i32 %total, i32 %squares)
  ret i32 0
}
