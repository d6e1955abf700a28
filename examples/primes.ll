; Counts the primes below 10,000 with a sieve. It has no triple, so it runs on every target.
; STDOUT: 1229 primes below 10000

@composite = internal global [10000 x i8] zeroinitializer
@format = private constant [20 x i8] c"%d primes below %d\0A\00"

declare i32 @printf(ptr, ...)

define internal void @cross_out(i32 %prime) {
entry:
  %square = mul i32 %prime, %prime
  br label %test
test:
  %multiple = phi i32 [%square, %entry], [%next, %mark]
  %within = icmp ult i32 %multiple, 10000
  br i1 %within, label %mark, label %done
mark:
  %flag = getelementptr i8, ptr @composite, i32 %multiple
  store i8 1, ptr %flag
  %next = add i32 %multiple, %prime
  br label %test
done:
  ret void
}

define i32 @main() {
entry:
  br label %loop
loop:
  %number = phi i32 [2, %entry], [%next, %step]
  %count = phi i32 [0, %entry], [%total, %step]
  %flag = getelementptr i8, ptr @composite, i32 %number
  %crossed = load i8, ptr %flag
  %is_prime = icmp eq i8 %crossed, 0
  br i1 %is_prime, label %prime, label %step
prime:
  call void @cross_out(i32 %number)
  %more = add i32 %count, 1
  br label %step
step:
  %total = phi i32 [%count, %loop], [%more, %prime]
  %next = add i32 %number, 1
  %finished = icmp eq i32 %next, 10000
  br i1 %finished, label %report, label %loop
report:
  call i32 (ptr, ...) @printf(ptr @format, i32 %total, i32 10000)
  ret i32 0
}
