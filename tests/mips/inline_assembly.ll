; Inline assembly gets its delay slots filled and may use macros, in an object and in text alike.
; TARGET: mips
; TARGET: mips64el
; CALL: @clamp(70000) = 65536
; CALL: @clamp(5) = 5
; CALL: @product(6, 7) = 42

; CHECK-LABEL: clamp:
; CHECK: .set reorder
; CHECK: blt
; CHECK: .set pop
define signext i32 @clamp(i32 signext %x) {
  %r = call i32 asm "blt $0, 65536, 1f\0Ali $0, 65536\0A1:", "=r,0,~{$1}"(i32 %x)
  ret i32 %r
}

define signext i32 @product(i32 signext %x, i32 signext %y) {
  %r = call i32 asm "mult $1, $2", "=l,r,r,~{hi},~{$1}"(i32 %x, i32 %y)
  ret i32 %r
}
