; Selects with Zicond and with Zbb's minimum, and as a branch without them.
; TARGET: riscv32 --prefix=BASE
; TARGET: riscv32 --features=+zicond,+zbb --prefix=EXTENDED
; AGREE:

; CHECK-LABEL: choose:
; BASE: b{{eq|ne}}z a0
; EXTENDED-DAG: czero.eqz {{a[0-9]}}, a1, a0
; EXTENDED-DAG: czero.nez {{a[0-9]}}, a2, a0
define i32 @choose(i32 %condition, i32 %a, i32 %b) {
  %is_set = icmp ne i32 %condition, 0
  %r = select i1 %is_set, i32 %a, i32 %b
  ret i32 %r
}

; CHECK-LABEL: smaller:
; EXTENDED: minu a0, a{{[01]}}, a{{[01]}}
define i32 @smaller(i32 %a, i32 %b) {
  %less = icmp ult i32 %a, %b
  %r = select i1 %less, i32 %a, i32 %b
  ret i32 %r
}
