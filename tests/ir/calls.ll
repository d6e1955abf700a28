; Structures by value, results through memory, variadic arguments past the registers, and required tail calls.
; STDOUT: 15 3 1 10.5 820 0

%five = type { [5 x i8] }
@five = constant %five { [5 x i8] c"\01\02\03\04\05" }
@format = constant [19 x i8] c"%d %d %d %g %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @sum(ptr byval(%five) align 1 %bytes) noinline {
  %lanes = load <5 x i8>, ptr %bytes, align 1
  store i8 99, ptr %bytes
  %total = call i8 @llvm.vector.reduce.add(<5 x i8> %lanes)
  %result = zext i8 %total to i32
  ret i32 %result
}

define void @copy(ptr sret(%five) align 1 %result, ptr %from) noinline {
  call void @llvm.memcpy(ptr %result, ptr %from, i32 5, i1 false)
  ret void
}

define {i32, double, i8, i64, i32} @many(i32 %a) noinline {
  %result = musttail call {i32, double, i8, i64, i32} @make_many(i32 %a)
  ret {i32, double, i8, i64, i32} %result
}

define {i32, double, i8, i64, i32} @make_many(i32 %a) noinline {
  %result = insertvalue {i32, double, i8, i64, i32} {i32 0, double 10.5, i8 2, i64 3, i32 4}, i32 %a, 4
  ret {i32, double, i8, i64, i32} %result
}

; Adds pairs of an i32 and an i64, up to an i32 that is zero.
define i32 @pairs(i32 %start, ...) noinline {
entry:
  %list = alloca [3 x ptr]
  call void @llvm.va_start(ptr %list)
  br label %loop
loop:
  %total = phi i32 [%start, %entry], [%more, %add]
  %first = va_arg ptr %list, i32
  %ends = icmp eq i32 %first, 0
  br i1 %ends, label %done, label %add
add:
  %wide = va_arg ptr %list, i64
  %second = trunc i64 %wide to i32
  %product = mul i32 %first, %second
  %more = add i32 %total, %product
  br label %loop
done:
  ret i32 %total
}

define i32 @count_down(i32 %n) noinline {
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %done, label %again
again:
  %next = sub i32 %n, 1
  %result = musttail call i32 @count_down(i32 %next)
  ret i32 %result
done:
  ret i32 0
}

define i32 @main() {
  %place = alloca %five, align 64
  call void @copy(ptr sret(%five) align 1 %place, ptr @five)
  %sum = call i32 @sum(ptr byval(%five) align 1 %place)
  %byte = load i8, ptr %place
  %kept = zext i8 %byte to i32
  %many = call {i32, double, i8, i64, i32} @many(i32 3)
  %last = extractvalue {i32, double, i8, i64, i32} %many, 4
  %real = extractvalue {i32, double, i8, i64, i32} %many, 1
  %pairs = call i32 (i32, ...) @pairs(i32 0,
    i32 1, i64 1, i32 1, i64 2, i32 1, i64 3, i32 1, i64 4, i32 1, i64 5, i32 1, i64 6, i32 1, i64 7, i32 1, i64 8,
    i32 1, i64 9, i32 1, i64 10, i32 1, i64 11, i32 1, i64 12, i32 1, i64 13, i32 1, i64 14, i32 1, i64 15, i32 1, i64 16,
    i32 1, i64 17, i32 1, i64 18, i32 1, i64 19, i32 1, i64 20, i32 1, i64 21, i32 1, i64 22, i32 1, i64 23, i32 1, i64 24,
    i32 1, i64 25, i32 1, i64 26, i32 1, i64 27, i32 1, i64 28, i32 1, i64 29, i32 1, i64 30, i32 1, i64 31, i32 1, i64 32,
    i32 1, i64 33, i32 1, i64 34, i32 1, i64 35, i32 1, i64 36, i32 1, i64 37, i32 1, i64 38, i32 1, i64 39, i32 1, i64 40,
    i32 0)
  %zero = call i32 @count_down(i32 100000)
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %last, i32 %kept, double %real, i32 %pairs, i32 %zero)
  ret i32 0
}
