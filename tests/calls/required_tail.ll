; `musttail` calls reuse their caller's stack arguments and copies. A frame for each would overflow the stack.
; STDOUT: blocks 100001 2 7 100000
; STDOUT: wide 100008 9
; STDOUT: stack 2 3 1 100000
; STDOUT: result 100000 5
; STDOUT: thunk 1 2.5 3 4 5 6 7 8 9 10.5 11
; STDOUT: any type 4.75

%large = type { [40 x i32] }
%small = type { i32, i32, i32 }
@blocks.format = constant [20 x i8] c"blocks %d %d %d %d\0A\00"
@wide.format = constant [12 x i8] c"wide %d %d\0A\00"
@stack.format = constant [19 x i8] c"stack %d %d %d %d\0A\00"
@result.format = constant [14 x i8] c"result %d %d\0A\00"
@thunk.format = constant [41 x i8] c"?thunk %d %g %d %d %d %d %d %d %d %g %d\0A\00"
@any.format = constant [13 x i8] c"any type %g\0A\00"
declare i32 @printf(ptr, ...)

; Exchanges two blocks, hands one on as it is, and passes one from its own frame.
define void @blocks(i32 %n, ptr byval(%small) %fresh, ptr byval(%large) %a, ptr byval(%large) %b, ptr byval(%large) %c) {
  %local = alloca %small
  %a.last = getelementptr i32, ptr %a, i32 39
  %b.last = getelementptr i32, ptr %b, i32 39
  %fresh.last = getelementptr i32, ptr %fresh, i32 2
  %count = load i32, ptr %fresh.last
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %done, label %again
again:
  %next = sub i32 %n, 1
  %more = add i32 %count, 1
  %local.last = getelementptr i32, ptr %local, i32 2
  store i32 %more, ptr %local.last
  musttail call void @blocks(i32 %next, ptr byval(%small) %local, ptr byval(%large) %b, ptr byval(%large) %a, ptr byval(%large) %c)
  ret void
done:
  %x = load i32, ptr %a.last
  %y = load i32, ptr %b.last
  %z = load i32, ptr %c
  %sum = add i32 %y, %count
  call i32 (ptr, ...) @printf(ptr @blocks.format, i32 %sum, i32 %x, i32 %z, i32 %count)
  ret void
}

; RISC-V passes these by address.
define i256 @wide(i32 %n, i256 %a, i256 %b) {
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %done, label %again
again:
  %next = sub i32 %n, 1
  %more = add i256 %b, 2
  %result = musttail call i256 @wide(i32 %next, i256 %more, i256 %a)
  ret i256 %result
done:
  %high = shl i256 %b, 200
  %both = or i256 %a, %high
  ret i256 %both
}

define void @stack(ptr %self, [80 x i32] %filler, i32 %n, i32 %a, i32 %b, i32 %c, i64 %count) {
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %done, label %again
again:
  %next = sub i32 %n, 1
  %more = add i64 %count, 1
  musttail call void %self(ptr %self, [80 x i32] %filler, i32 %next, i32 %b, i32 %c, i32 %a, i64 %more)
  ret void
done:
  %low = trunc i64 %count to i32
  call i32 (ptr, ...) @printf(ptr @stack.format, i32 %a, i32 %b, i32 %c, i32 %low)
  ret void
}

define void @result(ptr sret(%small) %out, i32 %n, i32 %count) {
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %done, label %again
again:
  %next = sub i32 %n, 1
  %more = add i32 %count, 1
  musttail call void @result(ptr sret(%small) %out, i32 %next, i32 %more)
  ret void
done:
  %value = insertvalue %small { i32 0, i32 0, i32 5 }, i32 %count, 0
  store %small %value, ptr %out
  ret void
}

define ptr @following(ptr %text) noinline {
  call void asm sideeffect "", ""()
  %next = getelementptr i8, ptr %text, i32 1
  ret ptr %next
}

; As C++ adjusts `this` for a variadic virtual function.
define i32 @thunk(ptr %format, ...) {
  %adjusted = call ptr @following(ptr %format)
  %result = musttail call i32 (ptr, ...) @printf(ptr %adjusted, ...)
  ret i32 %result
}

define void @not_a_function() {
  tail call void asm sideeffect "", ""()
  ret void
}

define void @any_type(...) "thunk" {
  call double @sum(double 100.0, double 200.0, i32 300)
  musttail call void (...) @report(...)
  ret void
}

define double @sum(double %a, double %b, i32 %c) noinline {
  %real = sitofp i32 %c to double
  %two = fadd double %a, %b
  %three = fadd double %two, %real
  ret double %three
}

define void @report(double %a, double %b, i32 %c) {
  %sum = call double @sum(double %a, double %b, i32 %c)
  call i32 (ptr, ...) @printf(ptr @any.format, double %sum)
  ret void
}

define i32 @main() {
  %zeros = alloca %small
  %one = alloca %large
  %two = alloca %large
  store %small zeroinitializer, ptr %zeros
  store i32 7, ptr %one
  %one.last = getelementptr i32, ptr %one, i32 39
  %two.last = getelementptr i32, ptr %two, i32 39
  store i32 1, ptr %one.last
  store i32 2, ptr %two.last
  call void @blocks(i32 100000, ptr byval(%small) %zeros, ptr byval(%large) %two, ptr byval(%large) %one, ptr byval(%large) %one)

  %wide = call i256 @wide(i32 100000, i256 8, i256 -99991)
  %low = trunc i256 %wide to i32
  %shifted = lshr i256 %wide, 200
  %high = trunc i256 %shifted to i32
  call i32 (ptr, ...) @printf(ptr @wide.format, i32 %low, i32 %high)

  call void @stack(ptr @stack, [80 x i32] zeroinitializer, i32 100000, i32 1, i32 2, i32 3, i64 0)

  call void @result(ptr sret(%small) %zeros, i32 100000, i32 0)
  %result = load %small, ptr %zeros
  %first = extractvalue %small %result, 0
  %last = extractvalue %small %result, 2
  call i32 (ptr, ...) @printf(ptr @result.format, i32 %first, i32 %last)

  call i32 (ptr, ...) @thunk(ptr @thunk.format, i32 1, double 2.5, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, double 10.5, i32 11)
  call void @any_type(double 1.5, double 0.25, i32 3)
  ret i32 0
}
