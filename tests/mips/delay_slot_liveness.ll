; What a delay slot writes for a call is still live across the branches before it.
; TARGET: mips --cpu=mips1
; AGREE: @f1("", 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
@memory = global [256 x i8] zeroinitializer, align 16
define i32 @f1(ptr %p, i32 zeroext %a0, i32 zeroext %a1, half %a2, i64 %a3, i64 %a4, i32 zeroext %a5, i32 zeroext %a6, i16 zeroext %a7, i32 signext %a8, i64 %a9, i32 signext %a10) nounwind {
  %v65 = fcmp ult half %a2, 0xHC000
  br i1 %v65, label %arm62, label %arm63
arm62:
  br label %join64
arm63:
  br label %join64
join64:
  %v80 = sdiv i64 %a9, %a4
  %v81 = add i64 %v80, 1
  %v82 = icmp ult i64 %v81, 2
  %v83 = select i1 %v82, i64 3, i64 %v80
  %v84 = urem i64 %a9, %v83
  %v163 = getelementptr inbounds i8, ptr @memory, i32 16
  store i64 %v84, ptr %v163, align 8
  ret i32 0
}
