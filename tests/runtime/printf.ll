; STDOUT: [  -42|42   |+0007|0x2a|0|ff|-9223372036854775808|ab|    x|%]
; STDOUT: [0.100000000000000005551|2|1.00e+100|4.94066e-324|0x1.8p+0|  -inf|100000|1e-05]
; STDOUT: 6 123

@integers = constant [50 x i8] c"[%5d|%-5d|%+05d|%#x|%#o|%hhx|%lld|%.2s|%*c|%%]\0A\00\00\00"
@floats = constant [36 x i8] c"[%.21f|%.0f|%.2e|%g|%a|%6f|%g|%g]\0A\00\00"
@number = constant [3 x i8] c"%d\00"
@cut = constant [7 x i8] c"%d %s\0A\00"
@text = constant [4 x i8] c"abc\00"
declare i32 @printf(ptr, ...)
declare i32 @snprintf(ptr, ptr, ptr, ...)

define i32 @main() {
  call i32 (ptr, ...) @printf(ptr @integers, i32 -42, i32 42, i32 7, i32 42, i32 0, i32 -1,
    i64 -9223372036854775808, ptr @text, i32 5, i32 120)
  call i32 (ptr, ...) @printf(ptr @floats, double 0.1, double 2.5, double 1.0e100, double 0x1, double 1.5,
    double 0xFFF0000000000000, double 1.0e5, double 1.0e-5)
  %buffer = alloca [4 x i8]
  %length = call i32 (ptr, ptr, ptr, ...) @snprintf(ptr %buffer, ptr inttoptr (i32 4 to ptr), ptr @number, i32 123456)
  call i32 (ptr, ...) @printf(ptr @cut, i32 %length, ptr %buffer)
  ret i32 0
}
