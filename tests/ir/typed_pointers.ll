; What clang 14 writes: typed pointers, casts in constants, labels as values, aliases and constructors.
; STDOUT: early
; STDOUT: second
; EXIT: 42

%node = type { %node*, i32, void (%node*)* }
@last = internal global %node { %node* null, i32 40, void (%node*)* null }
@first = global %node { %node* @last, i32 1, void (%node*)* undef }
@value = alias i32, getelementptr inbounds (%node, %node* @last, i32 0, i32 1)
@words = private unnamed_addr constant [13 x i8] c"early\00second\00"
@targets = internal constant [2 x i8*] [i8* blockaddress(@main, %wrong), i8* blockaddress(@main, %"right one")]
@own = thread_local global i32 1
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 101, void ()* @early, i8* null }]

declare i32 @puts(i8* nocapture noundef readonly) #0
declare extern_weak void @absent()

define internal void @early() {
  %1 = call i32 @puts(i8* getelementptr inbounds ([13 x i8], [13 x i8]* @words, i32 0, i32 0))
  ret void
}

define i32 @main() #0 {
  %1 = load i32, i32* getelementptr inbounds (%node, %node* @first, i32 0, i32 1)
  %2 = getelementptr [2 x i8*], [2 x i8*]* @targets, i32 0, i32 %1
  %3 = load i8*, i8** %2
  indirectbr i8* %3, [label %wrong, label %"right one"]
"right one":
  %4 = call i32 @puts(i8* getelementptr (i8, i8* bitcast ([13 x i8]* @words to i8*), i32 6))
  br i1 icmp ne (void ()* @absent, void ()* null), label %wrong, label %5
5:
  %6 = atomicrmw add i32* @value, i32 1 seq_cst
  %7 = load i32, i32* @value
  %8 = load i32, i32* @own
  %9 = add i32 %7, %8
  ret i32 %9
wrong:
  ret i32 1
}

attributes #0 = { nounwind "frame-pointer"="none" }
