; A program's own `malloc` serves the runtime's `atexit`, and `longjmp` turns 0 into 1.
; STDOUT: allocating
; STDOUT: done
; EXIT: 1

@buffer = global [100 x i64] zeroinitializer, align 16
@done = constant [5 x i8] c"done\00"
@allocating = constant [11 x i8] c"allocating\00"
@heap = global [8 x ptr] zeroinitializer
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare i32 @atexit(ptr)
declare i32 @puts(ptr)

define ptr @malloc() {
  call i32 @puts(ptr @allocating)
  ret ptr @heap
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
