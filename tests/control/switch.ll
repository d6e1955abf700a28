; Each way of lowering a switch: a table, bit tests, and a tree of ranges.
; CALL: @dense(-1) = 0
; CALL: @dense(10) = 7
; CALL: @dense(15) = 0
; CALL: @dense(17) = 41
; CALL: @dense(18) = 0
; CALL: @is_space(9) = true
; CALL: @is_space(11) = false
; CALL: @is_space(32) = true
; CALL: @sparse(-9223372036854775808) = 1
; CALL: @sparse(9223372036854775807) = 4
; AGREE:

define i32 @dense(i32 %x) {
entry:
  switch i32 %x, label %exit [ i32 10, label %a  i32 11, label %b  i32 12, label %c  i32 13, label %a
                               i32 14, label %d  i32 16, label %e  i32 17, label %f ]
a:
  br label %exit
b:
  br label %exit
c:
  br label %exit
d:
  br label %exit
e:
  br label %exit
f:
  br label %exit
exit:
  %r = phi i32 [0, %entry], [7, %a], [-3, %b], [%x, %c], [100000, %d], [5, %e], [41, %f]
  ret i32 %r
}

define i1 @is_space(i8 %c) {
  switch i8 %c, label %no [ i8 9, label %yes  i8 10, label %yes  i8 13, label %yes  i8 32, label %yes ]
yes:
  ret i1 true
no:
  ret i1 false
}

define i32 @sparse(i64 %x) {
  switch i64 %x, label %other [ i64 -9223372036854775808, label %a  i64 -1, label %b  i64 0, label %b  i64 1, label %b
                                i64 4294967296, label %c  i64 70000, label %a  i64 9223372036854775807, label %d ]
a:
  ret i32 1
b:
  ret i32 2
c:
  ret i32 3
d:
  ret i32 4
other:
  ret i32 5
}
