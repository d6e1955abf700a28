; Arguments in every kind of place, variadic calls and thread-local data, in position-independent code.
; TARGET: mips
; TARGET: mipsel --features=+fp64
; TARGET: mips --features=+soft-float
; TARGET: mips --cpu=mips1
; TARGET: mips64
; TARGET: mips64el --features=+soft-float
; STDOUT: 1.5 2 3.25 -4 5.5 6 7 8 9.5 10
; STDOUT: 42
; EXIT: 0

@format = private constant [34 x i8] c"%g %d %g %lld %g %d %d %d %g %d\0A\00\00"
@number = private constant [4 x i8] c"%d\0A\00"
@counter = thread_local global i32 41
declare i32 @printf(ptr, ...)

; CHECK-LABEL: show:
; CHECK: %got_disp(printf)
; CHECK: jalr $25
define void @show(float %a, i32 signext %b, double %c, i64 %d, float %e, i32 signext %f, i32 signext %g, i32 signext %h, float %i, i32 signext %j) noinline {
  %wide_a = fpext float %a to double
  %wide_e = fpext float %e to double
  %wide_i = fpext float %i to double
  call i32 (ptr, ...) @printf(ptr @format, double %wide_a, i32 signext %b, double %c, i64 %d, double %wide_e, i32 signext %f, i32 signext %g, i32 signext %h, double %wide_i, i32 signext %j)
  ret void
}

define i32 @main() {
  call void @show(float 1.5, i32 signext 2, double 3.25, i64 -4, float 5.5, i32 signext 6, i32 signext 7, i32 signext 8, float 9.5, i32 signext 10)
  %old = load i32, ptr @counter
  %new = add i32 %old, 1
  call i32 (ptr, ...) @printf(ptr @number, i32 signext %new)
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
