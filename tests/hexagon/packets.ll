; New predicates and values, predication, post-increment and hardware loops.
; TARGET: hexagon
; AGREE:

; CHECK-LABEL: forward:
; CHECK: { r1 = add(r1,r2); memw(r0+#0) = r1.new; jumpr r31 }
define void @forward(ptr %p, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  store i32 %sum, ptr %p
  ret void
}

; CHECK-LABEL: store_if:
; CHECK: { p0 = cmp.gt(r1,r2); if (p0.new) memw(r0+#0) = r1; jumpr r31 }
define void @store_if(ptr %p, i32 %a, i32 %b) {
  %test = icmp sgt i32 %a, %b
  br i1 %test, label %then, label %end
then:
  store i32 %a, ptr %p
  br label %end
end:
  ret void
}

@text = constant [8 x i8] c"hexagon\00"

; CHECK-LABEL: length:
; CHECK: [[BYTE:r[0-9]+]] = memub({{.*}}if (!cmp.eq([[BYTE]].new,#0)) jump
; CALL: @length() = 7
define i32 @length() {
entry:
  br label %loop
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr i8, ptr @text, i32 %at
  %byte = load volatile i8, ptr %place
  %next = add i32 %at, 1
  %more = icmp ne i8 %byte, 0
  br i1 %more, label %loop, label %end
end:
  ret i32 %at
}

; CHECK-LABEL: sum:
; CHECK: loop0(
; CHECK: memw({{r[0-9]+}}++#4)
; CHECK: :endloop0
define i32 @sum(ptr %p, i32 %count) {
entry:
  %n = and i32 %count, 15
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %end
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %place = getelementptr i32, ptr %p, i32 %at
  %word = load i32, ptr %place
  %more = add i32 %total, %word
  %next = add i32 %at, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  %r = phi i32 [ 0, %entry ], [ %more, %loop ]
  ret i32 %r
}

; CHECK-LABEL: nested:
; CHECK: loop1(
; CHECK: loop0(
; CHECK: :endloop0
; CHECK: :endloop1
define i32 @nested(i32 %seed) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %after ]
  %x = phi i32 [ %seed, %entry ], [ %z, %after ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %y = phi i32 [ %x, %outer ], [ %z, %inner ]
  %scaled = mul i32 %y, 7
  %z = add i32 %scaled, %i
  %j1 = add i32 %j, 1
  %inner_done = icmp eq i32 %j1, 5
  br i1 %inner_done, label %after, label %inner
after:
  %i1 = add i32 %i, 1
  %outer_done = icmp eq i32 %i1, 3
  br i1 %outer_done, label %end, label %outer
end:
  ret i32 %z
}

; With a count of zero this loop leaves by its other exit, where a hardware loop would stop after one trip.
; CHECK-LABEL: unguarded:
; CHECK-NOT: loop0
; CHECK: jumpr r31
; CALL: @unguarded(0) = 9
define i32 @unguarded(i32 %n) {
entry:
  br label %loop
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %at, 9
  br i1 %found, label %end, label %latch
latch:
  %next = add i32 %at, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret i32 %at
}
