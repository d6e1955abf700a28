; Clang's `va_arg` looks for a structure at the next address with its alignment, though the stack has only 8.
; TARGET: hexagon
; CALL: @at_each_depth() = 28

%aligned = type { i32, [28 x i8] }
@seven = constant %aligned { i32 7, [28 x i8] zeroinitializer }, align 32

define i32 @first(i32 %named, ...) noinline {
  %list = alloca [3 x ptr]
  call void @llvm.va_start(ptr %list)
  %field = getelementptr ptr, ptr %list, i32 2
  %on_stack = load ptr, ptr %field
  %raised = getelementptr i8, ptr %on_stack, i32 31
  %place = call ptr @llvm.ptrmask(ptr %raised, i32 -32)
  %value = load i32, ptr %place
  ret i32 %value
}

define i32 @pass(ptr %unused) noinline {
  %value = call i32 (i32, ...) @first(i32 0, ptr byval(%aligned) align 32 @seven)
  ret i32 %value
}

define i32 @at_each_depth() {
entry:
  br label %loop
loop:
  %i = phi i32 [4, %entry], [%next, %loop]
  %total = phi i32 [0, %entry], [%sum, %loop]
  %room = alloca i64
  %value = call i32 @pass(ptr %room)
  %sum = add i32 %total, %value
  %next = sub i32 %i, 1
  %ends = icmp eq i32 %next, 0
  br i1 %ends, label %done, label %loop
done:
  ret i32 %sum
}
