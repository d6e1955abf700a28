; Cases for the rules whose patterns IR cannot spell directly: addresses, calls, control flow and atomic operations.

@variable = global [8 x i32] zeroinitializer, align 16
@own = dso_local thread_local global i32 1
@shared = thread_local global i32 2

declare ptr @llvm.returnaddress(i32)
declare ptr @llvm.frameaddress.p0(i32)
declare void @llvm.trap()

define i32 @bump(ptr %p) noinline {
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  ret i32 %old
}

define i32 @addresses(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %a = call i32 @bump(ptr %slot)
  %b = call i32 @bump(ptr getelementptr (i32, ptr @variable, i32 3))
  %sum = add i32 %a, %b
  ret i32 %sum
}

define i32 @threads(i32 %x) {
  store i32 %x, ptr @own
  store i32 %x, ptr @shared
  %a = call i32 @bump(ptr @own)
  %b = call i32 @bump(ptr @shared)
  %sum = add i32 %a, %b
  ret i32 %sum
}

define i32 @tail(ptr %p) {
  %r = tail call i32 @bump(ptr %p)
  ret i32 %r
}

define i32 @indirect(ptr %p, i1 %which) {
  %callee = select i1 %which, ptr @bump, ptr @tail
  call i32 %callee(ptr %p)
  %r = tail call i32 %callee(ptr %p)
  ret i32 %r
}

define i32 @dispatch(i1 %which) {
  %label = select i1 %which, ptr blockaddress(@dispatch, %one), ptr blockaddress(@dispatch, %two)
  indirectbr ptr %label, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}

define i1 @frame() {
  %link = call ptr @llvm.returnaddress(i32 0)
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %same = icmp eq ptr %link, %frame
  ret i1 %same
}

define void @trap() {
  call void @llvm.trap()
  unreachable
}

define i32 @atomic_words(ptr %p, i32 %x) {
  %a = atomicrmw xchg ptr %p, i32 %x seq_cst
  %b = atomicrmw add ptr %p, i32 %a seq_cst
  %c = atomicrmw and ptr %p, i32 %b seq_cst
  %d = atomicrmw or ptr %p, i32 %c seq_cst
  %e = atomicrmw xor ptr %p, i32 %d seq_cst
  %f = atomicrmw nand ptr %p, i32 %e seq_cst
  fence seq_cst
  ret i32 %f
}

define i64 @atomic_doubles(ptr %p, i64 %x) {
  %a = atomicrmw xchg ptr %p, i64 %x seq_cst
  %b = atomicrmw add ptr %p, i64 %a seq_cst
  %c = atomicrmw and ptr %p, i64 %b seq_cst
  %d = atomicrmw or ptr %p, i64 %c seq_cst
  %e = atomicrmw xor ptr %p, i64 %d seq_cst
  %f = atomicrmw nand ptr %p, i64 %e seq_cst
  ret i64 %f
}

define double @halves(i64 %x, double %y) {
  %sum = fadd double %y, 1.0
  %bits = bitcast double %sum to i64
  %mixed = xor i64 %bits, %x
  %r = bitcast i64 %mixed to double
  ret double %r
}

define i32 @quotients(i32 %x, i64 %y) {
  %a = udiv i32 %x, 7
  %b = sdiv i32 %a, 7
  %c = udiv i64 %y, 7
  %d = sdiv i64 %c, -7
  %e = trunc i64 %d to i32
  %f = sdiv i32 %e, 7
  %g = sdiv i64 %y, 9
  %h = trunc i64 %g to i32
  %sum = add i32 %b, %f
  %r = add i32 %sum, %h
  ret i32 %r
}

define i32 @counted(ptr %p, i4 %n) {
entry:
  %count = zext i4 %n to i32
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %at = getelementptr i32, ptr %p, i32 %i
  %word = load i32, ptr %at
  %more = add i32 %sum, %word
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %count
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

define i1 @truth_on_an_edge(i32 %x, float %y) {
entry:
  %is_small = icmp ult i32 %x, 5
  br i1 %is_small, label %test, label %exit
test:
  store volatile i32 %x, ptr @variable
  %is_less = fcmp olt float %y, 1.0
  br label %exit
exit:
  %r = phi i1 [true, %entry], [%is_less, %test]
  ret i1 %r
}

; With fast-math flags any result is allowed, so these only show that the rules fire; tests/spu has their values.
declare float @llvm.fma.f32(float, float, float)
declare double @llvm.fma.f64(double, double, double)

define i1 @bare_floats(i32 %i, float %x, double %y) {
  %signed = sitofp i32 %i to float
  %unsigned = uitofp i32 %i to float
  %sum = fadd fast float %x, %signed
  %difference = fsub fast float %sum, %unsigned
  %product = fmul fast float %difference, %x
  %fused = call fast float @llvm.fma.f32(float %product, float %x, float %sum)
  %wide = call fast double @llvm.fma.f64(double %y, double %y, double 1.0)
  %a = fcmp fast oeq float %fused, %x
  %b = fcmp fast olt float %fused, %x
  %c = fcmp fast oeq double %wide, %y
  %d = fcmp fast olt double %wide, %y
  %ab = xor i1 %a, %b
  %cd = xor i1 %c, %d
  %r = xor i1 %ab, %cd
  ret i1 %r
}


define i32 @predicates(i32 %x, i32 %y, i32 %z) {
  %below = icmp ult i32 %x, %y
  %above = icmp uge i32 %x, %z
  %both = and i1 %below, %above
  %neither = xor i1 %both, true
  %same = icmp eq i32 %y, %z
  %either = xor i1 %neither, %same
  %r = select i1 %either, i32 %x, i32 %y
  ret i32 %r
}

define i1 @opposite(i32 %x, i32 %y, i32 %z) {
entry:
  %less = icmp slt i32 %x, %y
  %same = icmp eq i32 %y, %z
  %both = and i1 %less, %same
  %not = xor i1 %both, true
  %first = icmp sgt i32 %x, %z
  br i1 %first, label %other, label %done
other:
  br label %done
done:
  %r = phi i1 [ %not, %entry ], [ %same, %other ]
  ret i1 %r
}

define i64 @scaled_doubleword(i32 %i, i64 %x) {
  %even = and i32 %i, 2
  %p = getelementptr i32, ptr @variable, i32 %even
  store i64 %x, ptr %p, align 8
  %r = load i64, ptr @variable
  ret i64 %r
}

define i32 @below_large_power(i32 %x, i32 %a, i32 %b) {
  %below = icmp ult i32 %x, 65536
  %r = select i1 %below, i32 %a, i32 %b
  ret i32 %r
}

define <4 x i16> @inserted_lane(<4 x i16> %v, i16 %x) {
  %r = insertelement <4 x i16> %v, i16 %x, i32 2
  ret <4 x i16> %r
}

define i64 @added_field(i64 %x, i64 %y) {
  %kept = and i64 %x, -65281
  %low = and i64 %y, 255
  %field = shl i64 %low, 8
  %r = add i64 %kept, %field
  ret i64 %r
}
