; A pooled constant that is used twice must survive the instruction that first uses it.
; CALL: @is_near(3.2) = true
; CALL: @is_near(3.3) = false

define i1 @is_near(double %x) {
  %above = fadd double %x, 0.125
  %reaches = fcmp ogt double %above, 3.171875
  %below = fadd double %x, -0.125
  %stays = fcmp olt double %below, 3.171875
  %both = and i1 %reaches, %stays
  ret i1 %both
}
