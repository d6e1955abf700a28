; Each family of CPUs selects in its own way.
; TARGET: mips --prefix=MOVES
; TARGET: mips64el --prefix=MOVES
; TARGET: mipsel --cpu=mips1 --prefix=BRANCHES
; TARGET: mips64 --cpu=mips3 --prefix=BRANCHES
; TARGET: mips --cpu=mips32r6 --prefix=R6
; TARGET: mips64el --cpu=mips64r6 --prefix=R6
; AGREE:

; MOVES-LABEL: above:
; MOVES: slti [[C:\$[0-9]+]], $4, 32767
; MOVES: movz {{.*}}, [[C]]
; R6-LABEL: above:
; R6-DAG: seleqz
; R6-DAG: selnez
define signext i32 @above(i32 signext %c, i32 signext %a, i32 signext %b) {
  %x = icmp sgt i32 %c, 32766
  %r = select i1 %x, i32 %a, i32 %b
  ret i32 %r
}

; MOVES-LABEL: unordered_or_less:
; MOVES: c.ole.s
; MOVES: mov{{[tf]}}.d
; R6-LABEL: unordered_or_less:
; R6: cmp.le.s
; R6-NOT: mfc1
; R6: sel.d
define double @unordered_or_less(float %c, float %d, double %a, double %b) {
  %x = fcmp ult float %c, %d
  %r = select i1 %x, double %a, double %b
  ret double %r
}

; BRANCHES-LABEL: both_halves:
; BRANCHES: {{beq|bne}}
; BRANCHES-NOT: {{beq|bne}}
; BRANCHES: .size both_halves
define i64 @both_halves(i64 %a, i64 %b, i32 signext %c) {
  %x = icmp eq i32 %c, 65535
  %r = select i1 %x, i64 %a, i64 %b
  ret i64 %r
}

define i1 @wide_above(i64 %a, i64 %b) {
  %r = icmp sgt i64 %a, %b
  ret i1 %r
}

define i1 @wide_at_most(i64 %a) {
  %r = icmp ule i64 %a, 65535
  ret i1 %r
}
