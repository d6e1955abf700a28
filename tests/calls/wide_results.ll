; Where no ABI says, results and wide arguments go where llc puts them, so that its libraries can be called.
; TARGET: hexagon
; TARGET: mips
; TARGET: mips64el
; TARGET: riscv64

; HEXAGON-LABEL: wide:
; HEXAGON: (r0+#8) = r
define i128 @wide(i128 %value) {
  ret i128 %value
}

; RISCV64-LABEL: mixed:
; RISCV64: fsd fa0, 8(a0)
define { i32, i32, double } @mixed(double %value) {
  %result = insertvalue { i32, i32, double } poison, double %value, 2
  ret { i32, i32, double } %result
}

; MIPS64EL-LABEL: three:
; MIPS64EL: $4, {{.*}}33
define { i32, i32, i32 } @three() {
  ret { i32, i32, i32 } { i32 11, i32 22, i32 33 }
}

; MIPS-LABEL: after_odd_types:
; MIPS: lw $2, 36($sp)
define i32 @after_odd_types(i32, fp128, i48, i32, i32 %last) {
  ret i32 %last
}
