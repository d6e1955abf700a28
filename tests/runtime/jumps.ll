; A program's own `putchar` serves the runtime's `puts`, `longjmp` turns 0 into 1, and `atexit` uses the heap.
; STDOUT: done!
; EXIT: 1

@buffer = global [100 x i64] zeroinitializer, align 16
@done = constant [5 x i8] c"done\00"
@end = constant [2 x i8] c"!\0A"
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare i32 @atexit(ptr)
declare i32 @puts(ptr)
declare ptr @write(i32, ptr, ptr)

define i32 @putchar(i32 %character) {
  call ptr @write(i32 1, ptr @end, ptr inttoptr (i32 2 to ptr))
  ret i32 %character
}

define void @say_done() {
  call i32 @puts(ptr @done)
  ret void
}

define i32 @main() {
  %value = call i32 @setjmp(ptr @buffer)
  %is_first = icmp eq i32 %value, 0
  br i1 %is_first, label %first, label %second
first:
  call i32 @atexit(ptr @say_done)
  call void @longjmp(ptr @buffer, i32 0)
  unreachable
second:
  ret i32 %value
}
