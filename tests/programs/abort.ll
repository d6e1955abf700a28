; An abort ends the program as SIGABRT does, and loses none of its output.
; STDOUT: before
; EXIT: 134

@before = private constant [7 x i8] c"before\00"
declare i32 @puts(ptr)
declare void @abort()

define i32 @main() {
  call i32 @puts(ptr @before)
  call void @abort()
  unreachable
}
