; IEEE results on every target, whether from instructions, guarded sequences or soft float.
; AGREE:

define double @quotient(double %a, double %b) {
  %result = fdiv double %a, %b
  ret double %result
}

define double @root(double %a) {
  %result = call double @llvm.sqrt(double %a)
  ret double %result
}

define float @polynomial(float %a, float %b) {
  %product = fmul float %a, %b
  %result = fsub float %product, %a
  ret float %result
}

define float @through_half(float %a) {
  %short = fptrunc float %a to half
  %doubled = fadd half %short, %short
  %result = fpext half %doubled to float
  ret float %result
}

define double @through_quad(double %a, double %b) {
  %x = fpext double %a to fp128
  %y = fpext double %b to fp128
  %product = fmul fp128 %x, %y
  %sum = fadd fp128 %product, %x
  %result = fptrunc fp128 %sum to double
  ret double %result
}

define i32 @saturated(double %a) {
  %result = call i32 @llvm.fptosi.sat(double %a)
  ret i32 %result
}

define float @from_wide(i64 %a) {
  %wide = sext i64 %a to i100
  %raised = shl i100 %wide, 30
  %result = sitofp i100 %raised to float
  ret float %result
}

define i1 @classes(float %a, float %b) {
  %is_small = call i1 @llvm.is.fpclass(float %a, i32 240)
  %differs = fcmp one float %a, %b
  %result = xor i1 %is_small, %differs
  ret i1 %result
}
