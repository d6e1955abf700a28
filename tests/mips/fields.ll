; Bit fields, extensions, rotations, unaligned words and products, with and without the instructions for them.
; TARGET: mips --prefix=R2
; TARGET: mips64el --prefix=R2
; TARGET: mipsel --cpu=mips1 --prefix=OLD
; TARGET: mipsel --cpu=mips32 --prefix=MIPS32
; TARGET: mips64 --cpu=mips4
; TARGET: mipsel --cpu=mips32r6
; AGREE:

; R2-LABEL: extract:
; R2: ext $2, $4, 5, 7
define signext i32 @extract(i32 signext %x) {
  %s = lshr i32 %x, 5
  %r = and i32 %s, 127
  ret i32 %r
}

; R2-LABEL: insert:
; R2: ins $4, $5, 8, 12
define signext i32 @insert(i32 signext %x, i32 signext %y) {
  %kept = and i32 %x, -1048321
  %s = shl i32 %y, 8
  %field = and i32 %s, 1048320
  %r = or i32 %kept, %field
  ret i32 %r
}

; R2-LABEL: rotate_byte:
; R2: seb
; R2: rotrv
define signext i32 @rotate_byte(i32 signext %x, i32 signext %n) {
  %b = trunc i32 %x to i8
  %e = sext i8 %b to i32
  %r = call i32 @llvm.fshr.i32(i32 %e, i32 %e, i32 %n)
  ret i32 %r
}

; R2-LABEL: unaligned:
; R2-DAG: lwl
; R2-DAG: lwr
; OLD-LABEL: unaligned:
; OLD: lwr
; OLD-NEXT: nop
define signext i32 @unaligned(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 1
  %v = load i32, ptr %q, align 1
  %r = add i32 %v, 1
  store i32 %r, ptr %p, align 1
  ret i32 %r
}

; One division gives both results, and early CPUs need two instructions between `mfhi` and the next product.
; OLD-LABEL: divide:
; OLD: divu
; OLD-NOT: divu
; OLD: nop
; OLD: mult
define signext i32 @divide(i32 signext %x, i32 signext %y) {
  %q = udiv i32 %x, %y
  %m = urem i32 %x, %y
  %r = mul i32 %q, %m
  ret i32 %r
}

; MIPS32-LABEL: accumulate:
; MIPS32: madd
define i64 @accumulate(i64 %sum, i32 signext %x, i32 signext %y) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %p = mul i64 %a, %b
  %r = add i64 %sum, %p
  ret i64 %r
}

declare i32 @llvm.fshr.i32(i32, i32, i32)
