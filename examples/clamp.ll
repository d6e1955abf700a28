; A regression file: `fourge test` runs the calls on every target, and matches the patterns on theirs.
; CALL: @clamp(300) = 255
; CALL: @clamp(17) = 17
; CALL: @blend(10, 20, 64) = 12
; MIPS: mov{{[nz]}}
; HEXAGON: {{mux|minu|if}}
; SPU: selb

define i32 @clamp(i32 signext %value) {
  %over = icmp ugt i32 %value, 255
  %result = select i1 %over, i32 255, i32 %value
  ret i32 %result
}

define i32 @blend(i32 signext %from, i32 signext %to, i32 signext %amount) {
  %distance = sub i32 %to, %from
  %scaled = mul i32 %distance, %amount
  %step = ashr i32 %scaled, 8
  %result = add i32 %from, %step
  ret i32 %result
}
