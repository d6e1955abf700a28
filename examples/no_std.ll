; Made by rustc from no_std.rs.
; TARGET: riscv64
; TARGET: mips64el
; STDOUT: 186 Fibonacci numbers fit in 128 bits; the last one's digits add up to 172

; ModuleID = 'no_std.e671e2018bcda08c-cgu.0'
source_filename = "no_std.e671e2018bcda08c-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_285905f3a2d106c6746f292e3c74a7a4 = private unnamed_addr constant [74 x i8] c"%u Fibonacci numbers fit in 128 bits; the last one's digits add up to %u\0A\00", align 1

; __rustc::rust_begin_unwind
; Function Attrs: cold nofree noreturn nounwind nonlazybind uwtable
define hidden void @_RNvCsfLfy6EI15iL_7___rustc17rust_begin_unwind(ptr noalias noundef readonly align 8 captures(none) dereferenceable(24) %_1) unnamed_addr #0 {
start:
  tail call void @abort() #5
  unreachable
}

; Function Attrs: nounwind nonlazybind uwtable
define dso_local noundef i32 @main() unnamed_addr #1 personality ptr @rust_eh_personality {
bb3.preheader.i:
  %0 = alloca [32 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr nonnull %0)
  store i128 0, ptr %0, align 16
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store i128 1, ptr %1, align 16
  call void asm sideeffect "", "r,~{memory}"(ptr nonnull %0) #6, !srcloc !2
  %_12.0 = load i128, ptr %0, align 16, !noundef !3
  %_12.1 = load i128, ptr %1, align 16, !noundef !3
  call void @llvm.lifetime.end.p0(ptr nonnull %0)
  br label %bb3.i

bb3.i:                                            ; preds = %bb3.i, %bb3.preheader.i
  %accum.sroa.0.015.i = phi i32 [ %_5.i.i.i, %bb3.i ], [ 0, %bb3.preheader.i ]
  %_5.sroa.7.01114.i = phi i128 [ %_5.sroa.9.01213.i, %bb3.i ], [ %_12.0, %bb3.preheader.i ]
  %_5.sroa.9.01213.i = phi i128 [ %_11.0.i.i.i, %bb3.i ], [ %_12.1, %bb3.preheader.i ]
  %_11.0.i.i.i = add i128 %_5.sroa.9.01213.i, %_5.sroa.7.01114.i
  %_11.1.i.i.not.i = icmp ult i128 %_11.0.i.i.i, %_5.sroa.7.01114.i
  %_5.i.i.i = add i32 %accum.sroa.0.015.i, 1
  br i1 %_11.1.i.i.not.i, label %bb3.i1, label %bb3.i

bb3.i1:                                           ; preds = %bb3.i, %bb3.i1
  %accum.sroa.0.012.i = phi i32 [ %_4.0.i.i.i, %bb3.i1 ], [ 0, %bb3.i ]
  %self.sroa.4.011.i = phi i128 [ %_5.i.i.i2, %bb3.i1 ], [ %_5.sroa.9.01213.i, %bb3.i ]
  %_3.i.i.i = icmp ugt i128 %self.sroa.4.011.i, 9
  %self.sroa.4.011.i.frozen = freeze i128 %self.sroa.4.011.i
  %_5.i.i.i2 = udiv i128 %self.sroa.4.011.i.frozen, 10
  %2 = mul i128 %_5.i.i.i2, 10
  %_3.i.i2.i.decomposed = sub i128 %self.sroa.4.011.i.frozen, %2
  %_0.i.i.i = trunc nuw nsw i128 %_3.i.i2.i.decomposed to i32
  %_4.0.i.i.i = add i32 %accum.sroa.0.012.i, %_0.i.i.i
  br i1 %_3.i.i.i, label %bb3.i1, label %_ZN4core4iter6traits8iterator8Iterator4fold17h2f1d4259079b5009E.exit

_ZN4core4iter6traits8iterator8Iterator4fold17h2f1d4259079b5009E.exit: ; preds = %bb3.i1
  %_7 = call noundef i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @alloc_285905f3a2d106c6746f292e3c74a7a4, i32 noundef %_5.i.i.i, i32 noundef %_4.0.i.i.i) #6
  ret i32 0
}

; Function Attrs: cold nofree noreturn nounwind nonlazybind uwtable
declare dso_local void @abort() unnamed_addr #0

; Function Attrs: nonlazybind
declare i32 @rust_eh_personality(...) unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

; Function Attrs: nofree nounwind nonlazybind uwtable
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) unnamed_addr #4

attributes #0 = { cold nofree noreturn nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nonlazybind "target-cpu"="x86-64" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nofree nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #5 = { noreturn nounwind }
attributes #6 = { nounwind }

!llvm.module.flags = !{!0}
!llvm.ident = !{!1}

!0 = !{i32 2, !"RtLibUseGOT", i32 1}
!1 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!2 = !{i64 887889999374181}
!3 = !{}
