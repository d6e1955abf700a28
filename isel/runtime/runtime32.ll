; Made from runtime.c by generate.py. Do not edit.
%struct.FILE = type { i32 }
%struct.List = type { [3 x ptr] }
%struct.Sink = type { ptr, ptr, ptr, i32, i32, i32 }
%struct.Conversion = type { i32, i32, i32, i8, i8 }
%struct.Decimal = type { i32, i32, [1290 x i32] }
%struct.Value = type { i128, i32, i32, i32, i32 }
@__fourge_random_state = dso_local global i64 0, align 8
@environ = dso_local global ptr null, align 4
@__init_array_start = external dso_local global [0 x ptr], align 4
@__init_array_end = external dso_local global [0 x ptr], align 4
@__fourge_at_exit = dso_local global ptr null, align 4
@__fini_array_end = external dso_local global [0 x ptr], align 4
@__fini_array_start = external dso_local global [0 x ptr], align 4
@__fourge_handlers = dso_local global ptr null, align 4
@__fourge_errno = dso_local global i32 0, align 4
@stderr = dso_local constant ptr @.compoundliteral.2, align 4
@.str = private unnamed_addr constant [33 x i8] c"%s:%d: %s: assertion failed: %s\0A\00", align 1
@.compoundliteral = internal constant %struct.FILE zeroinitializer, align 4
@stdin = dso_local constant ptr @.compoundliteral, align 4
@.compoundliteral.1 = internal constant %struct.FILE { i32 1 }, align 4
@stdout = dso_local constant ptr @.compoundliteral.1, align 4
@.compoundliteral.2 = internal constant %struct.FILE { i32 2 }, align 4
@__const.__fourge_format.conversion = private unnamed_addr constant { i32, i32, i32, i8, i8, [2 x i8] } { i32 0, i32 0, i32 -1, i8 0, i8 0, [2 x i8] zeroinitializer }, align 4
@.str.3 = private unnamed_addr constant [13 x i8] c"INFNANinfnan\00", align 1
@__fourge_free_blocks = dso_local global [128 x ptr] zeroinitializer, align 4
@__fourge_heap_next = dso_local global ptr null, align 4
@__fourge_heap_end = dso_local global ptr null, align 4
@__dso_handle = dso_local global ptr null, align 4
@.str.4 = private unnamed_addr constant [7 x i8] c"(null)\00", align 1
define dso_local ptr @memcpy(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = getelementptr inbounds nuw i8, ptr %0, i32 %2
  %5 = ptrtoint ptr %0 to i32
  %6 = ptrtoint ptr %1 to i32
  %7 = xor i32 %6, %5
  %8 = and i32 %7, 3
  %9 = icmp eq i32 %8, 0
  %10 = icmp ugt i32 %2, 3
  %or.cond = and i1 %10, %9
  br i1 %or.cond, label %.preheader, label %.loopexit
.preheader:
  %11 = and i32 %5, 3
  %.not29 = icmp eq i32 %11, 0
  br i1 %.not29, label %._crit_edge, label %.lr.ph
.lr.ph:
  %.131 = phi ptr [ %14, %.lr.ph ], [ %0, %.preheader ]
  %.12430 = phi ptr [ %12, %.lr.ph ], [ %1, %.preheader ]
  %12 = getelementptr inbounds nuw i8, ptr %.12430, i32 1
  %13 = load i8, ptr %.12430, align 1
  %14 = getelementptr inbounds nuw i8, ptr %.131, i32 1
  store i8 %13, ptr %.131, align 1
  %15 = ptrtoint ptr %14 to i32
  %16 = and i32 %15, 3
  %.not = icmp eq i32 %16, 0
  br i1 %.not, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.124.lcssa = phi ptr [ %1, %.preheader ], [ %12, %.lr.ph ]
  %.1.lcssa = phi ptr [ %0, %.preheader ], [ %14, %.lr.ph ]
  %17 = ptrtoint ptr %4 to i32
  %18 = and i32 %17, 3
  %19 = sub nsw i32 0, %18
  %20 = getelementptr inbounds i8, ptr %4, i32 %19
  %.not2733 = icmp eq ptr %.1.lcssa, %20
  br i1 %.not2733, label %.loopexit, label %.lr.ph37
.lr.ph37:
  %.235 = phi ptr [ %22, %.lr.ph37 ], [ %.1.lcssa, %._crit_edge ]
  %.22534 = phi ptr [ %23, %.lr.ph37 ], [ %.124.lcssa, %._crit_edge ]
  %21 = load i32, ptr %.22534, align 4
  store i32 %21, ptr %.235, align 4
  %22 = getelementptr inbounds nuw i8, ptr %.235, i32 4
  %23 = getelementptr inbounds nuw i8, ptr %.22534, i32 4
  %.not27 = icmp eq ptr %22, %20
  br i1 %.not27, label %.loopexit, label %.lr.ph37
.loopexit:
  %.023 = phi ptr [ %1, %3 ], [ %.124.lcssa, %._crit_edge ], [ %23, %.lr.ph37 ]
  %.0 = phi ptr [ %0, %3 ], [ %.1.lcssa, %._crit_edge ], [ %20, %.lr.ph37 ]
  %.not2840 = icmp eq ptr %.0, %4
  br i1 %.not2840, label %._crit_edge45, label %.lr.ph44
.lr.ph44:
  %.342 = phi ptr [ %26, %.lr.ph44 ], [ %.0, %.loopexit ]
  %.32641 = phi ptr [ %24, %.lr.ph44 ], [ %.023, %.loopexit ]
  %24 = getelementptr inbounds nuw i8, ptr %.32641, i32 1
  %25 = load i8, ptr %.32641, align 1
  %26 = getelementptr inbounds nuw i8, ptr %.342, i32 1
  store i8 %25, ptr %.342, align 1
  %.not28 = icmp eq ptr %26, %4
  br i1 %.not28, label %._crit_edge45, label %.lr.ph44
._crit_edge45:
  ret ptr %0
}
define dso_local ptr @memmove(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = ptrtoint ptr %0 to i32
  %5 = ptrtoint ptr %1 to i32
  %6 = sub i32 %4, %5
  %.not = icmp ult i32 %6, %2
  br i1 %.not, label %9, label %7
7:
  %8 = tail call ptr @memcpy(ptr %0, ptr %1, i32 %2)
  br label %.loopexit
9:
  %10 = or i32 %5, %4
  %11 = or i32 %10, %2
  %12 = and i32 %11, 3
  %13 = icmp eq i32 %12, 0
  br i1 %13, label %.preheader, label %.lr.ph
.preheader:
  %.1 = phi i32 [ %14, %.preheader ], [ %2, %9 ]
  %14 = add i32 %.1, -4
  %15 = getelementptr inbounds nuw i8, ptr %1, i32 %14
  %16 = load i32, ptr %15, align 4
  %17 = getelementptr inbounds nuw i8, ptr %0, i32 %14
  store i32 %16, ptr %17, align 4
  %.old1.not = icmp eq i32 %14, 0
  br i1 %.old1.not, label %.loopexit, label %.preheader
.lr.ph:
  %.232 = phi i32 [ %18, %.lr.ph ], [ %2, %9 ]
  %18 = add i32 %.232, -1
  %19 = getelementptr inbounds nuw i8, ptr %1, i32 %18
  %20 = load i8, ptr %19, align 1
  %21 = getelementptr inbounds nuw i8, ptr %0, i32 %18
  store i8 %20, ptr %21, align 1
  %.not29 = icmp eq i32 %18, 0
  br i1 %.not29, label %.loopexit, label %.lr.ph
.loopexit:
  ret ptr %0
}
define dso_local ptr @memset(ptr %0, i32 %1, i32 %2) nounwind {
  %4 = getelementptr inbounds nuw i8, ptr %0, i32 %2
  %5 = icmp ugt i32 %2, 3
  br i1 %5, label %6, label %.loopexit
6:
  %7 = trunc i32 %1 to i8
  %8 = and i32 %1, 255
  %9 = mul nuw i32 %8, 16843009
  %10 = ptrtoint ptr %0 to i32
  %11 = and i32 %10, 3
  %.not21 = icmp eq i32 %11, 0
  br i1 %.not21, label %._crit_edge, label %.lr.ph
.lr.ph:
  %.122 = phi ptr [ %12, %.lr.ph ], [ %0, %6 ]
  %12 = getelementptr inbounds nuw i8, ptr %.122, i32 1
  store i8 %7, ptr %.122, align 1
  %13 = ptrtoint ptr %12 to i32
  %14 = and i32 %13, 3
  %.not = icmp eq i32 %14, 0
  br i1 %.not, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.1.lcssa = phi ptr [ %0, %6 ], [ %12, %.lr.ph ]
  %15 = ptrtoint ptr %4 to i32
  %16 = and i32 %15, 3
  %17 = sub nsw i32 0, %16
  %18 = getelementptr inbounds i8, ptr %4, i32 %17
  %.not1923 = icmp eq ptr %.1.lcssa, %18
  br i1 %.not1923, label %.loopexit, label %.lr.ph26
.lr.ph26:
  %.224 = phi ptr [ %19, %.lr.ph26 ], [ %.1.lcssa, %._crit_edge ]
  store i32 %9, ptr %.224, align 4
  %19 = getelementptr inbounds nuw i8, ptr %.224, i32 4
  %.not19 = icmp eq ptr %19, %18
  br i1 %.not19, label %.loopexit, label %.lr.ph26
.loopexit:
  %.0 = phi ptr [ %0, %3 ], [ %.1.lcssa, %._crit_edge ], [ %18, %.lr.ph26 ]
  %.not2028 = icmp eq ptr %.0, %4
  br i1 %.not2028, label %._crit_edge32, label %.lr.ph31
.lr.ph31:
  %20 = trunc i32 %1 to i8
  br label %21
21:
  %.329 = phi ptr [ %.0, %.lr.ph31 ], [ %22, %21 ]
  %22 = getelementptr inbounds nuw i8, ptr %.329, i32 1
  store i8 %20, ptr %.329, align 1
  %.not20 = icmp eq ptr %22, %4
  br i1 %.not20, label %._crit_edge32, label %21
._crit_edge32:
  ret ptr %0
}
define dso_local i32 @memcmp(ptr %0, ptr %1, i32 %2) nounwind {
  %.not20 = icmp eq i32 %2, 0
  br i1 %.not20, label %.loopexit, label %.lr.ph
.lr.ph:
  %.in = phi i32 [ %7, %6 ], [ %2, %3 ]
  %.01022 = phi ptr [ %9, %6 ], [ %1, %3 ]
  %.01121 = phi ptr [ %8, %6 ], [ %0, %3 ]
  %4 = load i8, ptr %.01121, align 1
  %5 = load i8, ptr %.01022, align 1
  %.not16 = icmp eq i8 %4, %5
  br i1 %.not16, label %6, label %10
6:
  %7 = add i32 %.in, -1
  %8 = getelementptr inbounds nuw i8, ptr %.01121, i32 1
  %9 = getelementptr inbounds nuw i8, ptr %.01022, i32 1
  %.not = icmp eq i32 %7, 0
  br i1 %.not, label %.loopexit, label %.lr.ph
10:
  %11 = zext i8 %5 to i32
  %12 = zext i8 %4 to i32
  %13 = sub nsw i32 %12, %11
  br label %.loopexit
.loopexit:
  %14 = phi i32 [ %13, %10 ], [ 0, %3 ], [ 0, %6 ]
  ret i32 %14
}
define dso_local i32 @bcmp(ptr %0, ptr %1, i32 %2) nounwind {
  %.not20.i = icmp eq i32 %2, 0
  br i1 %.not20.i, label %memcmp.exit, label %.lr.ph.i
.lr.ph.i:
  %.in.i = phi i32 [ %7, %6 ], [ %2, %3 ]
  %.01022.i = phi ptr [ %9, %6 ], [ %1, %3 ]
  %.01121.i = phi ptr [ %8, %6 ], [ %0, %3 ]
  %4 = load i8, ptr %.01121.i, align 1
  %5 = load i8, ptr %.01022.i, align 1
  %.not16.i = icmp eq i8 %4, %5
  br i1 %.not16.i, label %6, label %10
6:
  %7 = add i32 %.in.i, -1
  %8 = getelementptr inbounds nuw i8, ptr %.01121.i, i32 1
  %9 = getelementptr inbounds nuw i8, ptr %.01022.i, i32 1
  %.not.i = icmp eq i32 %7, 0
  br i1 %.not.i, label %memcmp.exit, label %.lr.ph.i
10:
  %11 = zext i8 %5 to i32
  %12 = zext i8 %4 to i32
  %13 = sub nsw i32 %12, %11
  br label %memcmp.exit
memcmp.exit:
  %14 = phi i32 [ %13, %10 ], [ 0, %3 ], [ 0, %6 ]
  ret i32 %14
}
define dso_local ptr @memchr(ptr %0, i32 %1, i32 %2) nounwind {
  %.not12 = icmp eq i32 %2, 0
  br i1 %.not12, label %._crit_edge, label %.lr.ph
.lr.ph:
  %4 = trunc i32 %1 to i8
  br label %5
5:
  %.in = phi i32 [ %2, %.lr.ph ], [ %9, %8 ]
  %.0713 = phi ptr [ %0, %.lr.ph ], [ %10, %8 ]
  %6 = load i8, ptr %.0713, align 1
  %7 = icmp eq i8 %6, %4
  br i1 %7, label %._crit_edge, label %8
8:
  %9 = add i32 %.in, -1
  %10 = getelementptr inbounds nuw i8, ptr %.0713, i32 1
  %.not = icmp eq i32 %9, 0
  br i1 %.not, label %._crit_edge, label %5
._crit_edge:
  %11 = phi ptr [ null, %3 ], [ null, %8 ], [ %.0713, %5 ]
  ret ptr %11
}
define dso_local i32 @strlen(ptr %0) nounwind {
  br label %2
2:
  %.0 = phi ptr [ %0, %1 ], [ %4, %2 ]
  %3 = load i8, ptr %.0, align 1
  %.not = icmp eq i8 %3, 0
  %4 = getelementptr inbounds nuw i8, ptr %.0, i32 1
  br i1 %.not, label %5, label %2
5:
  %6 = ptrtoint ptr %.0 to i32
  %7 = ptrtoint ptr %0 to i32
  %8 = sub i32 %6, %7
  ret i32 %8
}
define dso_local i32 @strnlen(ptr %0, i32 %1) nounwind {
  %.not8 = icmp eq i32 %1, 0
  br i1 %.not8, label %.critedge, label %.lr.ph
.lr.ph:
  %.05 = phi i32 [ %6, %5 ], [ 0, %2 ]
  %3 = getelementptr inbounds nuw i8, ptr %0, i32 %.05
  %4 = load i8, ptr %3, align 1
  %.not = icmp eq i8 %4, 0
  br i1 %.not, label %.critedge, label %5
5:
  %6 = add nuw i32 %.05, 1
  %exitcond.not = icmp eq i32 %6, %1
  br i1 %exitcond.not, label %.critedge, label %.lr.ph
.critedge:
  %.0.lcssa = phi i32 [ 0, %2 ], [ %1, %5 ], [ %.05, %.lr.ph ]
  ret i32 %.0.lcssa
}
define dso_local i32 @strncmp(ptr %0, ptr %1, i32 %2) nounwind {
  %.not14 = icmp eq i32 %2, 0
  br i1 %.not14, label %.loopexit, label %.lr.ph
.lr.ph:
  %.in = phi i32 [ %11, %10 ], [ %2, %3 ]
  %.0816 = phi ptr [ %13, %10 ], [ %1, %3 ]
  %.0915 = phi ptr [ %12, %10 ], [ %0, %3 ]
  %4 = load i8, ptr %.0915, align 1
  %5 = load i8, ptr %.0816, align 1
  %.not11 = icmp ne i8 %4, %5
  %.not12 = icmp eq i8 %4, 0
  %or.cond = or i1 %.not12, %.not11
  br i1 %or.cond, label %6, label %10
6:
  %7 = zext i8 %4 to i32
  %8 = zext i8 %5 to i32
  %9 = sub nsw i32 %7, %8
  br label %.loopexit
10:
  %11 = add i32 %.in, -1
  %12 = getelementptr inbounds nuw i8, ptr %.0915, i32 1
  %13 = getelementptr inbounds nuw i8, ptr %.0816, i32 1
  %.not = icmp eq i32 %11, 0
  br i1 %.not, label %.loopexit, label %.lr.ph
.loopexit:
  %.010 = phi i32 [ %9, %6 ], [ 0, %3 ], [ 0, %10 ]
  ret i32 %.010
}
define dso_local i32 @strcmp(ptr %0, ptr %1) nounwind {
  br label %.lr.ph.i
.lr.ph.i:
  %.in.i = phi i32 [ %10, %9 ], [ -1, %2 ]
  %.0816.i = phi ptr [ %12, %9 ], [ %1, %2 ]
  %.0915.i = phi ptr [ %11, %9 ], [ %0, %2 ]
  %3 = load i8, ptr %.0915.i, align 1
  %4 = load i8, ptr %.0816.i, align 1
  %.not11.i = icmp ne i8 %3, %4
  %.not12.i = icmp eq i8 %3, 0
  %or.cond.i = or i1 %.not12.i, %.not11.i
  br i1 %or.cond.i, label %5, label %9
5:
  %6 = zext i8 %3 to i32
  %7 = zext i8 %4 to i32
  %8 = sub nsw i32 %6, %7
  br label %strncmp.exit
9:
  %10 = add i32 %.in.i, -1
  %11 = getelementptr inbounds nuw i8, ptr %.0915.i, i32 1
  %12 = getelementptr inbounds nuw i8, ptr %.0816.i, i32 1
  %.not.i = icmp eq i32 %10, 0
  br i1 %.not.i, label %strncmp.exit, label %.lr.ph.i
strncmp.exit:
  %.010.i = phi i32 [ %8, %5 ], [ 0, %9 ]
  ret i32 %.010.i
}
define dso_local ptr @stpcpy(ptr %0, ptr %1) nounwind {
  %3 = load i8, ptr %1, align 1
  store i8 %3, ptr %0, align 1
  %.not5 = icmp eq i8 %3, 0
  br i1 %.not5, label %._crit_edge, label %.lr.ph
.lr.ph:
  %.07 = phi ptr [ %4, %.lr.ph ], [ %1, %2 ]
  %.046 = phi ptr [ %5, %.lr.ph ], [ %0, %2 ]
  %4 = getelementptr inbounds nuw i8, ptr %.07, i32 1
  %5 = getelementptr inbounds nuw i8, ptr %.046, i32 1
  %6 = load i8, ptr %4, align 1
  store i8 %6, ptr %5, align 1
  %.not = icmp eq i8 %6, 0
  br i1 %.not, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.04.lcssa = phi ptr [ %0, %2 ], [ %5, %.lr.ph ]
  ret ptr %.04.lcssa
}
define dso_local ptr @strcpy(ptr %0, ptr %1) nounwind {
  %3 = load i8, ptr %1, align 1
  store i8 %3, ptr %0, align 1
  %.not5.i = icmp eq i8 %3, 0
  br i1 %.not5.i, label %stpcpy.exit, label %.lr.ph.i
.lr.ph.i:
  %.07.i = phi ptr [ %4, %.lr.ph.i ], [ %1, %2 ]
  %.046.i = phi ptr [ %5, %.lr.ph.i ], [ %0, %2 ]
  %4 = getelementptr inbounds nuw i8, ptr %.07.i, i32 1
  %5 = getelementptr inbounds nuw i8, ptr %.046.i, i32 1
  %6 = load i8, ptr %4, align 1
  store i8 %6, ptr %5, align 1
  %.not.i = icmp eq i8 %6, 0
  br i1 %.not.i, label %stpcpy.exit, label %.lr.ph.i
stpcpy.exit:
  ret ptr %0
}
define dso_local ptr @strcat(ptr %0, ptr %1) nounwind {
  br label %3
3:
  %.0.i = phi ptr [ %0, %2 ], [ %5, %3 ]
  %4 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %4, 0
  %5 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %3
strlen.exit:
  %6 = ptrtoint ptr %.0.i to i32
  %7 = ptrtoint ptr %0 to i32
  %8 = sub i32 %6, %7
  %9 = getelementptr inbounds nuw i8, ptr %0, i32 %8
  %10 = load i8, ptr %1, align 1
  store i8 %10, ptr %9, align 1
  %.not5.i = icmp eq i8 %10, 0
  br i1 %.not5.i, label %stpcpy.exit, label %.lr.ph.i
.lr.ph.i:
  %.07.i = phi ptr [ %11, %.lr.ph.i ], [ %1, %strlen.exit ]
  %.046.i = phi ptr [ %12, %.lr.ph.i ], [ %9, %strlen.exit ]
  %11 = getelementptr inbounds nuw i8, ptr %.07.i, i32 1
  %12 = getelementptr inbounds nuw i8, ptr %.046.i, i32 1
  %13 = load i8, ptr %11, align 1
  store i8 %13, ptr %12, align 1
  %.not.i4 = icmp eq i8 %13, 0
  br i1 %.not.i4, label %stpcpy.exit, label %.lr.ph.i
stpcpy.exit:
  ret ptr %0
}
define dso_local ptr @strncpy(ptr %0, ptr %1, i32 %2) nounwind {
  %.not8.i = icmp eq i32 %2, 0
  br i1 %.not8.i, label %strnlen.exit, label %.lr.ph.i
.lr.ph.i:
  %.05.i = phi i32 [ %7, %6 ], [ 0, %3 ]
  %4 = getelementptr inbounds nuw i8, ptr %1, i32 %.05.i
  %5 = load i8, ptr %4, align 1
  %.not.i = icmp eq i8 %5, 0
  br i1 %.not.i, label %strnlen.exit, label %6
6:
  %7 = add nuw i32 %.05.i, 1
  %exitcond.not.i = icmp eq i32 %7, %2
  br i1 %exitcond.not.i, label %strnlen.exit, label %.lr.ph.i
strnlen.exit:
  %.0.lcssa.i = phi i32 [ 0, %3 ], [ %.05.i, %.lr.ph.i ], [ %2, %6 ]
  %8 = getelementptr inbounds nuw i8, ptr %0, i32 %.0.lcssa.i
  %9 = sub i32 %2, %.0.lcssa.i
  %10 = tail call ptr @memset(ptr %8, i32 0, i32 %9)
  %11 = tail call ptr @memcpy(ptr %0, ptr %1, i32 %.0.lcssa.i)
  ret ptr %0
}
define dso_local ptr @strncat(ptr %0, ptr %1, i32 %2) nounwind {
  %.not8.i = icmp eq i32 %2, 0
  br i1 %.not8.i, label %strnlen.exit, label %.lr.ph.i
.lr.ph.i:
  %.05.i = phi i32 [ %7, %6 ], [ 0, %3 ]
  %4 = getelementptr inbounds nuw i8, ptr %1, i32 %.05.i
  %5 = load i8, ptr %4, align 1
  %.not.i = icmp eq i8 %5, 0
  br i1 %.not.i, label %strnlen.exit, label %6
6:
  %7 = add nuw i32 %.05.i, 1
  %exitcond.not.i = icmp eq i32 %7, %2
  br i1 %exitcond.not.i, label %strnlen.exit, label %.lr.ph.i
strnlen.exit:
  %.0.lcssa.i = phi i32 [ 0, %3 ], [ %.05.i, %.lr.ph.i ], [ %2, %6 ]
  br label %8
8:
  %.0.i = phi ptr [ %0, %strnlen.exit ], [ %10, %8 ]
  %9 = load i8, ptr %.0.i, align 1
  %.not.i7 = icmp eq i8 %9, 0
  %10 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i7, label %strlen.exit, label %8
strlen.exit:
  %11 = ptrtoint ptr %.0.i to i32
  %12 = ptrtoint ptr %0 to i32
  %13 = sub i32 %11, %12
  %14 = getelementptr inbounds nuw i8, ptr %0, i32 %13
  %15 = tail call ptr @memcpy(ptr %14, ptr %1, i32 %.0.lcssa.i)
  %16 = getelementptr inbounds nuw i8, ptr %14, i32 %.0.lcssa.i
  store i8 0, ptr %16, align 1
  ret ptr %0
}
define dso_local ptr @strchr(ptr %0, i32 %1) nounwind {
  br label %3
3:
  %.0.i = phi ptr [ %0, %2 ], [ %5, %3 ]
  %4 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %4, 0
  %5 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %3
strlen.exit:
  %6 = ptrtoint ptr %.0.i to i32
  %7 = ptrtoint ptr %0 to i32
  %8 = sub i32 %6, %7
  %9 = add i32 %8, 1
  %.not12.i = icmp eq i32 %9, 0
  br i1 %.not12.i, label %memchr.exit, label %.lr.ph.i
.lr.ph.i:
  %10 = trunc i32 %1 to i8
  br label %11
11:
  %.in.i = phi i32 [ %9, %.lr.ph.i ], [ %15, %14 ]
  %.0713.i = phi ptr [ %0, %.lr.ph.i ], [ %16, %14 ]
  %12 = load i8, ptr %.0713.i, align 1
  %13 = icmp eq i8 %12, %10
  br i1 %13, label %memchr.exit, label %14
14:
  %15 = add i32 %.in.i, -1
  %16 = getelementptr inbounds nuw i8, ptr %.0713.i, i32 1
  %.not.i2 = icmp eq i32 %15, 0
  br i1 %.not.i2, label %memchr.exit, label %11
memchr.exit:
  %17 = phi ptr [ null, %strlen.exit ], [ %.0713.i, %11 ], [ null, %14 ]
  ret ptr %17
}
define dso_local ptr @strrchr(ptr %0, i32 %1) nounwind {
  br label %3
3:
  %.0.i = phi ptr [ %0, %2 ], [ %5, %3 ]
  %4 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %4, 0
  %5 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %3
strlen.exit:
  %6 = ptrtoint ptr %.0.i to i32
  %7 = ptrtoint ptr %0 to i32
  %reass.sub = sub i32 %6, %7
  %8 = add i32 %reass.sub, 1
  %9 = trunc i32 %1 to i8
  br label %10
10:
  %.08 = phi i32 [ %8, %strlen.exit ], [ %12, %11 ]
  %.not = icmp eq i32 %.08, 0
  br i1 %.not, label %.split.loop.exit, label %11
11:
  %12 = add i32 %.08, -1
  %13 = getelementptr inbounds nuw i8, ptr %0, i32 %12
  %14 = load i8, ptr %13, align 1
  %15 = icmp eq i8 %14, %9
  br i1 %15, label %.split.loop.exit.split.loop.exit14, label %10
.split.loop.exit.split.loop.exit14:
  %16 = getelementptr inbounds nuw i8, ptr %0, i32 %12
  br label %.split.loop.exit
.split.loop.exit:
  %17 = phi ptr [ %16, %.split.loop.exit.split.loop.exit14 ], [ null, %10 ]
  ret ptr %17
}
define dso_local ptr @strstr(ptr %0, ptr %1) nounwind {
  br label %3
3:
  %.0.i = phi ptr [ %1, %2 ], [ %5, %3 ]
  %4 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %4, 0
  %5 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %3
strlen.exit:
  %6 = ptrtoint ptr %.0.i to i32
  %7 = ptrtoint ptr %1 to i32
  %8 = sub i32 %6, %7
  %.not14.i = icmp eq i32 %8, 0
  br label %9
9:
  %.06 = phi ptr [ %0, %strlen.exit ], [ %17, %16 ]
  br i1 %.not14.i, label %strncmp.exit.thread, label %.lr.ph.i
.lr.ph.i:
  %.in.i = phi i32 [ %13, %12 ], [ %8, %9 ]
  %.0816.i = phi ptr [ %15, %12 ], [ %1, %9 ]
  %.0915.i = phi ptr [ %14, %12 ], [ %.06, %9 ]
  %10 = load i8, ptr %.0915.i, align 1
  %11 = load i8, ptr %.0816.i, align 1
  %.not11.i = icmp ne i8 %10, %11
  %.not12.i = icmp eq i8 %10, 0
  %or.cond.i = or i1 %.not12.i, %.not11.i
  br i1 %or.cond.i, label %strncmp.exit, label %12
12:
  %13 = add i32 %.in.i, -1
  %14 = getelementptr inbounds nuw i8, ptr %.0915.i, i32 1
  %15 = getelementptr inbounds nuw i8, ptr %.0816.i, i32 1
  %.not.i8 = icmp eq i32 %13, 0
  br i1 %.not.i8, label %strncmp.exit.thread, label %.lr.ph.i
strncmp.exit:
  %.not = icmp eq i8 %10, %11
  br i1 %.not, label %strncmp.exit.thread, label %16
16:
  %17 = getelementptr inbounds nuw i8, ptr %.06, i32 1
  %18 = load i8, ptr %.06, align 1
  %.not7 = icmp eq i8 %18, 0
  br i1 %.not7, label %strncmp.exit.thread, label %9
strncmp.exit.thread:
  %.0 = phi ptr [ %.06, %12 ], [ %0, %9 ], [ %.06, %strncmp.exit ], [ null, %16 ]
  ret ptr %.0
}
define dso_local i32 @strspn(ptr %0, ptr %1) nounwind {
  %3 = load i8, ptr %0, align 1
  %.not12 = icmp eq i8 %3, 0
  br i1 %.not12, label %.critedge, label %.preheader.lr.ph
.preheader.lr.ph:
  %4 = ptrtoint ptr %1 to i32
  br label %.preheader
.preheader:
  %5 = phi i8 [ %3, %.preheader.lr.ph ], [ %19, %strchr.exit ]
  %.013 = phi i32 [ 0, %.preheader.lr.ph ], [ %17, %strchr.exit ]
  br label %6
6:
  %.0.i.i = phi ptr [ %8, %6 ], [ %1, %.preheader ]
  %7 = load i8, ptr %.0.i.i, align 1
  %.not.i.i = icmp eq i8 %7, 0
  %8 = getelementptr inbounds nuw i8, ptr %.0.i.i, i32 1
  br i1 %.not.i.i, label %strlen.exit.i, label %6
strlen.exit.i:
  %9 = ptrtoint ptr %.0.i.i to i32
  %10 = sub i32 %9, %4
  %11 = add i32 %10, 1
  %.not12.i.i = icmp eq i32 %11, 0
  br i1 %.not12.i.i, label %.critedge, label %.lr.ph.i.i
.lr.ph.i.i:
  %.in.i.i = phi i32 [ %15, %14 ], [ %11, %strlen.exit.i ]
  %.0713.i.i = phi ptr [ %16, %14 ], [ %1, %strlen.exit.i ]
  %12 = load i8, ptr %.0713.i.i, align 1
  %13 = icmp eq i8 %12, %5
  br i1 %13, label %strchr.exit, label %14
14:
  %15 = add i32 %.in.i.i, -1
  %16 = getelementptr inbounds nuw i8, ptr %.0713.i.i, i32 1
  %.not.i2.i = icmp eq i32 %15, 0
  br i1 %.not.i2.i, label %.critedge, label %.lr.ph.i.i
strchr.exit:
  %17 = add i32 %.013, 1
  %18 = getelementptr inbounds nuw i8, ptr %0, i32 %17
  %19 = load i8, ptr %18, align 1
  %.not = icmp eq i8 %19, 0
  br i1 %.not, label %.critedge, label %.preheader
.critedge:
  %.011 = phi i32 [ %.013, %14 ], [ 0, %2 ], [ %17, %strchr.exit ], [ %.013, %strlen.exit.i ]
  ret i32 %.011
}
define dso_local i32 @strcspn(ptr %0, ptr %1) nounwind {
  %3 = ptrtoint ptr %1 to i32
  br label %4
4:
  %.0 = phi i32 [ 0, %2 ], [ %18, %.loopexit ]
  %5 = getelementptr inbounds nuw i8, ptr %0, i32 %.0
  %6 = load i8, ptr %5, align 1
  br label %7
7:
  %.0.i.i = phi ptr [ %1, %4 ], [ %9, %7 ]
  %8 = load i8, ptr %.0.i.i, align 1
  %.not.i.i = icmp eq i8 %8, 0
  %9 = getelementptr inbounds nuw i8, ptr %.0.i.i, i32 1
  br i1 %.not.i.i, label %strlen.exit.i, label %7
strlen.exit.i:
  %10 = ptrtoint ptr %.0.i.i to i32
  %11 = sub i32 %10, %3
  %12 = add i32 %11, 1
  %.not12.i.i = icmp eq i32 %12, 0
  br i1 %.not12.i.i, label %.loopexit, label %.lr.ph.i.i
.lr.ph.i.i:
  %.in.i.i = phi i32 [ %16, %15 ], [ %12, %strlen.exit.i ]
  %.0713.i.i = phi ptr [ %17, %15 ], [ %1, %strlen.exit.i ]
  %13 = load i8, ptr %.0713.i.i, align 1
  %14 = icmp eq i8 %13, %6
  br i1 %14, label %strchr.exit, label %15
15:
  %16 = add i32 %.in.i.i, -1
  %17 = getelementptr inbounds nuw i8, ptr %.0713.i.i, i32 1
  %.not.i2.i = icmp eq i32 %16, 0
  br i1 %.not.i2.i, label %.loopexit, label %.lr.ph.i.i
.loopexit:
  %18 = add i32 %.0, 1
  br label %4
strchr.exit:
  ret i32 %.0
}
define dso_local ptr @strdup(ptr %0) nounwind {
  br label %2
2:
  %.0.i = phi ptr [ %0, %1 ], [ %4, %2 ]
  %3 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %3, 0
  %4 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %2
strlen.exit:
  %5 = ptrtoint ptr %.0.i to i32
  %6 = ptrtoint ptr %0 to i32
  %reass.sub = sub i32 %5, %6
  %7 = add i32 %reass.sub, 1
  %8 = tail call ptr @malloc(i32 %7)
  %.not = icmp eq ptr %8, null
  br i1 %.not, label %strcpy.exit, label %9
9:
  %10 = load i8, ptr %0, align 1
  store i8 %10, ptr %8, align 1
  %.not5.i.i = icmp eq i8 %10, 0
  br i1 %.not5.i.i, label %strcpy.exit, label %.lr.ph.i.i
.lr.ph.i.i:
  %.07.i.i = phi ptr [ %11, %.lr.ph.i.i ], [ %0, %9 ]
  %.046.i.i = phi ptr [ %12, %.lr.ph.i.i ], [ %8, %9 ]
  %11 = getelementptr inbounds nuw i8, ptr %.07.i.i, i32 1
  %12 = getelementptr inbounds nuw i8, ptr %.046.i.i, i32 1
  %13 = load i8, ptr %11, align 1
  store i8 %13, ptr %12, align 1
  %.not.i.i = icmp eq i8 %13, 0
  br i1 %.not.i.i, label %strcpy.exit, label %.lr.ph.i.i
strcpy.exit:
  ret ptr %8
}
define dso_local ptr @malloc(i32 %0) nounwind {
  %2 = tail call ptr @aligned_alloc(i32 1, i32 %0)
  ret ptr %2
}
define dso_local i32 @isdigit(i32 %0) nounwind {
  %2 = add i32 %0, -48
  %3 = icmp ult i32 %2, 10
  %4 = zext i1 %3 to i32
  ret i32 %4
}
define dso_local i32 @islower(i32 %0) nounwind {
  %2 = add i32 %0, -97
  %3 = icmp ult i32 %2, 26
  %4 = zext i1 %3 to i32
  ret i32 %4
}
define dso_local i32 @isupper(i32 %0) nounwind {
  %2 = add i32 %0, -65
  %3 = icmp ult i32 %2, 26
  %4 = zext i1 %3 to i32
  ret i32 %4
}
define dso_local i32 @isalpha(i32 %0) nounwind {
  %2 = or i32 %0, 32
  %3 = add i32 %2, -97
  %4 = icmp ult i32 %3, 26
  %5 = zext i1 %4 to i32
  ret i32 %5
}
define dso_local i32 @isalnum(i32 %0) nounwind {
  %2 = or i32 %0, 32
  %3 = add i32 %2, -97
  %4 = icmp ult i32 %3, 26
  %5 = add i32 %0, -48
  %6 = icmp ult i32 %5, 10
  %narrow = or i1 %6, %4
  %7 = zext i1 %narrow to i32
  ret i32 %7
}
define dso_local i32 @isxdigit(i32 %0) nounwind {
  %2 = add i32 %0, -48
  %3 = icmp ult i32 %2, 10
  %4 = or i32 %0, 32
  %5 = add i32 %4, -97
  %6 = icmp ult i32 %5, 6
  %7 = or i1 %3, %6
  %8 = zext i1 %7 to i32
  ret i32 %8
}
define dso_local i32 @isspace(i32 %0) nounwind {
  %2 = icmp eq i32 %0, 32
  %3 = add i32 %0, -9
  %4 = icmp ult i32 %3, 5
  %5 = or i1 %2, %4
  %6 = zext i1 %5 to i32
  ret i32 %6
}
define dso_local i32 @isprint(i32 %0) nounwind {
  %2 = add i32 %0, -32
  %3 = icmp ult i32 %2, 95
  %4 = zext i1 %3 to i32
  ret i32 %4
}
define dso_local i32 @iscntrl(i32 %0) nounwind {
  %2 = icmp ult i32 %0, 32
  %3 = icmp eq i32 %0, 127
  %4 = or i1 %2, %3
  %5 = zext i1 %4 to i32
  ret i32 %5
}
define dso_local i32 @ispunct(i32 %0) nounwind {
  %2 = add i32 %0, -33
  %or.cond = icmp ult i32 %2, 94
  br i1 %or.cond, label %3, label %10
3:
  %4 = or i32 %0, 32
  %5 = add nsw i32 %4, -123
  %6 = icmp ult i32 %5, -26
  %7 = add nsw i32 %0, -58
  %8 = icmp ult i32 %7, -10
  %narrow.i.not = and i1 %8, %6
  %9 = zext i1 %narrow.i.not to i32
  br label %10
10:
  %11 = phi i32 [ %9, %3 ], [ 0, %1 ]
  ret i32 %11
}
define dso_local i32 @tolower(i32 %0) nounwind {
  %2 = add i32 %0, -91
  %3 = icmp ult i32 %2, -26
  %4 = or i32 %0, 32
  %5 = select i1 %3, i32 %0, i32 %4
  ret i32 %5
}
define dso_local i32 @toupper(i32 %0) nounwind {
  %2 = add i32 %0, -123
  %3 = icmp ult i32 %2, -26
  %4 = and i32 %0, -33
  %5 = select i1 %3, i32 %0, i32 %4
  ret i32 %5
}
define dso_local ptr @aligned_alloc(i32 %0, i32 %1) nounwind {
  %3 = or i32 %1, %0
  %or.cond.not = icmp ult i32 %3, 1073741824
  br i1 %or.cond.not, label %4, label %grow.exit.thread
4:
  %5 = or i32 %1, 64
  %6 = tail call i32 @llvm.ctlz.i32(i32 %5, i1 true)
  %7 = sub nuw nsw i32 29, %6
  %notmask = shl nsw i32 -1, %7
  %8 = xor i32 %notmask, -1
  %9 = add nuw nsw i32 %1, %8
  %10 = and i32 %9, %notmask
  %11 = or i32 %10, 64
  %12 = tail call i32 @llvm.ctlz.i32(i32 %11, i1 true)
  %13 = sub nuw nsw i32 29, %12
  %14 = lshr i32 %10, %13
  %.idx.i = shl nuw nsw i32 %13, 4
  %15 = getelementptr i8, ptr @__fourge_free_blocks, i32 %.idx.i
  %16 = getelementptr i8, ptr %15, i32 -64
  %17 = getelementptr inbounds nuw ptr, ptr %16, i32 %14
  %18 = load ptr, ptr %17, align 4
  %19 = icmp ne ptr %18, null
  %20 = icmp samesign ult i32 %0, 17
  %or.cond3 = and i1 %20, %19
  br i1 %or.cond3, label %grow.exit.thread28, label %23
grow.exit.thread28:
  %21 = getelementptr inbounds nuw i8, ptr %18, i32 4
  %22 = load ptr, ptr %21, align 4
  store ptr %22, ptr %17, align 4
  br label %49
23:
  %24 = add nuw nsw i32 %10, 16
  %25 = tail call i32 @llvm.umax.i32(i32 %0, i32 16)
  %26 = load ptr, ptr @__fourge_heap_end, align 4
  %.not.i = icmp eq ptr %26, null
  br i1 %.not.i, label %27, label %._crit_edge.i
._crit_edge.i:
  %.pre.i = load ptr, ptr @__fourge_heap_next, align 4
  br label %29
27:
  %28 = tail call ptr @__fourge_break(ptr null)
  store ptr %28, ptr @__fourge_heap_end, align 4
  store ptr %28, ptr @__fourge_heap_next, align 4
  br label %29
29:
  %30 = phi ptr [ %26, %._crit_edge.i ], [ %28, %27 ]
  %31 = phi ptr [ %.pre.i, %._crit_edge.i ], [ %28, %27 ]
  %32 = ptrtoint ptr %31 to i32
  %33 = add nuw nsw i32 %25, 15
  %34 = add i32 %33, %32
  %35 = sub nsw i32 0, %25
  %36 = and i32 %34, %35
  %37 = add i32 %36, -16
  %38 = inttoptr i32 %37 to ptr
  %39 = add nuw nsw i32 %10, 4112
  %40 = add i32 %39, %37
  %41 = icmp ult i32 %40, %24
  br i1 %41, label %grow.exit.thread, label %42
42:
  %43 = getelementptr inbounds nuw i8, ptr %38, i32 %24
  %44 = icmp ugt ptr %43, %30
  br i1 %44, label %45, label %grow.exit
45:
  %46 = inttoptr i32 %40 to ptr
  %47 = tail call ptr @__fourge_break(ptr %46)
  store ptr %47, ptr @__fourge_heap_end, align 4
  %48 = icmp ugt ptr %43, %47
  br i1 %48, label %grow.exit.thread, label %grow.exit
grow.exit:
  store ptr %43, ptr @__fourge_heap_next, align 4
  %.not = icmp eq i32 %37, 0
  br i1 %.not, label %grow.exit.thread, label %49
49:
  %.031 = phi ptr [ %18, %grow.exit.thread28 ], [ %38, %grow.exit ]
  store i32 %10, ptr %.031, align 16
  %50 = getelementptr inbounds nuw i8, ptr %.031, i32 16
  br label %grow.exit.thread
grow.exit.thread:
  %.022 = phi ptr [ null, %2 ], [ %50, %49 ], [ null, %grow.exit ], [ null, %29 ], [ null, %45 ]
  ret ptr %.022
}
define dso_local void @free(ptr %0) nounwind {
  %.not = icmp eq ptr %0, null
  br i1 %.not, label %14, label %2
2:
  %3 = getelementptr inbounds i8, ptr %0, i32 -16
  %4 = load i32, ptr %3, align 16
  %5 = or i32 %4, 64
  %6 = tail call i32 @llvm.ctlz.i32(i32 %5, i1 true)
  %7 = sub nuw nsw i32 29, %6
  %8 = lshr i32 %4, %7
  %.idx.i = shl nuw nsw i32 %7, 4
  %9 = getelementptr i8, ptr @__fourge_free_blocks, i32 %.idx.i
  %10 = getelementptr i8, ptr %9, i32 -64
  %11 = getelementptr inbounds nuw ptr, ptr %10, i32 %8
  %12 = load ptr, ptr %11, align 4
  %13 = getelementptr inbounds i8, ptr %0, i32 -12
  store ptr %12, ptr %13, align 4
  store ptr %3, ptr %11, align 4
  br label %14
14:
  ret void
}
define dso_local ptr @calloc(i32 %0, i32 %1) nounwind {
  %3 = tail call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %0, i32 %1)
  %4 = extractvalue { i32, i1 } %3, 1
  %5 = extractvalue { i32, i1 } %3, 0
  br i1 %4, label %.thread, label %6
6:
  %7 = tail call ptr @malloc(i32 %5)
  %.not = icmp eq ptr %7, null
  br i1 %.not, label %.thread, label %8
8:
  %9 = tail call ptr @memset(ptr %7, i32 0, i32 %5)
  br label %.thread
.thread:
  %10 = phi ptr [ %7, %8 ], [ null, %6 ], [ null, %2 ]
  ret ptr %10
}
define dso_local ptr @realloc(ptr %0, i32 %1) nounwind {
  %.not = icmp eq ptr %0, null
  br i1 %.not, label %.thread, label %3
3:
  %4 = getelementptr inbounds i8, ptr %0, i32 -16
  %5 = load i32, ptr %4, align 16
  %.not15 = icmp ugt i32 %1, %5
  br i1 %.not15, label %.thread, label %10
.thread:
  %6 = phi i32 [ %5, %3 ], [ 0, %2 ]
  %7 = tail call ptr @malloc(i32 %1)
  %.not16 = icmp eq ptr %7, null
  br i1 %.not16, label %10, label %8
8:
  %9 = tail call ptr @memcpy(ptr %7, ptr %0, i32 %6)
  tail call void @free(ptr %0)
  br label %10
10:
  %.0 = phi ptr [ %0, %3 ], [ %7, %8 ], [ null, %.thread ]
  ret ptr %.0
}
define dso_local i32 @abs(i32 %0) nounwind {
  %2 = tail call i32 @llvm.abs.i32(i32 %0, i1 false)
  ret i32 %2
}
define dso_local i32 @labs(i32 %0) nounwind {
  %2 = tail call i32 @llvm.abs.i32(i32 %0, i1 false)
  ret i32 %2
}
define dso_local i64 @llabs(i64 %0) nounwind {
  %2 = tail call i64 @llvm.abs.i64(i64 %0, i1 false)
  ret i64 %2
}
define dso_local void @qsort(ptr %0, i32 %1, i32 %2, ptr %3) nounwind {
  %5 = icmp ugt i32 %1, 1
  br i1 %5, label %.lr.ph52, label %._crit_edge53
.lr.ph52:
  %6 = lshr i32 %1, 1
  %.not9.i = icmp eq i32 %2, 0
  br label %7
._crit_edge53:
  ret void
7:
  %.03750 = phi i32 [ %6, %.lr.ph52 ], [ %.1, %._crit_edge ]
  %.03849 = phi i32 [ %1, %.lr.ph52 ], [ %.139, %._crit_edge ]
  %.not = icmp eq i32 %.03750, 0
  br i1 %.not, label %10, label %8
8:
  %9 = add nsw i32 %.03750, -1
  br label %exchange.exit
10:
  %11 = add i32 %.03849, -1
  %12 = mul i32 %11, %2
  %13 = getelementptr inbounds nuw i8, ptr %0, i32 %12
  br i1 %.not9.i, label %exchange.exit, label %.lr.ph.i
.lr.ph.i:
  %.010.i = phi i32 [ %14, %.lr.ph.i ], [ %2, %10 ]
  %14 = add i32 %.010.i, -1
  %15 = getelementptr inbounds nuw i8, ptr %0, i32 %14
  %16 = load i8, ptr %15, align 1
  %17 = getelementptr inbounds nuw i8, ptr %13, i32 %14
  %18 = load i8, ptr %17, align 1
  store i8 %18, ptr %15, align 1
  store i8 %16, ptr %17, align 1
  %.not.i = icmp eq i32 %14, 0
  br i1 %.not.i, label %exchange.exit, label %.lr.ph.i
exchange.exit:
  %.139 = phi i32 [ %.03849, %8 ], [ %11, %10 ], [ %11, %.lr.ph.i ]
  %.1 = phi i32 [ %9, %8 ], [ 0, %10 ], [ 0, %.lr.ph.i ]
  %19 = shl nuw i32 %.1, 1
  %20 = or disjoint i32 %19, 1
  %21 = icmp ult i32 %20, %.139
  br i1 %21, label %.lr.ph, label %._crit_edge
.lr.ph:
  %22 = phi i32 [ %48, %exchange.exit46 ], [ %20, %exchange.exit ]
  %23 = phi i32 [ %47, %exchange.exit46 ], [ %19, %exchange.exit ]
  %.047 = phi i32 [ %34, %exchange.exit46 ], [ %.1, %exchange.exit ]
  %24 = add nuw i32 %23, 2
  %25 = icmp ult i32 %24, %.139
  br i1 %25, label %26, label %32
26:
  %27 = mul i32 %22, %2
  %28 = getelementptr inbounds nuw i8, ptr %0, i32 %27
  %29 = mul i32 %24, %2
  %30 = getelementptr inbounds nuw i8, ptr %0, i32 %29
  %31 = tail call i32 %3(ptr %28, ptr %30)
  %.lobit = lshr i32 %31, 31
  br label %32
32:
  %33 = phi i32 [ 0, %.lr.ph ], [ %.lobit, %26 ]
  %34 = add nuw i32 %33, %22
  %35 = mul i32 %.047, %2
  %36 = getelementptr inbounds nuw i8, ptr %0, i32 %35
  %37 = mul i32 %34, %2
  %38 = getelementptr inbounds nuw i8, ptr %0, i32 %37
  %39 = tail call i32 %3(ptr %36, ptr %38)
  %40 = icmp sgt i32 %39, -1
  br i1 %40, label %._crit_edge, label %41
41:
  br i1 %.not9.i, label %exchange.exit46, label %.lr.ph.i43
.lr.ph.i43:
  %.010.i44 = phi i32 [ %42, %.lr.ph.i43 ], [ %2, %41 ]
  %42 = add i32 %.010.i44, -1
  %43 = getelementptr inbounds nuw i8, ptr %36, i32 %42
  %44 = load i8, ptr %43, align 1
  %45 = getelementptr inbounds nuw i8, ptr %38, i32 %42
  %46 = load i8, ptr %45, align 1
  store i8 %46, ptr %43, align 1
  store i8 %44, ptr %45, align 1
  %.not.i45 = icmp eq i32 %42, 0
  br i1 %.not.i45, label %exchange.exit46, label %.lr.ph.i43
exchange.exit46:
  %47 = shl i32 %34, 1
  %48 = or disjoint i32 %47, 1
  %49 = icmp ult i32 %48, %.139
  br i1 %49, label %.lr.ph, label %._crit_edge
._crit_edge:
  %50 = icmp ugt i32 %.139, 1
  br i1 %50, label %7, label %._crit_edge53
}
define dso_local ptr @bsearch(ptr %0, ptr %1, i32 %2, i32 %3, ptr %4) nounwind {
  %.not27 = icmp eq i32 %2, 0
  br i1 %.not27, label %.thread, label %.lr.ph
.lr.ph:
  %.01629 = phi ptr [ %.218, %10 ], [ %1, %5 ]
  %.01928 = phi i32 [ %14, %10 ], [ %2, %5 ]
  %6 = lshr i32 %.01928, 1
  %7 = mul i32 %6, %3
  %8 = getelementptr inbounds nuw i8, ptr %.01629, i32 %7
  %9 = tail call i32 %4(ptr %0, ptr %8)
  %.not23 = icmp eq i32 %9, 0
  br i1 %.not23, label %.thread, label %10
10:
  %11 = icmp sgt i32 %9, 0
  %12 = getelementptr inbounds nuw i8, ptr %8, i32 %3
  %13 = sext i1 %11 to i32
  %.221 = add i32 %.01928, %13
  %.218 = select i1 %11, ptr %12, ptr %.01629
  %14 = lshr i32 %.221, 1
  %.not = icmp eq i32 %14, 0
  br i1 %.not, label %.thread, label %.lr.ph
.thread:
  %.2 = phi ptr [ null, %5 ], [ %8, %.lr.ph ], [ null, %10 ]
  ret ptr %.2
}
define dso_local i32 @strtol(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = tail call i64 @read_number(ptr %0, ptr %1, i32 %2, i64 2147483647, i32 1)
  %5 = trunc i64 %4 to i32
  ret i32 %5
}
define internal i64 @read_number(ptr %0, ptr %1, i32 %2, i64 %3, i32 %4) unnamed_addr nounwind {
  br label %6
6:
  %.044 = phi ptr [ %0, %5 ], [ %9, %8 ]
  %7 = load i8, ptr %.044, align 1
  switch i8 %7, label %10 [
    i8 32, label %8
    i8 13, label %8
    i8 12, label %8
    i8 11, label %8
    i8 10, label %8
    i8 9, label %8
  ]
8:
  %9 = getelementptr inbounds nuw i8, ptr %.044, i32 1
  br label %6
10:
  %11 = icmp eq i8 %7, 45
  %12 = zext i1 %11 to i32
  %13 = icmp eq i8 %7, 43
  %narrow = or i1 %11, %13
  %14 = zext i1 %narrow to i32
  %15 = getelementptr inbounds nuw i8, ptr %.044, i32 %14
  %16 = and i32 %2, -17
  %or.cond = icmp eq i32 %16, 0
  br i1 %or.cond, label %17, label %.thread
17:
  %18 = load i8, ptr %15, align 1
  %19 = icmp eq i8 %18, 48
  br i1 %19, label %20, label %select.unfold
20:
  %21 = getelementptr inbounds nuw i8, ptr %15, i32 1
  %22 = load i8, ptr %21, align 1
  %23 = zext i8 %22 to i32
  %24 = add i8 %22, -91
  %25 = icmp ult i8 %24, -26
  %26 = or i32 %23, 32
  %27 = select i1 %25, i32 %23, i32 %26
  %28 = icmp eq i32 %27, 120
  br i1 %28, label %29, label %select.unfold
29:
  %30 = getelementptr inbounds nuw i8, ptr %15, i32 2
  %31 = load i8, ptr %30, align 1
  %32 = add i8 %31, -58
  %33 = icmp ult i8 %32, -10
  %34 = or i8 %31, 32
  %35 = add i8 %34, -103
  %36 = icmp ult i8 %35, -6
  %.not70 = and i1 %33, %36
  br i1 %.not70, label %select.unfold, label %.thread
select.unfold:
  %37 = phi i32 [ 8, %29 ], [ 8, %20 ], [ 10, %17 ]
  %.not54 = icmp eq i32 %2, 0
  %spec.select = select i1 %.not54, i32 %37, i32 %2
  br label %.thread
.thread:
  %.14565 = phi ptr [ %15, %select.unfold ], [ %15, %10 ], [ %30, %29 ]
  %.148 = phi i32 [ %spec.select, %select.unfold ], [ %2, %10 ], [ 16, %29 ]
  %38 = load i8, ptr %.14565, align 1
  %39 = zext i8 %38 to i32
  %40 = or i32 %39, 32
  %41 = add nsw i32 %40, -97
  %42 = icmp ult i32 %41, 26
  %43 = add nsw i32 %39, -48
  %44 = icmp ult i32 %43, 10
  %narrow.i71 = or i1 %44, %42
  br i1 %narrow.i71, label %.lr.ph, label %.critedge
.lr.ph:
  %45 = icmp slt i32 %.148, 0
  %46 = tail call i32 @llvm.abs.i32(i32 %.148, i1 true)
  %47 = zext nneg i32 %46 to i64
  %48 = add i8 %38, -91
  %49 = icmp ult i8 %48, -26
  %50 = select i1 %49, i32 %39, i32 %40
  %51 = add nsw i32 %50, -87
  %52 = select i1 %44, i32 %43, i32 %51
  %53 = icmp slt i32 %52, %.148
  br i1 %53, label %.lr.ph87, label %.critedge.loopexit
54:
  %55 = add i8 %85, -91
  %56 = icmp ult i8 %55, -26
  %57 = select i1 %56, i32 %86, i32 %87
  %58 = add nsw i32 %57, -87
  %59 = select i1 %91, i32 %90, i32 %58
  %60 = icmp slt i32 %59, %.148
  br i1 %60, label %.lr.ph87, label %.critedge.loopexit
..critedge.loopexit_crit_edge:
  br label %.critedge.loopexit
.critedge.loopexit:
  %.042.lcssa.ph = phi i32 [ 0, %.lr.ph ], [ %83, %..critedge.loopexit_crit_edge ], [ %83, %54 ]
  %.041.lcssa.ph = phi i64 [ 0, %.lr.ph ], [ %.1, %..critedge.loopexit_crit_edge ], [ %.1, %54 ]
  %.0.lcssa.ph = phi ptr [ %0, %.lr.ph ], [ %84, %..critedge.loopexit_crit_edge ], [ %84, %54 ]
  %61 = icmp ne i32 %.042.lcssa.ph, 0
  br label %.critedge
.critedge:
  %.042.lcssa = phi i1 [ false, %.thread ], [ %61, %.critedge.loopexit ]
  %.041.lcssa = phi i64 [ 0, %.thread ], [ %.041.lcssa.ph, %.critedge.loopexit ]
  %.0.lcssa = phi ptr [ %0, %.thread ], [ %.0.lcssa.ph, %.critedge.loopexit ]
  %.not57 = icmp eq ptr %1, null
  br i1 %.not57, label %93, label %92
.lr.ph87:
  %62 = phi i32 [ %59, %54 ], [ %52, %.lr.ph ]
  %.2467286 = phi ptr [ %84, %54 ], [ %.14565, %.lr.ph ]
  %.0427385 = phi i32 [ %83, %54 ], [ 0, %.lr.ph ]
  %.0417484 = phi i64 [ %.1, %54 ], [ 0, %.lr.ph ]
  %63 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %47, i64 %.0417484)
  %64 = extractvalue { i64, i1 } %63, 1
  %65 = extractvalue { i64, i1 } %63, 0
  %66 = icmp ne i64 %65, 0
  %67 = and i1 %45, %66
  %68 = or i1 %64, %67
  %69 = sub i64 0, %65
  %70 = select i1 %45, i64 %69, i64 %65
  br i1 %68, label %81, label %71
71:
  %72 = zext i64 %70 to i65
  %73 = sext i32 %62 to i65
  %74 = tail call { i65, i1 } @llvm.sadd.with.overflow.i65(i65 %72, i65 %73)
  %75 = extractvalue { i65, i1 } %74, 1
  %76 = extractvalue { i65, i1 } %74, 0
  %77 = trunc i65 %76 to i64
  %78 = icmp slt i65 %76, 0
  %79 = or i1 %75, %78
  %80 = zext i1 %79 to i32
  br label %81
81:
  %.1 = phi i64 [ %70, %.lr.ph87 ], [ %77, %71 ]
  %82 = phi i32 [ 1, %.lr.ph87 ], [ %80, %71 ]
  %83 = or i32 %82, %.0427385
  %84 = getelementptr inbounds nuw i8, ptr %.2467286, i32 1
  %85 = load i8, ptr %84, align 1
  %86 = zext i8 %85 to i32
  %87 = or i32 %86, 32
  %88 = add nsw i32 %87, -97
  %89 = icmp ult i32 %88, 26
  %90 = add nsw i32 %86, -48
  %91 = icmp ult i32 %90, 10
  %narrow.i = or i1 %91, %89
  br i1 %narrow.i, label %54, label %..critedge.loopexit_crit_edge
92:
  store ptr %.0.lcssa, ptr %1, align 4
  br label %93
93:
  %94 = icmp ne i32 %4, 0
  %95 = and i1 %94, %11
  %96 = zext i1 %95 to i64
  %97 = add i64 %3, %96
  %98 = icmp ugt i64 %.041.lcssa, %97
  %or.cond61 = select i1 %.042.lcssa, i1 true, i1 %98
  br i1 %or.cond61, label %99, label %101
99:
  store i32 34, ptr @__fourge_errno, align 4
  %100 = and i32 %4, %12
  br label %101
101:
  %.043 = phi i32 [ %100, %99 ], [ %12, %93 ]
  %.2 = phi i64 [ %97, %99 ], [ %.041.lcssa, %93 ]
  %.not59 = icmp eq i32 %.043, 0
  %102 = sub i64 0, %.2
  %103 = select i1 %.not59, i64 %.2, i64 %102
  ret i64 %103
}
define dso_local i64 @strtoll(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = tail call i64 @read_number(ptr %0, ptr %1, i32 %2, i64 9223372036854775807, i32 1)
  ret i64 %4
}
define dso_local i32 @strtoul(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = tail call i64 @read_number(ptr %0, ptr %1, i32 %2, i64 4294967295, i32 0)
  %5 = trunc i64 %4 to i32
  ret i32 %5
}
define dso_local i64 @strtoull(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = tail call i64 @read_number(ptr %0, ptr %1, i32 %2, i64 -1, i32 0)
  ret i64 %4
}
define dso_local i32 @atoi(ptr %0) nounwind {
  %2 = tail call i64 @read_number(ptr %0, ptr null, i32 10, i64 2147483647, i32 1)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local i32 @atol(ptr %0) nounwind {
  %2 = tail call i64 @read_number(ptr %0, ptr null, i32 10, i64 2147483647, i32 1)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local void @srand(i32 %0) nounwind {
  %2 = add i32 %0, -1
  %3 = zext i32 %2 to i64
  store i64 %3, ptr @__fourge_random_state, align 8
  ret void
}
define dso_local i32 @rand() nounwind {
  %1 = load i64, ptr @__fourge_random_state, align 8
  %2 = mul i64 %1, 6364136223846793005
  %3 = add i64 %2, 1
  store i64 %3, ptr @__fourge_random_state, align 8
  %4 = lshr i64 %3, 33
  %5 = trunc nuw nsw i64 %4 to i32
  ret i32 %5
}
define dso_local i32 @__udivsi3(i32 %0, i32 %1) nounwind {
  %3 = add i32 %1, -1
  %or.cond.not = icmp ult i32 %3, %0
  br i1 %or.cond.not, label %4, label %divide_si.exit
4:
  %5 = tail call i32 @llvm.ctlz.i32(i32 %1, i1 true)
  %6 = tail call i32 @llvm.ctlz.i32(i32 %0, i1 true)
  %7 = sub nsw i32 %5, %6
  %8 = icmp sgt i32 %7, -1
  br i1 %8, label %.lr.ph.preheader, label %divide_si.exit
.lr.ph.preheader:
  %9 = shl i32 %1, %7
  br label %.lr.ph
.lr.ph:
  %.020.i5 = phi i32 [ %16, %.lr.ph ], [ %7, %.lr.ph.preheader ]
  %.021.i4 = phi i32 [ %15, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  %.022.i3 = phi i32 [ %17, %.lr.ph ], [ %9, %.lr.ph.preheader ]
  %.02 = phi i32 [ %13, %.lr.ph ], [ %0, %.lr.ph.preheader ]
  %10 = icmp uge i32 %.02, %.022.i3
  %11 = zext i1 %10 to i32
  %12 = select i1 %10, i32 %.022.i3, i32 0
  %13 = sub nuw i32 %.02, %12
  %14 = shl i32 %.021.i4, 1
  %15 = or disjoint i32 %14, %11
  %16 = add nsw i32 %.020.i5, -1
  %17 = lshr i32 %.022.i3, 1
  %.not = icmp eq i32 %.020.i5, 0
  br i1 %.not, label %divide_si.exit, label %.lr.ph
divide_si.exit:
  %.0.i = phi i32 [ 0, %2 ], [ 0, %4 ], [ %15, %.lr.ph ]
  ret i32 %.0.i
}
define dso_local i32 @__umodsi3(i32 %0, i32 %1) nounwind {
  %3 = add i32 %1, -1
  %or.cond.not = icmp ult i32 %3, %0
  br i1 %or.cond.not, label %4, label %divide_si.exit
4:
  %5 = tail call i32 @llvm.ctlz.i32(i32 %1, i1 true)
  %6 = tail call i32 @llvm.ctlz.i32(i32 %0, i1 true)
  %7 = sub nsw i32 %5, %6
  %8 = icmp sgt i32 %7, -1
  br i1 %8, label %.lr.ph.preheader, label %divide_si.exit
.lr.ph.preheader:
  %9 = shl i32 %1, %7
  br label %.lr.ph
.lr.ph:
  %.020.i6 = phi i32 [ %12, %.lr.ph ], [ %7, %.lr.ph.preheader ]
  %.022.i4 = phi i32 [ %13, %.lr.ph ], [ %9, %.lr.ph.preheader ]
  %.03 = phi i32 [ %11, %.lr.ph ], [ %0, %.lr.ph.preheader ]
  %.not = icmp ult i32 %.03, %.022.i4
  %10 = select i1 %.not, i32 0, i32 %.022.i4
  %11 = sub nuw i32 %.03, %10
  %12 = add nsw i32 %.020.i6, -1
  %13 = lshr i32 %.022.i4, 1
  %.not9 = icmp eq i32 %.020.i6, 0
  br i1 %.not9, label %divide_si.exit, label %.lr.ph
divide_si.exit:
  %.1 = phi i32 [ %0, %2 ], [ %0, %4 ], [ %11, %.lr.ph ]
  ret i32 %.1
}
define dso_local i32 @__divsi3(i32 %0, i32 %1) nounwind {
  %3 = tail call i32 @llvm.abs.i32(i32 %0, i1 false)
  %4 = tail call i32 @llvm.abs.i32(i32 %1, i1 false)
  %5 = tail call i32 @__udivsi3(i32 %3, i32 %4)
  %6 = xor i32 %1, %0
  %7 = icmp slt i32 %6, 0
  %8 = sub i32 0, %5
  %9 = select i1 %7, i32 %8, i32 %5
  ret i32 %9
}
define dso_local i32 @__modsi3(i32 %0, i32 %1) nounwind {
  %3 = icmp slt i32 %0, 0
  %4 = tail call i32 @llvm.abs.i32(i32 %0, i1 false)
  %5 = tail call i32 @llvm.abs.i32(i32 %1, i1 false)
  %6 = tail call i32 @__umodsi3(i32 %4, i32 %5)
  %7 = sub i32 0, %6
  %8 = select i1 %3, i32 %7, i32 %6
  ret i32 %8
}
define dso_local i64 @__udivdi3(i64 %0, i64 %1) nounwind {
  %3 = add i64 %1, -1
  %or.cond.not = icmp ult i64 %3, %0
  br i1 %or.cond.not, label %4, label %divide_di.exit
4:
  %5 = icmp ult i64 %0, 4294967296
  br i1 %5, label %6, label %11
6:
  %7 = trunc nuw i64 %0 to i32
  %8 = trunc i64 %1 to i32
  %9 = udiv i32 %7, %8
  %10 = zext i32 %9 to i64
  br label %divide_di.exit
11:
  %12 = tail call i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %13 = trunc nuw nsw i64 %12 to i32
  %14 = tail call i64 @llvm.ctlz.i64(i64 %0, i1 true)
  %15 = trunc nuw nsw i64 %14 to i32
  %16 = sub nsw i32 %13, %15
  %17 = icmp sgt i32 %16, -1
  br i1 %17, label %.lr.ph.preheader, label %divide_di.exit
.lr.ph.preheader:
  %18 = zext nneg i32 %16 to i64
  %19 = shl i64 %1, %18
  br label %.lr.ph
.lr.ph:
  %.029.i5 = phi i32 [ %26, %.lr.ph ], [ %16, %.lr.ph.preheader ]
  %.030.i4 = phi i64 [ %27, %.lr.ph ], [ %19, %.lr.ph.preheader ]
  %.031.i3 = phi i64 [ %25, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  %.02 = phi i64 [ %22, %.lr.ph ], [ %0, %.lr.ph.preheader ]
  %20 = icmp uge i64 %.02, %.030.i4
  %21 = select i1 %20, i64 %.030.i4, i64 0
  %22 = sub nuw i64 %.02, %21
  %23 = shl i64 %.031.i3, 1
  %24 = zext i1 %20 to i64
  %25 = or disjoint i64 %23, %24
  %26 = add nsw i32 %.029.i5, -1
  %27 = lshr i64 %.030.i4, 1
  %.not = icmp eq i32 %.029.i5, 0
  br i1 %.not, label %divide_di.exit, label %.lr.ph
divide_di.exit:
  %.0.i = phi i64 [ 0, %2 ], [ %10, %6 ], [ 0, %11 ], [ %25, %.lr.ph ]
  ret i64 %.0.i
}
define dso_local i64 @__umoddi3(i64 %0, i64 %1) nounwind {
  %3 = add i64 %1, -1
  %or.cond.not = icmp ult i64 %3, %0
  br i1 %or.cond.not, label %4, label %divide_di.exit
4:
  %5 = icmp ult i64 %0, 4294967296
  br i1 %5, label %6, label %11
6:
  %7 = trunc nuw i64 %0 to i32
  %8 = trunc i64 %1 to i32
  %9 = urem i32 %7, %8
  %10 = zext i32 %9 to i64
  br label %divide_di.exit
11:
  %12 = tail call i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %13 = trunc nuw nsw i64 %12 to i32
  %14 = tail call i64 @llvm.ctlz.i64(i64 %0, i1 true)
  %15 = trunc nuw nsw i64 %14 to i32
  %16 = sub nsw i32 %13, %15
  %17 = icmp sgt i32 %16, -1
  br i1 %17, label %.lr.ph.preheader, label %divide_di.exit
.lr.ph.preheader:
  %18 = zext nneg i32 %16 to i64
  %19 = shl i64 %1, %18
  br label %.lr.ph
.lr.ph:
  %.029.i6 = phi i32 [ %22, %.lr.ph ], [ %16, %.lr.ph.preheader ]
  %.030.i5 = phi i64 [ %23, %.lr.ph ], [ %19, %.lr.ph.preheader ]
  %.03 = phi i64 [ %21, %.lr.ph ], [ %0, %.lr.ph.preheader ]
  %.not = icmp ult i64 %.03, %.030.i5
  %20 = select i1 %.not, i64 0, i64 %.030.i5
  %21 = sub nuw i64 %.03, %20
  %22 = add nsw i32 %.029.i6, -1
  %23 = lshr i64 %.030.i5, 1
  %.not9 = icmp eq i32 %.029.i6, 0
  br i1 %.not9, label %divide_di.exit, label %.lr.ph
divide_di.exit:
  %.1 = phi i64 [ %0, %2 ], [ %10, %6 ], [ %0, %11 ], [ %21, %.lr.ph ]
  ret i64 %.1
}
define dso_local i64 @__divdi3(i64 %0, i64 %1) nounwind {
  %3 = tail call i64 @llvm.abs.i64(i64 %0, i1 false)
  %4 = tail call i64 @llvm.abs.i64(i64 %1, i1 false)
  %5 = tail call i64 @__udivdi3(i64 %3, i64 %4)
  %6 = xor i64 %1, %0
  %7 = icmp slt i64 %6, 0
  %8 = sub i64 0, %5
  %9 = select i1 %7, i64 %8, i64 %5
  ret i64 %9
}
define dso_local i64 @__moddi3(i64 %0, i64 %1) nounwind {
  %3 = icmp slt i64 %0, 0
  %4 = tail call i64 @llvm.abs.i64(i64 %0, i1 false)
  %5 = tail call i64 @llvm.abs.i64(i64 %1, i1 false)
  %6 = tail call i64 @__umoddi3(i64 %4, i64 %5)
  %7 = sub i64 0, %6
  %8 = select i1 %3, i64 %7, i64 %6
  ret i64 %8
}
define dso_local i32 @__mulsi3(i32 %0, i32 %1) nounwind {
  %.not10 = icmp eq i32 %1, 0
  br i1 %.not10, label %._crit_edge, label %.lr.ph
.lr.ph:
  %.013 = phi i32 [ %5, %.lr.ph ], [ 0, %2 ]
  %.0712 = phi i32 [ %6, %.lr.ph ], [ %1, %2 ]
  %.0811 = phi i32 [ %7, %.lr.ph ], [ %0, %2 ]
  %3 = and i32 %.0712, 1
  %.not9 = icmp eq i32 %3, 0
  %4 = select i1 %.not9, i32 0, i32 %.0811
  %5 = add i32 %4, %.013
  %6 = lshr i32 %.0712, 1
  %7 = shl i32 %.0811, 1
  %.not = icmp eq i32 %6, 0
  br i1 %.not, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.0.lcssa = phi i32 [ 0, %2 ], [ %5, %.lr.ph ]
  ret i32 %.0.lcssa
}
define dso_local zeroext i8 @__atomic_load_1(ptr %0) nounwind {
  %2 = load i8, ptr %0, align 1
  ret i8 %2
}
define dso_local void @__atomic_store_1(ptr %0, i8 zeroext %1) nounwind {
  store i8 %1, ptr %0, align 1
  ret void
}
define dso_local zeroext i1 @__atomic_compare_exchange_1(ptr %0, ptr %1, i8 zeroext %2) nounwind {
  %4 = load i8, ptr %0, align 1
  %5 = load i8, ptr %1, align 1
  %6 = icmp eq i8 %4, %5
  br i1 %6, label %7, label %8
7:
  store i8 %2, ptr %0, align 1
  br label %9
8:
  store i8 %4, ptr %1, align 1
  br label %9
9:
  ret i1 %6
}
define dso_local zeroext i16 @__atomic_load_2(ptr %0) nounwind {
  %2 = load i16, ptr %0, align 2
  ret i16 %2
}
define dso_local void @__atomic_store_2(ptr %0, i16 zeroext %1) nounwind {
  store i16 %1, ptr %0, align 2
  ret void
}
define dso_local zeroext i1 @__atomic_compare_exchange_2(ptr %0, ptr %1, i16 zeroext %2) nounwind {
  %4 = load i16, ptr %0, align 2
  %5 = load i16, ptr %1, align 2
  %6 = icmp eq i16 %4, %5
  br i1 %6, label %7, label %8
7:
  store i16 %2, ptr %0, align 2
  br label %9
8:
  store i16 %4, ptr %1, align 2
  br label %9
9:
  ret i1 %6
}
define dso_local i32 @__atomic_load_4(ptr %0) nounwind {
  %2 = load i32, ptr %0, align 4
  ret i32 %2
}
define dso_local void @__atomic_store_4(ptr %0, i32 %1) nounwind {
  store i32 %1, ptr %0, align 4
  ret void
}
define dso_local zeroext i1 @__atomic_compare_exchange_4(ptr %0, ptr %1, i32 %2) nounwind {
  %4 = load i32, ptr %0, align 4
  %5 = load i32, ptr %1, align 4
  %6 = icmp eq i32 %4, %5
  br i1 %6, label %7, label %8
7:
  store i32 %2, ptr %0, align 4
  br label %9
8:
  store i32 %4, ptr %1, align 4
  br label %9
9:
  ret i1 %6
}
define dso_local i64 @__atomic_load_8(ptr %0) nounwind {
  %2 = load i64, ptr %0, align 8
  ret i64 %2
}
define dso_local void @__atomic_store_8(ptr %0, i64 %1) nounwind {
  store i64 %1, ptr %0, align 8
  ret void
}
define dso_local zeroext i1 @__atomic_compare_exchange_8(ptr %0, ptr %1, i64 %2) nounwind {
  %4 = load i64, ptr %0, align 8
  %5 = load i64, ptr %1, align 8
  %6 = icmp eq i64 %4, %5
  br i1 %6, label %7, label %8
7:
  store i64 %2, ptr %0, align 8
  br label %9
8:
  store i64 %4, ptr %1, align 8
  br label %9
9:
  ret i1 %6
}
define dso_local float @__fourge_round_sf(i32 %0, i32 %1, float %2) nounwind {
  %4 = bitcast float %2 to i32
  %.not = icmp eq i32 %0, 0
  %5 = select i1 %.not, i32 0, i32 -2147483648
  %6 = tail call i32 @llvm.ctlz.i32(i32 %4, i1 true)
  %7 = add nsw i32 %6, -1
  %8 = sub i32 %1, %7
  %9 = add i32 %8, 127
  %10 = icmp eq i32 %6, 0
  %11 = lshr i32 %4, 1
  %12 = and i32 %4, 1
  %13 = or i32 %11, %12
  %14 = shl i32 %4, %7
  %15 = select i1 %10, i32 %13, i32 %14
  %16 = icmp sgt i32 %9, 254
  br i1 %16, label %17, label %19
17:
  %18 = or disjoint i32 %5, 2139095040
  br label %43
19:
  %20 = icmp slt i32 %9, 1
  br i1 %20, label %21, label %33
21:
  %22 = sub nuw i32 -126, %8
  %23 = icmp sgt i32 %22, 31
  br i1 %23, label %24, label %27
24:
  %25 = icmp ne i32 %15, 0
  %26 = zext i1 %25 to i32
  br label %33
27:
  %28 = lshr i32 %15, %22
  %29 = shl i32 %28, %22
  %30 = icmp ne i32 %29, %15
  %31 = zext i1 %30 to i32
  %32 = or i32 %28, %31
  br label %33
33:
  %.029 = phi i32 [ %9, %19 ], [ 1, %27 ], [ 1, %24 ]
  %.028 = phi i32 [ %15, %19 ], [ %32, %27 ], [ %26, %24 ]
  %34 = lshr i32 %.028, 7
  %35 = and i32 %34, 1
  %36 = add i32 %.028, 63
  %37 = add i32 %36, %35
  %38 = shl nuw nsw i32 %.029, 23
  %39 = add nsw i32 %38, -8388608
  %40 = lshr i32 %37, 7
  %41 = add nuw i32 %39, %40
  %42 = or i32 %41, %5
  br label %43
43:
  %.0.in = phi i32 [ %18, %17 ], [ %42, %33 ]
  %.0 = bitcast i32 %.0.in to float
  ret float %.0
}
define dso_local float @__addsf3(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = bitcast float %1 to i32
  %6 = and i32 %5, 2147483647
  %7 = icmp samesign ult i32 %4, %6
  %8 = select i1 %7, float %1, float %0
  %9 = bitcast float %8 to i32
  %10 = and i32 %9, 2147483647
  %11 = icmp samesign ugt i32 %10, 2139095040
  br i1 %11, label %12, label %15
12:
  %13 = or i32 %9, 2143289344
  %14 = bitcast i32 %13 to float
  br label %69
15:
  %16 = select i1 %7, float %0, float %1
  %17 = bitcast float %16 to i32
  %18 = xor i32 %9, %17
  %19 = icmp eq i32 %18, -2147483648
  %20 = icmp eq i32 %10, 2139095040
  br i1 %19, label %21, label %24
21:
  %22 = select i1 %20, i32 2143289344, i32 0
  %23 = bitcast i32 %22 to float
  br label %69
24:
  br i1 %20, label %69, label %25
25:
  %26 = and i32 %17, 2147483647
  %.not = icmp eq i32 %26, 0
  br i1 %.not, label %69, label %27
27:
  %28 = icmp samesign ult i32 %10, 8388608
  %29 = tail call i32 @llvm.ctlz.i32(i32 %10, i1 true)
  %30 = add nsw i32 %29, -8
  %31 = select i1 %28, i32 %30, i32 0
  %32 = lshr i32 %10, 23
  %33 = zext i1 %28 to i32
  %34 = add nuw nsw i32 %32, %33
  %35 = sub nsw i32 %34, %31
  %36 = add nsw i32 %35, -127
  %37 = shl i32 %9, %31
  %38 = shl i32 %37, 7
  %39 = and i32 %38, 1073741696
  %40 = or disjoint i32 %39, 1073741824
  %41 = icmp samesign ult i32 %26, 8388608
  %42 = tail call i32 @llvm.ctlz.i32(i32 %26, i1 true)
  %43 = add nsw i32 %42, -8
  %44 = select i1 %41, i32 %43, i32 0
  %45 = lshr i32 %26, 23
  %.neg42 = sext i1 %41 to i32
  %.neg41 = sub nsw i32 %.neg42, %45
  %.neg = add nsw i32 %.neg41, %44
  %46 = add nsw i32 %.neg, %35
  %47 = icmp sgt i32 %46, 31
  br i1 %47, label %58, label %48
48:
  %49 = shl i32 %17, %44
  %50 = shl i32 %49, 7
  %51 = and i32 %50, 1073741696
  %52 = or disjoint i32 %51, 1073741824
  %53 = lshr i32 %52, %46
  %54 = shl i32 %53, %46
  %55 = icmp ne i32 %54, %52
  %56 = zext i1 %55 to i32
  %57 = or i32 %53, %56
  br label %58
58:
  %59 = phi i32 [ %57, %48 ], [ 1, %27 ]
  %60 = and i32 %9, -2147483648
  %61 = icmp ne i32 %60, 0
  %62 = zext i1 %61 to i32
  %63 = and i32 %17, -2147483648
  %64 = icmp eq i32 %60, %63
  %65 = sub nsw i32 0, %59
  %.p = select i1 %64, i32 %59, i32 %65
  %66 = add i32 %40, %.p
  %67 = bitcast i32 %66 to float
  %68 = tail call float @__fourge_round_sf(i32 %62, i32 %36, float %67)
  br label %69
69:
  %.0 = phi float [ %14, %12 ], [ %23, %21 ], [ %68, %58 ], [ %8, %25 ], [ %8, %24 ]
  ret float %.0
}
define dso_local float @__subsf3(float %0, float %1) nounwind {
  %3 = bitcast float %1 to i32
  %4 = xor i32 %3, -2147483648
  %5 = bitcast i32 %4 to float
  %6 = tail call float @__addsf3(float %0, float %5)
  ret float %6
}
define dso_local float @__mulsf3(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = bitcast float %1 to i32
  %5 = xor i32 %4, %3
  %6 = and i32 %5, -2147483648
  %7 = and i32 %3, 2147483647
  %8 = icmp samesign ugt i32 %7, 2139095040
  br i1 %8, label %9, label %12
9:
  %10 = or i32 %3, 2143289344
  %11 = bitcast i32 %10 to float
  br label %69
12:
  %13 = and i32 %4, 2147483647
  %14 = icmp samesign ugt i32 %13, 2139095040
  br i1 %14, label %15, label %18
15:
  %16 = or i32 %4, 2143289344
  %17 = bitcast i32 %16 to float
  br label %69
18:
  %.not = icmp eq i32 %7, 0
  %.not26 = icmp eq i32 %13, 0
  %19 = or i1 %.not, %.not26
  %20 = icmp eq i32 %7, 2139095040
  %21 = icmp eq i32 %13, 2139095040
  %or.cond = or i1 %20, %21
  br i1 %or.cond, label %22, label %26
22:
  %23 = or disjoint i32 %6, 2139095040
  %24 = bitcast i32 %23 to float
  %25 = select i1 %19, float 0x7FF8000000000000, float %24
  br label %69
26:
  br i1 %19, label %27, label %29
27:
  %28 = bitcast i32 %6 to float
  br label %69
29:
  %30 = icmp samesign ult i32 %7, 8388608
  %31 = tail call i32 @llvm.ctlz.i32(i32 %7, i1 true)
  %32 = add nsw i32 %31, -8
  %33 = select i1 %30, i32 %32, i32 0
  %34 = lshr i32 %7, 23
  %35 = zext i1 %30 to i32
  %36 = shl i32 %3, %33
  %37 = shl i32 %36, 7
  %38 = and i32 %37, 1073741696
  %39 = or disjoint i32 %38, 1073741824
  %40 = zext nneg i32 %39 to i64
  %41 = icmp samesign ult i32 %13, 8388608
  %42 = tail call i32 @llvm.ctlz.i32(i32 %13, i1 true)
  %43 = add nsw i32 %42, -8
  %44 = select i1 %41, i32 %43, i32 0
  %45 = lshr i32 %13, 23
  %46 = zext i1 %41 to i32
  %47 = shl i32 %4, %44
  %48 = shl i32 %47, 7
  %49 = and i32 %48, 1073741696
  %50 = or disjoint i32 %49, 1073741824
  %51 = zext nneg i32 %50 to i64
  %52 = mul nuw nsw i64 %51, %40
  %53 = icmp ne i32 %6, 0
  %54 = zext i1 %53 to i32
  %55 = add nsw i32 %34, -252
  %56 = add nsw i32 %55, %35
  %57 = add nsw i32 %56, %45
  %58 = add nsw i32 %57, %46
  %59 = add nsw i32 %33, %44
  %60 = sub nsw i32 %58, %59
  %61 = lshr i64 %52, 32
  %62 = trunc nuw nsw i64 %61 to i32
  %63 = trunc i64 %52 to i32
  %64 = icmp ne i32 %63, 0
  %65 = zext i1 %64 to i32
  %66 = or i32 %65, %62
  %67 = bitcast i32 %66 to float
  %68 = tail call float @__fourge_round_sf(i32 %54, i32 %60, float %67)
  br label %69
69:
  %.0 = phi float [ %11, %9 ], [ %17, %15 ], [ %25, %22 ], [ %28, %27 ], [ %68, %29 ]
  ret float %.0
}
define dso_local float @__divsf3(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = bitcast float %1 to i32
  %5 = xor i32 %4, %3
  %6 = and i32 %5, -2147483648
  %7 = and i32 %3, 2147483647
  %8 = icmp samesign ugt i32 %7, 2139095040
  br i1 %8, label %9, label %12
9:
  %10 = or i32 %3, 2143289344
  %11 = bitcast i32 %10 to float
  br label %70
12:
  %13 = and i32 %4, 2147483647
  %14 = icmp samesign ugt i32 %13, 2139095040
  br i1 %14, label %15, label %18
15:
  %16 = or i32 %4, 2143289344
  %17 = bitcast i32 %16 to float
  br label %70
18:
  %19 = icmp eq i32 %7, 2139095040
  %.not = icmp eq i32 %13, 0
  %or.cond = or i1 %19, %.not
  br i1 %or.cond, label %20, label %25
20:
  %21 = icmp eq i32 %7, %13
  %22 = or disjoint i32 %6, 2139095040
  %23 = select i1 %21, i32 2143289344, i32 %22
  %24 = bitcast i32 %23 to float
  br label %70
25:
  %26 = icmp eq i32 %13, 2139095040
  %.not39 = icmp eq i32 %7, 0
  %or.cond40 = or i1 %.not39, %26
  br i1 %or.cond40, label %27, label %29
27:
  %28 = bitcast i32 %6 to float
  br label %70
29:
  %30 = icmp samesign ult i32 %7, 8388608
  %31 = tail call i32 @llvm.ctlz.i32(i32 %7, i1 true)
  %32 = add nsw i32 %31, -8
  %33 = select i1 %30, i32 %32, i32 0
  %34 = shl i32 %3, %33
  %35 = shl i32 %34, 7
  %36 = and i32 %35, 1073741696
  %37 = or disjoint i32 %36, 1073741824
  %38 = icmp samesign ult i32 %13, 8388608
  %39 = tail call i32 @llvm.ctlz.i32(i32 %13, i1 true)
  %40 = add nsw i32 %39, -8
  %41 = select i1 %38, i32 %40, i32 0
  %42 = shl i32 %4, %41
  %43 = shl i32 %42, 7
  %44 = and i32 %43, 1073741696
  %45 = or disjoint i32 %44, 1073741824
  br label %61
46:
  %47 = lshr i32 %7, 23
  %48 = zext i1 %30 to i32
  %49 = lshr i32 %13, 23
  %.neg50 = sext i1 %38 to i32
  %50 = icmp ne i32 %6, 0
  %51 = zext i1 %50 to i32
  %.neg46 = add nuw nsw i32 %47, 4
  %.neg = add nuw nsw i32 %.neg46, %48
  %52 = add nsw i32 %49, %33
  %53 = sub nsw i32 %.neg, %52
  %54 = add nsw i32 %53, %.neg50
  %55 = add nsw i32 %54, %41
  %56 = icmp ne i32 %66, 0
  %57 = zext i1 %56 to i32
  %58 = or i32 %68, %57
  %59 = bitcast i32 %58 to float
  %60 = tail call float @__fourge_round_sf(i32 %51, i32 %55, float %59)
  br label %70
61:
  %.03449 = phi i32 [ 0, %29 ], [ %68, %61 ]
  %.03548 = phi i32 [ 0, %29 ], [ %69, %61 ]
  %.03647 = phi i32 [ %37, %29 ], [ %66, %61 ]
  %62 = icmp uge i32 %.03647, %45
  %63 = zext i1 %62 to i32
  %64 = select i1 %62, i32 %45, i32 0
  %65 = sub i32 %.03647, %64
  %66 = shl i32 %65, 1
  %67 = shl i32 %.03449, 1
  %68 = or disjoint i32 %67, %63
  %69 = add nuw nsw i32 %.03548, 1
  %exitcond.not = icmp eq i32 %69, 27
  br i1 %exitcond.not, label %46, label %61
70:
  %.0 = phi float [ %11, %9 ], [ %17, %15 ], [ %24, %20 ], [ %28, %27 ], [ %60, %46 ]
  ret float %.0
}
define dso_local i32 @__lesf2(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = icmp samesign ugt i32 %4, 2139095040
  br i1 %5, label %compare_sf.exit, label %6
6:
  %7 = bitcast float %1 to i32
  %8 = and i32 %7, 2147483647
  %9 = icmp samesign ugt i32 %8, 2139095040
  br i1 %9, label %compare_sf.exit, label %10
10:
  %11 = icmp eq i32 %3, %7
  %12 = or i32 %8, %4
  %.not.i = icmp eq i32 %12, 0
  %or.cond.i = or i1 %11, %.not.i
  br i1 %or.cond.i, label %compare_sf.exit, label %13
13:
  %14 = icmp samesign ugt i32 %4, %8
  br i1 %14, label %15, label %17
15:
  %16 = and i32 %3, -2147483648
  br label %23
17:
  %18 = icmp samesign ult i32 %4, %8
  br i1 %18, label %19, label %21
19:
  %.not19.i = icmp sgt i32 %7, -1
  %20 = zext i1 %.not19.i to i32
  br label %23
21:
  %22 = and i32 %3, -2147483648
  br label %23
23:
  %24 = phi i32 [ %16, %15 ], [ %20, %19 ], [ %22, %21 ]
  %.not20.i = icmp eq i32 %24, 0
  %25 = select i1 %.not20.i, i32 1, i32 -1
  br label %compare_sf.exit
compare_sf.exit:
  %.0.i = phi i32 [ %25, %23 ], [ 1, %2 ], [ 1, %6 ], [ 0, %10 ]
  ret i32 %.0.i
}
define dso_local i32 @__ltsf2(float %0, float %1) nounwind {
  %3 = tail call i32 @__lesf2(float %0, float %1)
  ret i32 %3
}
define dso_local i32 @__eqsf2(float %0, float %1) nounwind {
  %3 = tail call i32 @__lesf2(float %0, float %1)
  ret i32 %3
}
define dso_local i32 @__nesf2(float %0, float %1) nounwind {
  %3 = tail call i32 @__lesf2(float %0, float %1)
  ret i32 %3
}
define dso_local i32 @__gesf2(float %0, float %1) nounwind {
  %3 = tail call i32 @__lesf2(float %1, float %0)
  %4 = sub nsw i32 0, %3
  ret i32 %4
}
define dso_local i32 @__gtsf2(float %0, float %1) nounwind {
  %3 = tail call i32 @__lesf2(float %1, float %0)
  %4 = sub nsw i32 0, %3
  ret i32 %4
}
define dso_local i32 @__unordsf2(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = icmp samesign ugt i32 %4, 2139095040
  %6 = bitcast float %1 to i32
  %7 = and i32 %6, 2147483647
  %8 = icmp samesign ugt i32 %7, 2139095040
  %9 = select i1 %5, i1 true, i1 %8
  %10 = zext i1 %9 to i32
  ret i32 %10
}
define dso_local i64 @__fixsfdi(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = lshr i32 %2, 23
  %4 = and i32 %3, 255
  %5 = and i32 %2, 8388607
  %6 = or disjoint i32 %5, 8388608
  %7 = add nsw i32 %4, -191
  %or.cond = icmp ult i32 %7, -64
  br i1 %or.cond, label %23, label %8
8:
  %9 = icmp samesign ult i32 %4, 150
  br i1 %9, label %10, label %14
10:
  %11 = sub nuw nsw i32 150, %4
  %12 = lshr i32 %6, %11
  %13 = zext nneg i32 %12 to i64
  br label %19
14:
  %15 = zext nneg i32 %6 to i64
  %16 = add nsw i32 %4, -150
  %17 = zext nneg i32 %16 to i64
  %18 = shl nuw i64 %15, %17
  br label %19
19:
  %20 = phi i64 [ %13, %10 ], [ %18, %14 ]
  %21 = sub i64 0, %20
  %.not15 = icmp slt i32 %2, 0
  %22 = select i1 %.not15, i64 %21, i64 %20
  br label %23
23:
  %.0 = phi i64 [ %22, %19 ], [ 0, %1 ]
  ret i64 %.0
}
define dso_local i64 @__fixunssfdi(float %0) nounwind {
  %2 = tail call i64 @__fixsfdi(float %0)
  ret i64 %2
}
define dso_local i32 @__fixsfsi(float %0) nounwind {
  %2 = tail call i64 @__fixsfdi(float %0)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local i32 @__fixunssfsi(float %0) nounwind {
  %2 = tail call i64 @__fixsfdi(float %0)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local float @__floatundisf(i64 %0) nounwind {
  %.not = icmp eq i64 %0, 0
  br i1 %.not, label %17, label %2
2:
  %.not16 = icmp ult i64 %0, 4294967296
  %3 = tail call i64 @llvm.ctlz.i64(i64 %0, i1 true)
  %4 = trunc nuw nsw i64 %3 to i32
  %5 = sub nsw i32 32, %4
  %6 = select i1 %.not16, i32 0, i32 %5
  %7 = add nsw i32 %6, 30
  %8 = zext i32 %6 to i64
  %9 = lshr i64 %0, %8
  %10 = shl i64 %9, %8
  %11 = icmp ne i64 %10, %0
  %12 = zext i1 %11 to i64
  %13 = or i64 %9, %12
  %14 = trunc i64 %13 to i32
  %15 = bitcast i32 %14 to float
  %16 = tail call float @__fourge_round_sf(i32 0, i32 %7, float %15)
  br label %17
17:
  %.0 = phi float [ %16, %2 ], [ 0.000000e+00, %1 ]
  ret float %.0
}
define dso_local float @__floatdisf(i64 %0) nounwind {
  %2 = icmp slt i64 %0, 0
  %3 = tail call i64 @llvm.abs.i64(i64 %0, i1 false)
  %4 = tail call float @__floatundisf(i64 %3)
  %5 = bitcast float %4 to i32
  %6 = select i1 %2, i32 -2147483648, i32 0
  %7 = or i32 %6, %5
  %8 = bitcast i32 %7 to float
  ret float %8
}
define dso_local float @__floatunsisf(i32 %0) nounwind {
  %2 = zext i32 %0 to i64
  %3 = tail call float @__floatundisf(i64 %2)
  ret float %3
}
define dso_local float @__floatsisf(i32 %0) nounwind {
  %2 = sext i32 %0 to i64
  %3 = tail call float @__floatdisf(i64 %2)
  ret float %3
}
define dso_local float @__powisf2(float %0, i32 %1) nounwind {
  %.not13 = icmp eq i32 %1, 0
  br i1 %.not13, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.010.lcssa = phi float [ 1.000000e+00, %2 ], [ %spec.select, %.lr.ph ]
  %3 = icmp slt i32 %1, 0
  %4 = fdiv float 1.000000e+00, %.010.lcssa
  %5 = select i1 %3, float %4, float %.010.lcssa
  ret float %5
.lr.ph:
  %.016 = phi i32 [ %8, %.lr.ph ], [ %1, %2 ]
  %.01015 = phi float [ %spec.select, %.lr.ph ], [ 1.000000e+00, %2 ]
  %.01114 = phi float [ %9, %.lr.ph ], [ %0, %2 ]
  %6 = and i32 %.016, 1
  %.not12 = icmp eq i32 %6, 0
  %7 = fmul float %.01114, %.01015
  %spec.select = select i1 %.not12, float %.01015, float %7
  %8 = sdiv i32 %.016, 2
  %9 = fmul float %.01114, %.01114
  %.016.off = add i32 %.016, 1
  %.not = icmp ult i32 %.016.off, 3
  br i1 %.not, label %._crit_edge, label %.lr.ph
}
define dso_local float @fabsf(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = and i32 %2, 2147483647
  %4 = bitcast i32 %3 to float
  ret float %4
}
define dso_local float @copysignf(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = bitcast i32 %4 to float
  %6 = tail call float @llvm.copysign.f32(float %5, float %1)
  ret float %6
}
define dso_local float @fminf(float %0, float %1) nounwind {
  %3 = tail call float @llvm.minnum.f32(float %0, float %1)
  ret float %3
}
define dso_local float @fmaxf(float %0, float %1) nounwind {
  %3 = tail call float @llvm.maxnum.f32(float %0, float %1)
  ret float %3
}
define dso_local float @sqrtf(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = and i32 %2, 2147483647
  %4 = icmp samesign ugt i32 %3, 2139095040
  br i1 %4, label %5, label %8
5:
  %6 = or i32 %2, 2143289344
  %7 = bitcast i32 %6 to float
  br label %43
8:
  switch i32 %2, label %9 [
    i32 -2147483648, label %43
    i32 2139095040, label %43
    i32 0, label %43
  ]
9:
  %10 = icmp slt i32 %2, 0
  br i1 %10, label %43, label %11
11:
  %12 = icmp samesign ult i32 %3, 8388608
  %13 = tail call i32 @llvm.ctlz.i32(i32 %3, i1 true)
  %14 = add nsw i32 %13, -8
  %15 = select i1 %12, i32 %14, i32 0
  %16 = lshr i32 %2, 23
  %17 = zext i1 %12 to i32
  %18 = add nsw i32 %16, -127
  %19 = add nsw i32 %18, %17
  %20 = sub nsw i32 %19, %15
  %21 = shl i32 %2, %15
  %22 = shl i32 %21, 7
  %23 = and i32 %22, 1073741696
  %24 = or disjoint i32 %23, 1073741824
  %25 = and i32 %20, 1
  %26 = sub nuw nsw i32 2, %25
  %27 = lshr exact i32 %24, %26
  br label %36
28:
  %29 = ashr i32 %20, 1
  %30 = add nsw i32 %29, 2
  %31 = icmp ne i32 %42, 0
  %32 = zext i1 %31 to i32
  %33 = or i32 %.1, %32
  %34 = bitcast i32 %33 to float
  %35 = tail call float @__fourge_round_sf(i32 0, i32 %30, float %34)
  br label %43
36:
  %.02536 = phi i32 [ 268435456, %11 ], [ %41, %36 ]
  %.02635 = phi i32 [ 0, %11 ], [ %.1, %36 ]
  %.02734 = phi i32 [ %27, %11 ], [ %42, %36 ]
  %37 = shl i32 %.02635, 1
  %38 = add i32 %37, %.02536
  %.not32 = icmp ult i32 %.02734, %38
  %39 = select i1 %.not32, i32 0, i32 %38
  %.128 = sub nuw i32 %.02734, %39
  %40 = select i1 %.not32, i32 0, i32 %.02536
  %.1 = add i32 %40, %.02635
  %41 = lshr i32 %.02536, 1
  %42 = shl i32 %.128, 1
  %.not = icmp samesign ult i32 %.02536, 16
  br i1 %.not, label %28, label %36
43:
  %.0 = phi float [ %7, %5 ], [ %35, %28 ], [ %0, %8 ], [ %0, %8 ], [ %0, %8 ], [ 0x7FF8000000000000, %9 ]
  ret float %.0
}
define dso_local float @fmaf(float %0, float %1, float %2) nounwind {
  %4 = bitcast float %0 to i32
  %5 = and i32 %4, 2147483647
  %6 = add nsw i32 %5, -2139095040
  %7 = icmp ult i32 %6, -2139095039
  br i1 %7, label %13, label %8
8:
  %9 = bitcast float %1 to i32
  %10 = and i32 %9, 2147483647
  %11 = add nsw i32 %10, -2139095040
  %12 = icmp ult i32 %11, -2139095039
  br i1 %12, label %13, label %16
13:
  %14 = tail call float @__mulsf3(float %0, float %1)
  %15 = tail call float @__addsf3(float %14, float %2)
  br label %125
16:
  %17 = bitcast float %2 to i32
  %18 = and i32 %17, 2147483647
  %.not = icmp eq i32 %18, 0
  br i1 %.not, label %19, label %21
19:
  %20 = tail call float @__mulsf3(float %0, float %1)
  br label %125
21:
  %22 = icmp samesign ugt i32 %18, 2139095040
  br i1 %22, label %23, label %26
23:
  %24 = or i32 %17, 2143289344
  %25 = bitcast i32 %24 to float
  br label %125
26:
  %27 = icmp eq i32 %18, 2139095040
  br i1 %27, label %125, label %28
28:
  %29 = icmp samesign ult i32 %5, 8388608
  %30 = tail call i32 @llvm.ctlz.i32(i32 %5, i1 true)
  %31 = add nsw i32 %30, -8
  %32 = select i1 %29, i32 %31, i32 0
  %33 = lshr i32 %5, 23
  %34 = zext i1 %29 to i32
  %35 = icmp samesign ult i32 %10, 8388608
  %36 = tail call i32 @llvm.ctlz.i32(i32 %10, i1 true)
  %37 = add nsw i32 %36, -8
  %38 = select i1 %35, i32 %37, i32 0
  %39 = lshr i32 %10, 23
  %40 = zext i1 %35 to i32
  %41 = icmp samesign ult i32 %18, 8388608
  %42 = tail call i32 @llvm.ctlz.i32(i32 %18, i1 true)
  %43 = add nsw i32 %42, -8
  %44 = select i1 %41, i32 %43, i32 0
  %45 = lshr i32 %18, 23
  %46 = zext i1 %41 to i32
  %47 = add nsw i32 %45, -127
  %48 = add nsw i32 %47, %46
  %49 = sub nsw i32 %48, %44
  %50 = shl i32 %17, %44
  %51 = shl i32 %50, 7
  %52 = and i32 %51, 1073741696
  %53 = or disjoint i32 %52, 1073741824
  %54 = zext nneg i32 %53 to i64
  %55 = shl nuw nsw i64 %54, 30
  %56 = add nsw i32 %33, -254
  %57 = add nsw i32 %56, %34
  %58 = add nsw i32 %57, %39
  %59 = add nsw i32 %58, %40
  %60 = add nsw i32 %32, %38
  %61 = sub nsw i32 %59, %60
  %62 = tail call i32 @llvm.smax.i32(i32 %61, i32 %49)
  %63 = sub nsw i32 %62, %61
  %64 = icmp sgt i32 %63, 63
  br i1 %64, label %83, label %65
65:
  %66 = shl i32 %9, %38
  %67 = shl i32 %66, 7
  %68 = and i32 %67, 1073741696
  %69 = or disjoint i32 %68, 1073741824
  %70 = shl i32 %4, %32
  %71 = shl i32 %70, 7
  %72 = and i32 %71, 1073741696
  %73 = or disjoint i32 %72, 1073741824
  %74 = zext nneg i32 %73 to i64
  %75 = zext nneg i32 %69 to i64
  %76 = mul nuw nsw i64 %75, %74
  %77 = zext i32 %63 to i64
  %78 = lshr i64 %76, %77
  %79 = shl i64 %78, %77
  %80 = icmp ne i64 %79, %76
  %81 = zext i1 %80 to i64
  %82 = or i64 %78, %81
  br label %83
83:
  %84 = phi i64 [ %82, %65 ], [ 1, %28 ]
  %85 = sub nsw i32 %62, %49
  %86 = icmp sgt i32 %85, 63
  br i1 %86, label %94, label %87
87:
  %88 = zext i32 %85 to i64
  %89 = lshr i64 %55, %88
  %90 = shl i64 %89, %88
  %91 = icmp ne i64 %90, %55
  %92 = zext i1 %91 to i64
  %93 = or i64 %89, %92
  br label %94
94:
  %95 = phi i64 [ %93, %87 ], [ 1, %83 ]
  %96 = xor i32 %9, %4
  %97 = and i32 %96, -2147483648
  %98 = and i32 %17, -2147483648
  %99 = icmp eq i32 %97, %98
  br i1 %99, label %100, label %102
100:
  %101 = add nuw nsw i64 %95, %84
  br label %108
102:
  %.not67 = icmp samesign ult i64 %84, %95
  br i1 %.not67, label %105, label %103
103:
  %104 = sub nuw nsw i64 %84, %95
  br label %108
105:
  %106 = sub nuw nsw i64 %95, %84
  %107 = xor i32 %97, -2147483648
  br label %108
108:
  %.057 = phi i32 [ %97, %100 ], [ %97, %103 ], [ %107, %105 ]
  %.056 = phi i64 [ %101, %100 ], [ %104, %103 ], [ %106, %105 ]
  %.not68 = icmp eq i64 %.056, 0
  br i1 %.not68, label %125, label %109
109:
  %110 = tail call i64 @llvm.ctlz.i64(i64 %.056, i1 true)
  %111 = trunc nuw nsw i64 %110 to i32
  %112 = shl i64 %.056, %110
  %113 = icmp ne i32 %.057, 0
  %114 = zext i1 %113 to i32
  %115 = add nsw i32 %62, 2
  %116 = sub nsw i32 %115, %111
  %117 = lshr i64 %112, 32
  %118 = trunc nuw i64 %117 to i32
  %119 = trunc i64 %112 to i32
  %120 = icmp ne i32 %119, 0
  %121 = zext i1 %120 to i32
  %122 = or i32 %121, %118
  %123 = bitcast i32 %122 to float
  %124 = tail call float @__fourge_round_sf(i32 %114, i32 %116, float %123)
  br label %125
125:
  %.0 = phi float [ %15, %13 ], [ %25, %23 ], [ %20, %19 ], [ %2, %26 ], [ %124, %109 ], [ 0.000000e+00, %108 ]
  ret float %.0
}
define dso_local float @fmodf(float %0, float %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = icmp samesign ugt i32 %4, 2139095039
  br i1 %5, label %54, label %6
6:
  %7 = bitcast float %1 to i32
  %8 = and i32 %7, 2147483647
  %9 = add nsw i32 %8, -2139095041
  %or.cond = icmp ult i32 %9, -2139095040
  br i1 %or.cond, label %54, label %10
10:
  %11 = icmp samesign ult i32 %4, %8
  br i1 %11, label %54, label %12
12:
  %13 = icmp samesign ult i32 %4, 8388608
  %14 = tail call i32 @llvm.ctlz.i32(i32 %4, i1 true)
  %15 = add nsw i32 %14, -8
  %16 = select i1 %13, i32 %15, i32 0
  %17 = lshr i32 %4, 23
  %18 = zext i1 %13 to i32
  %19 = add nsw i32 %17, -127
  %20 = add nsw i32 %19, %18
  %21 = sub nsw i32 %20, %16
  %22 = shl i32 %3, %16
  %23 = shl i32 %22, 7
  %24 = and i32 %23, 1073741696
  %25 = or disjoint i32 %24, 1073741824
  %26 = icmp samesign ult i32 %8, 8388608
  %27 = tail call i32 @llvm.ctlz.i32(i32 %8, i1 true)
  %28 = add nsw i32 %27, -8
  %29 = select i1 %26, i32 %28, i32 0
  %30 = lshr i32 %8, 23
  %31 = zext i1 %26 to i32
  %32 = add nsw i32 %30, -127
  %33 = add nsw i32 %32, %31
  %34 = sub nsw i32 %33, %29
  %35 = shl i32 %7, %29
  %36 = shl i32 %35, 7
  %37 = and i32 %36, 1073741696
  %38 = or disjoint i32 %37, 1073741824
  %.not2733 = icmp samesign ult i32 %24, %37
  %39 = select i1 %.not2733, i32 0, i32 %38
  %40 = sub nsw i32 %25, %39
  %41 = icmp sgt i32 %21, %34
  br i1 %41, label %.lr.ph, label %._crit_edge
.lr.ph:
  %42 = phi i32 [ %46, %.lr.ph ], [ %40, %12 ]
  %.03034 = phi i32 [ %44, %.lr.ph ], [ %21, %12 ]
  %43 = shl i32 %42, 1
  %44 = add nsw i32 %.03034, -1
  %.not27 = icmp ult i32 %43, %38
  %45 = select i1 %.not27, i32 0, i32 %38
  %46 = sub i32 %43, %45
  %47 = icmp sgt i32 %44, %34
  br i1 %47, label %.lr.ph, label %._crit_edge
._crit_edge:
  %.021.lcssa = phi i32 [ %25, %12 ], [ %43, %.lr.ph ]
  %.lcssa32 = phi i32 [ %39, %12 ], [ %45, %.lr.ph ]
  %.lcssa = phi i32 [ %40, %12 ], [ %46, %.lr.ph ]
  %.not28 = icmp eq i32 %.021.lcssa, %.lcssa32
  br i1 %.not28, label %51, label %48
48:
  %.lobit = lshr i32 %3, 31
  %49 = bitcast i32 %.lcssa to float
  %50 = tail call float @__fourge_round_sf(i32 %.lobit, i32 %34, float %49)
  br label %54
51:
  %52 = and i32 %3, -2147483648
  %53 = bitcast i32 %52 to float
  br label %54
54:
  %.0 = phi float [ %0, %10 ], [ 0x7FF8000000000000, %2 ], [ 0x7FF8000000000000, %6 ], [ %50, %48 ], [ %53, %51 ]
  ret float %.0
}
define dso_local float @ldexpf(float %0, i32 %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = add nsw i32 %4, -2139095040
  %6 = icmp ult i32 %5, -2139095039
  br i1 %6, label %26, label %7
7:
  %8 = icmp samesign ult i32 %4, 8388608
  %9 = tail call i32 @llvm.ctlz.i32(i32 %4, i1 true)
  %10 = add nsw i32 %9, -8
  %11 = select i1 %8, i32 %10, i32 0
  %12 = lshr i32 %4, 23
  %13 = zext i1 %8 to i32
  %14 = shl i32 %3, %11
  %15 = shl i32 %14, 7
  %16 = and i32 %15, 1073741696
  %17 = or disjoint i32 %16, 1073741824
  %.lobit = lshr i32 %3, 31
  %18 = tail call i32 @llvm.smax.i32(i32 %1, i32 -508)
  %19 = tail call i32 @llvm.smin.i32(i32 %18, i32 508)
  %20 = add nsw i32 %12, -127
  %21 = add nsw i32 %20, %19
  %22 = add nsw i32 %21, %13
  %23 = sub nsw i32 %22, %11
  %24 = bitcast i32 %17 to float
  %25 = tail call float @__fourge_round_sf(i32 %.lobit, i32 %23, float %24)
  br label %26
26:
  %.0 = phi float [ %25, %7 ], [ %0, %2 ]
  ret float %.0
}
define dso_local float @frexpf(float %0, ptr %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = add nsw i32 %4, -2139095040
  %6 = icmp ult i32 %5, -2139095039
  br i1 %6, label %23, label %7
7:
  %8 = icmp samesign ult i32 %4, 8388608
  %9 = tail call i32 @llvm.ctlz.i32(i32 %4, i1 true)
  %10 = add nsw i32 %9, -8
  %11 = select i1 %8, i32 %10, i32 0
  %12 = lshr i32 %4, 23
  %13 = zext i1 %8 to i32
  %14 = shl i32 %3, %11
  %15 = shl i32 %14, 7
  %16 = and i32 %15, 1073741696
  %17 = or disjoint i32 %16, 1073741824
  %18 = add nsw i32 %12, -126
  %19 = add nsw i32 %18, %13
  %20 = sub nsw i32 %19, %11
  %.lobit = lshr i32 %3, 31
  %21 = bitcast i32 %17 to float
  %22 = tail call float @__fourge_round_sf(i32 %.lobit, i32 -1, float %21)
  br label %23
23:
  %.sink = phi i32 [ %20, %7 ], [ 0, %2 ]
  %.0 = phi float [ %22, %7 ], [ %0, %2 ]
  store i32 %.sink, ptr %1, align 4
  ret float %.0
}
define dso_local float @__fourge_whole_sf(float %0, i32 %1) nounwind {
  %3 = bitcast float %0 to i32
  %4 = and i32 %3, 2147483647
  %5 = lshr i32 %4, 23
  %6 = add nsw i32 %5, -127
  %7 = icmp samesign ugt i32 %4, 2139095040
  br i1 %7, label %8, label %11
8:
  %9 = or i32 %3, 2143289344
  %10 = bitcast i32 %9 to float
  br label %37
11:
  %12 = icmp samesign ugt i32 %4, 1258291199
  br i1 %12, label %37, label %13
13:
  %14 = icmp samesign ult i32 %4, 1065353216
  %15 = lshr i32 8388608, %6
  %16 = select i1 %14, i32 1065353216, i32 %15
  %17 = lshr i32 4194304, %6
  %18 = select i1 %14, i32 1056964608, i32 %17
  %19 = add nsw i32 %16, -1
  %20 = and i32 %19, %3
  %21 = select i1 %14, i32 %4, i32 %20
  %22 = sub i32 %3, %21
  %23 = icmp ugt i32 %21, %18
  br i1 %23, label %.thread, label %24
24:
  %25 = icmp samesign ult i32 %21, %18
  %26 = and i32 %22, %16
  %.not = icmp eq i32 %26, 0
  %27 = select i1 %.not, i32 16, i32 8
  %28 = select i1 %25, i32 0, i32 %27
  %.not35 = icmp eq i32 %21, 0
  br i1 %.not35, label %34, label %.thread
.thread:
  %29 = phi i32 [ %28, %24 ], [ 4, %13 ]
  %.not36 = icmp sgt i32 %3, -1
  %30 = select i1 %.not36, i32 1, i32 2
  %31 = or disjoint i32 %29, %30
  %32 = and i32 %31, %1
  %.not37 = icmp eq i32 %32, 0
  %33 = select i1 %.not37, i32 0, i32 %16
  %spec.select = add i32 %33, %22
  br label %34
34:
  %35 = phi i32 [ %22, %24 ], [ %spec.select, %.thread ]
  %36 = bitcast i32 %35 to float
  br label %37
37:
  %.0 = phi float [ %10, %8 ], [ %36, %34 ], [ %0, %11 ]
  ret float %.0
}
define dso_local float @truncf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 0)
  ret float %2
}
define dso_local float @floorf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 2)
  ret float %2
}
define dso_local float @ceilf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 1)
  ret float %2
}
define dso_local float @roundf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 28)
  ret float %2
}
define dso_local float @roundevenf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 12)
  ret float %2
}
define dso_local float @rintf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 12)
  ret float %2
}
define dso_local float @nearbyintf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 12)
  ret float %2
}
define dso_local i32 @lroundf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 28)
  %3 = fptosi float %2 to i32
  ret i32 %3
}
define dso_local i64 @llroundf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 28)
  %3 = fptosi float %2 to i64
  ret i64 %3
}
define dso_local i32 @lrintf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 12)
  %3 = fptosi float %2 to i32
  ret i32 %3
}
define dso_local i64 @llrintf(float %0) nounwind {
  %2 = tail call float @__fourge_whole_sf(float %0, i32 12)
  %3 = fptosi float %2 to i64
  ret i64 %3
}
define dso_local float @modff(float %0, ptr %1) nounwind {
  %3 = tail call float @__fourge_whole_sf(float %0, i32 0)
  store float %3, ptr %1, align 4
  %4 = bitcast float %0 to i32
  %5 = and i32 %4, 2147483647
  %6 = icmp eq i32 %5, 2139095040
  %7 = fsub float %0, %3
  %8 = bitcast float %7 to i32
  %9 = and i32 %8, 2147483647
  %10 = select i1 %6, i32 0, i32 %9
  %11 = bitcast i32 %10 to float
  %12 = tail call float @llvm.copysign.f32(float %11, float %0)
  ret float %12
}
define dso_local double @__fourge_round_df(i32 %0, i32 %1, double %2) nounwind {
  %4 = bitcast double %2 to i64
  %.not = icmp eq i32 %0, 0
  %5 = select i1 %.not, i64 0, i64 -9223372036854775808
  %6 = tail call i64 @llvm.ctlz.i64(i64 %4, i1 true)
  %7 = trunc nuw nsw i64 %6 to i32
  %8 = add nsw i32 %7, -1
  %9 = sub i32 %1, %8
  %10 = add i32 %9, 1023
  %11 = icmp eq i64 %6, 0
  br i1 %11, label %12, label %16
12:
  %13 = lshr i64 %4, 1
  %14 = and i64 %4, 1
  %15 = or i64 %13, %14
  br label %19
16:
  %17 = zext nneg i32 %8 to i64
  %18 = shl i64 %4, %17
  br label %19
19:
  %20 = phi i64 [ %15, %12 ], [ %18, %16 ]
  %21 = icmp sgt i32 %10, 2046
  br i1 %21, label %22, label %24
22:
  %23 = or disjoint i64 %5, 9218868437227405312
  br label %50
24:
  %25 = icmp slt i32 %10, 1
  br i1 %25, label %26, label %39
26:
  %27 = sub nuw i32 -1022, %9
  %28 = icmp sgt i32 %27, 63
  br i1 %28, label %29, label %32
29:
  %30 = icmp ne i64 %20, 0
  %31 = zext i1 %30 to i64
  br label %39
32:
  %33 = zext i32 %27 to i64
  %34 = lshr i64 %20, %33
  %35 = shl i64 %34, %33
  %36 = icmp ne i64 %35, %20
  %37 = zext i1 %36 to i64
  %38 = or i64 %34, %37
  br label %39
39:
  %.029 = phi i32 [ %10, %24 ], [ 1, %32 ], [ 1, %29 ]
  %.028 = phi i64 [ %20, %24 ], [ %38, %32 ], [ %31, %29 ]
  %40 = lshr i64 %.028, 10
  %41 = and i64 %40, 1
  %42 = add i64 %.028, 511
  %43 = add i64 %42, %41
  %44 = add nuw nsw i32 %.029, 4095
  %45 = zext nneg i32 %44 to i64
  %46 = shl i64 %45, 52
  %47 = lshr i64 %43, 10
  %48 = add nuw i64 %47, %46
  %49 = or i64 %48, %5
  br label %50
50:
  %.0.in = phi i64 [ %23, %22 ], [ %49, %39 ]
  %.0 = bitcast i64 %.0.in to double
  ret double %.0
}
define dso_local double @__adddf3(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = bitcast double %1 to i64
  %6 = and i64 %5, 9223372036854775807
  %7 = icmp samesign ult i64 %4, %6
  %8 = select i1 %7, double %1, double %0
  %9 = bitcast double %8 to i64
  %10 = and i64 %9, 9223372036854775807
  %11 = icmp samesign ugt i64 %10, 9218868437227405312
  br i1 %11, label %12, label %15
12:
  %13 = or i64 %9, 9221120237041090560
  %14 = bitcast i64 %13 to double
  br label %73
15:
  %16 = select i1 %7, double %0, double %1
  %17 = bitcast double %16 to i64
  %18 = xor i64 %9, %17
  %19 = icmp eq i64 %18, -9223372036854775808
  %20 = icmp eq i64 %10, 9218868437227405312
  br i1 %19, label %21, label %24
21:
  %22 = select i1 %20, i64 9221120237041090560, i64 0
  %23 = bitcast i64 %22 to double
  br label %73
24:
  br i1 %20, label %73, label %25
25:
  %26 = and i64 %17, 9223372036854775807
  %.not = icmp eq i64 %26, 0
  br i1 %.not, label %73, label %27
27:
  %28 = icmp samesign ult i64 %10, 4503599627370496
  %29 = tail call i64 @llvm.ctlz.i64(i64 %10, i1 true)
  %30 = trunc nuw nsw i64 %29 to i32
  %31 = add nsw i32 %30, -11
  %32 = select i1 %28, i32 %31, i32 0
  %33 = lshr i64 %10, 52
  %34 = trunc nuw nsw i64 %33 to i32
  %35 = zext i1 %28 to i32
  %36 = add nuw nsw i32 %34, %35
  %37 = sub nsw i32 %36, %32
  %38 = add nsw i32 %37, -1023
  %39 = zext nneg i32 %32 to i64
  %40 = shl i64 %9, %39
  %41 = shl i64 %40, 10
  %42 = and i64 %41, 4611686018427386880
  %43 = or disjoint i64 %42, 4611686018427387904
  %44 = icmp samesign ult i64 %26, 4503599627370496
  %45 = tail call i64 @llvm.ctlz.i64(i64 %26, i1 true)
  %46 = trunc nuw nsw i64 %45 to i32
  %47 = add nsw i32 %46, -11
  %48 = select i1 %44, i32 %47, i32 0
  %49 = lshr i64 %26, 52
  %50 = trunc nuw nsw i64 %49 to i32
  %.neg42 = sext i1 %44 to i32
  %.neg41 = sub nsw i32 %.neg42, %50
  %.neg = add nsw i32 %.neg41, %48
  %51 = add nsw i32 %.neg, %37
  %52 = icmp sgt i32 %51, 63
  br i1 %52, label %65, label %53
53:
  %54 = zext nneg i32 %48 to i64
  %55 = shl i64 %17, %54
  %56 = shl i64 %55, 10
  %57 = and i64 %56, 4611686018427386880
  %58 = or disjoint i64 %57, 4611686018427387904
  %59 = zext i32 %51 to i64
  %60 = lshr i64 %58, %59
  %61 = shl i64 %60, %59
  %62 = icmp ne i64 %61, %58
  %63 = zext i1 %62 to i64
  %64 = or i64 %60, %63
  br label %65
65:
  %66 = phi i64 [ %64, %53 ], [ 1, %27 ]
  %.lobit = lshr i64 %9, 63
  %67 = trunc nuw nsw i64 %.lobit to i32
  %68 = icmp slt i64 %18, 0
  %69 = sub nsw i64 0, %66
  %.p = select i1 %68, i64 %69, i64 %66
  %70 = add i64 %43, %.p
  %71 = bitcast i64 %70 to double
  %72 = tail call double @__fourge_round_df(i32 %67, i32 %38, double %71)
  br label %73
73:
  %.0 = phi double [ %14, %12 ], [ %23, %21 ], [ %72, %65 ], [ %8, %25 ], [ %8, %24 ]
  ret double %.0
}
define dso_local double @__subdf3(double %0, double %1) nounwind {
  %3 = bitcast double %1 to i64
  %4 = xor i64 %3, -9223372036854775808
  %5 = bitcast i64 %4 to double
  %6 = tail call double @__adddf3(double %0, double %5)
  ret double %6
}
define dso_local double @__muldf3(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = bitcast double %1 to i64
  %5 = xor i64 %4, %3
  %6 = and i64 %5, -9223372036854775808
  %7 = and i64 %3, 9223372036854775807
  %8 = icmp samesign ugt i64 %7, 9218868437227405312
  br i1 %8, label %9, label %12
9:
  %10 = or i64 %3, 9221120237041090560
  %11 = bitcast i64 %10 to double
  br label %73
12:
  %13 = and i64 %4, 9223372036854775807
  %14 = icmp samesign ugt i64 %13, 9218868437227405312
  br i1 %14, label %15, label %18
15:
  %16 = or i64 %4, 9221120237041090560
  %17 = bitcast i64 %16 to double
  br label %73
18:
  %.not = icmp eq i64 %7, 0
  %.not26 = icmp eq i64 %13, 0
  %19 = or i1 %.not, %.not26
  %20 = icmp eq i64 %7, 9218868437227405312
  %21 = icmp eq i64 %13, 9218868437227405312
  %or.cond = or i1 %20, %21
  br i1 %or.cond, label %22, label %26
22:
  %23 = or disjoint i64 %6, 9218868437227405312
  %24 = bitcast i64 %23 to double
  %25 = select i1 %19, double 0x7FF8000000000000, double %24
  br label %73
26:
  br i1 %19, label %27, label %29
27:
  %28 = bitcast i64 %6 to double
  br label %73
29:
  %30 = icmp samesign ult i64 %7, 4503599627370496
  %31 = tail call i64 @llvm.ctlz.i64(i64 %7, i1 true)
  %32 = trunc nuw nsw i64 %31 to i32
  %33 = add nsw i32 %32, -11
  %34 = select i1 %30, i32 %33, i32 0
  %35 = lshr i64 %7, 52
  %36 = trunc nuw nsw i64 %35 to i32
  %37 = zext nneg i32 %34 to i64
  %38 = shl i64 %3, %37
  %39 = shl i64 %38, 10
  %40 = and i64 %39, 4611686018427386880
  %41 = or disjoint i64 %40, 4611686018427387904
  %42 = zext nneg i64 %41 to i128
  %43 = icmp samesign ult i64 %13, 4503599627370496
  %44 = tail call i64 @llvm.ctlz.i64(i64 %13, i1 true)
  %45 = trunc nuw nsw i64 %44 to i32
  %46 = add nsw i32 %45, -11
  %47 = select i1 %43, i32 %46, i32 0
  %48 = lshr i64 %13, 52
  %49 = trunc nuw nsw i64 %48 to i32
  %50 = zext i1 %43 to i32
  %51 = zext nneg i32 %47 to i64
  %52 = shl i64 %4, %51
  %53 = shl i64 %52, 10
  %54 = and i64 %53, 4611686018427386880
  %55 = or disjoint i64 %54, 4611686018427387904
  %56 = zext nneg i64 %55 to i128
  %57 = mul nuw nsw i128 %56, %42
  %.lobit = lshr i64 %5, 63
  %58 = trunc nuw nsw i64 %.lobit to i32
  %59 = select i1 %30, i32 -2043, i32 -2044
  %60 = add nsw i32 %59, %36
  %61 = add nsw i32 %60, %50
  %62 = add nsw i32 %61, %49
  %63 = add nsw i32 %34, %47
  %64 = sub nsw i32 %62, %63
  %65 = lshr i128 %57, 64
  %66 = trunc nuw nsw i128 %65 to i64
  %67 = trunc i128 %57 to i64
  %68 = icmp ne i64 %67, 0
  %69 = zext i1 %68 to i64
  %70 = or i64 %69, %66
  %71 = bitcast i64 %70 to double
  %72 = tail call double @__fourge_round_df(i32 %58, i32 %64, double %71)
  br label %73
73:
  %.0 = phi double [ %11, %9 ], [ %17, %15 ], [ %25, %22 ], [ %28, %27 ], [ %72, %29 ]
  ret double %.0
}
define dso_local double @__divdf3(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = bitcast double %1 to i64
  %5 = xor i64 %4, %3
  %6 = and i64 %5, -9223372036854775808
  %7 = and i64 %3, 9223372036854775807
  %8 = icmp samesign ugt i64 %7, 9218868437227405312
  br i1 %8, label %9, label %12
9:
  %10 = or i64 %3, 9221120237041090560
  %11 = bitcast i64 %10 to double
  br label %74
12:
  %13 = and i64 %4, 9223372036854775807
  %14 = icmp samesign ugt i64 %13, 9218868437227405312
  br i1 %14, label %15, label %18
15:
  %16 = or i64 %4, 9221120237041090560
  %17 = bitcast i64 %16 to double
  br label %74
18:
  %19 = icmp eq i64 %7, 9218868437227405312
  %.not = icmp eq i64 %13, 0
  %or.cond = or i1 %19, %.not
  br i1 %or.cond, label %20, label %25
20:
  %21 = icmp eq i64 %7, %13
  %22 = or disjoint i64 %6, 9218868437227405312
  %23 = select i1 %21, i64 9221120237041090560, i64 %22
  %24 = bitcast i64 %23 to double
  br label %74
25:
  %26 = icmp eq i64 %13, 9218868437227405312
  %.not39 = icmp eq i64 %7, 0
  %or.cond40 = or i1 %.not39, %26
  br i1 %or.cond40, label %27, label %29
27:
  %28 = bitcast i64 %6 to double
  br label %74
29:
  %30 = icmp samesign ult i64 %7, 4503599627370496
  %31 = tail call i64 @llvm.ctlz.i64(i64 %7, i1 true)
  %32 = trunc nuw nsw i64 %31 to i32
  %33 = add nsw i32 %32, -11
  %34 = select i1 %30, i32 %33, i32 0
  %35 = zext nneg i32 %34 to i64
  %36 = shl i64 %3, %35
  %37 = shl i64 %36, 10
  %38 = and i64 %37, 4611686018427386880
  %39 = or disjoint i64 %38, 4611686018427387904
  %40 = icmp samesign ult i64 %13, 4503599627370496
  %41 = tail call i64 @llvm.ctlz.i64(i64 %13, i1 true)
  %42 = trunc nuw nsw i64 %41 to i32
  %43 = add nsw i32 %42, -11
  %44 = select i1 %40, i32 %43, i32 0
  %45 = zext nneg i32 %44 to i64
  %46 = shl i64 %4, %45
  %47 = shl i64 %46, 10
  %48 = and i64 %47, 4611686018427386880
  %49 = or disjoint i64 %48, 4611686018427387904
  br label %65
50:
  %51 = lshr i64 %7, 52
  %52 = trunc nuw nsw i64 %51 to i32
  %53 = lshr i64 %13, 52
  %54 = trunc nuw nsw i64 %53 to i32
  %.neg50 = sext i1 %40 to i32
  %.lobit = lshr i64 %5, 63
  %55 = trunc nuw nsw i64 %.lobit to i32
  %.neg46 = select i1 %30, i32 8, i32 7
  %.neg = add nuw nsw i32 %.neg46, %52
  %56 = add nsw i32 %.neg, %.neg50
  %57 = add nsw i32 %34, %54
  %58 = sub nsw i32 %56, %57
  %59 = add nsw i32 %58, %44
  %60 = icmp ne i64 %69, 0
  %61 = zext i1 %60 to i64
  %62 = or i64 %72, %61
  %63 = bitcast i64 %62 to double
  %64 = tail call double @__fourge_round_df(i32 %55, i32 %59, double %63)
  br label %74
65:
  %.03449 = phi i64 [ 0, %29 ], [ %72, %65 ]
  %.03548 = phi i32 [ 0, %29 ], [ %73, %65 ]
  %.03647 = phi i64 [ %39, %29 ], [ %69, %65 ]
  %66 = icmp uge i64 %.03647, %49
  %67 = select i1 %66, i64 %49, i64 0
  %68 = sub i64 %.03647, %67
  %69 = shl i64 %68, 1
  %70 = shl i64 %.03449, 1
  %71 = zext i1 %66 to i64
  %72 = or disjoint i64 %70, %71
  %73 = add nuw nsw i32 %.03548, 1
  %exitcond.not = icmp eq i32 %73, 56
  br i1 %exitcond.not, label %50, label %65
74:
  %.0 = phi double [ %11, %9 ], [ %17, %15 ], [ %24, %20 ], [ %28, %27 ], [ %64, %50 ]
  ret double %.0
}
define dso_local i32 @__ledf2(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = icmp samesign ugt i64 %4, 9218868437227405312
  br i1 %5, label %compare_df.exit, label %6
6:
  %7 = bitcast double %1 to i64
  %8 = and i64 %7, 9223372036854775807
  %9 = icmp samesign ugt i64 %8, 9218868437227405312
  br i1 %9, label %compare_df.exit, label %10
10:
  %11 = icmp eq i64 %3, %7
  %12 = or i64 %8, %4
  %.not.i = icmp eq i64 %12, 0
  %or.cond.i = or i1 %11, %.not.i
  br i1 %or.cond.i, label %compare_df.exit, label %13
13:
  %14 = icmp samesign ugt i64 %4, %8
  br i1 %14, label %15, label %17
15:
  %16 = and i64 %3, -9223372036854775808
  br label %23
17:
  %18 = icmp samesign ult i64 %4, %8
  br i1 %18, label %19, label %21
19:
  %.not19.i = icmp sgt i64 %7, -1
  %20 = zext i1 %.not19.i to i64
  br label %23
21:
  %22 = and i64 %3, -9223372036854775808
  br label %23
23:
  %24 = phi i64 [ %16, %15 ], [ %20, %19 ], [ %22, %21 ]
  %.not20.i = icmp eq i64 %24, 0
  %25 = select i1 %.not20.i, i32 1, i32 -1
  br label %compare_df.exit
compare_df.exit:
  %.0.i = phi i32 [ %25, %23 ], [ 1, %2 ], [ 1, %6 ], [ 0, %10 ]
  ret i32 %.0.i
}
define dso_local i32 @__ltdf2(double %0, double %1) nounwind {
  %3 = tail call i32 @__ledf2(double %0, double %1)
  ret i32 %3
}
define dso_local i32 @__eqdf2(double %0, double %1) nounwind {
  %3 = tail call i32 @__ledf2(double %0, double %1)
  ret i32 %3
}
define dso_local i32 @__nedf2(double %0, double %1) nounwind {
  %3 = tail call i32 @__ledf2(double %0, double %1)
  ret i32 %3
}
define dso_local i32 @__gedf2(double %0, double %1) nounwind {
  %3 = tail call i32 @__ledf2(double %1, double %0)
  %4 = sub nsw i32 0, %3
  ret i32 %4
}
define dso_local i32 @__gtdf2(double %0, double %1) nounwind {
  %3 = tail call i32 @__ledf2(double %1, double %0)
  %4 = sub nsw i32 0, %3
  ret i32 %4
}
define dso_local i32 @__unorddf2(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = icmp samesign ugt i64 %4, 9218868437227405312
  %6 = bitcast double %1 to i64
  %7 = and i64 %6, 9223372036854775807
  %8 = icmp samesign ugt i64 %7, 9218868437227405312
  %9 = select i1 %5, i1 true, i1 %8
  %10 = zext i1 %9 to i32
  ret i32 %10
}
define dso_local i64 @__fixdfdi(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = lshr i64 %2, 52
  %4 = trunc nuw nsw i64 %3 to i32
  %5 = and i32 %4, 2047
  %6 = and i64 %2, 4503599627370495
  %7 = or disjoint i64 %6, 4503599627370496
  %8 = add nsw i32 %5, -1087
  %or.cond = icmp ult i32 %8, -64
  br i1 %or.cond, label %23, label %9
9:
  %10 = icmp samesign ult i32 %5, 1075
  br i1 %10, label %11, label %15
11:
  %12 = sub nuw nsw i32 1075, %5
  %13 = zext nneg i32 %12 to i64
  %14 = lshr i64 %7, %13
  br label %19
15:
  %16 = add nsw i32 %5, -1075
  %17 = zext nneg i32 %16 to i64
  %18 = shl nuw i64 %7, %17
  br label %19
19:
  %20 = phi i64 [ %14, %11 ], [ %18, %15 ]
  %21 = sub i64 0, %20
  %.not15 = icmp slt i64 %2, 0
  %22 = select i1 %.not15, i64 %21, i64 %20
  br label %23
23:
  %.0 = phi i64 [ %22, %19 ], [ 0, %1 ]
  ret i64 %.0
}
define dso_local i64 @__fixunsdfdi(double %0) nounwind {
  %2 = tail call i64 @__fixdfdi(double %0)
  ret i64 %2
}
define dso_local i32 @__fixdfsi(double %0) nounwind {
  %2 = tail call i64 @__fixdfdi(double %0)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local i32 @__fixunsdfsi(double %0) nounwind {
  %2 = tail call i64 @__fixdfdi(double %0)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local double @__floatundidf(i64 %0) nounwind {
  %.not = icmp eq i64 %0, 0
  br i1 %.not, label %5, label %2
2:
  %3 = bitcast i64 %0 to double
  %4 = tail call double @__fourge_round_df(i32 0, i32 62, double %3)
  br label %5
5:
  %.0 = phi double [ %4, %2 ], [ 0.000000e+00, %1 ]
  ret double %.0
}
define dso_local double @__floatdidf(i64 %0) nounwind {
  %2 = tail call i64 @llvm.abs.i64(i64 %0, i1 false)
  %3 = tail call double @__floatundidf(i64 %2)
  %4 = bitcast double %3 to i64
  %5 = and i64 %0, -9223372036854775808
  %6 = or i64 %5, %4
  %7 = bitcast i64 %6 to double
  ret double %7
}
define dso_local double @__floatunsidf(i32 %0) nounwind {
  %2 = zext i32 %0 to i64
  %3 = tail call double @__floatundidf(i64 %2)
  ret double %3
}
define dso_local double @__floatsidf(i32 %0) nounwind {
  %2 = sext i32 %0 to i64
  %3 = tail call double @__floatdidf(i64 %2)
  ret double %3
}
define dso_local double @__powidf2(double %0, i32 %1) nounwind {
  %.not13 = icmp eq i32 %1, 0
  br i1 %.not13, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.010.lcssa = phi double [ 1.000000e+00, %2 ], [ %spec.select, %.lr.ph ]
  %3 = icmp slt i32 %1, 0
  %4 = fdiv double 1.000000e+00, %.010.lcssa
  %5 = select i1 %3, double %4, double %.010.lcssa
  ret double %5
.lr.ph:
  %.016 = phi i32 [ %8, %.lr.ph ], [ %1, %2 ]
  %.01015 = phi double [ %spec.select, %.lr.ph ], [ 1.000000e+00, %2 ]
  %.01114 = phi double [ %9, %.lr.ph ], [ %0, %2 ]
  %6 = and i32 %.016, 1
  %.not12 = icmp eq i32 %6, 0
  %7 = fmul double %.01114, %.01015
  %spec.select = select i1 %.not12, double %.01015, double %7
  %8 = sdiv i32 %.016, 2
  %9 = fmul double %.01114, %.01114
  %.016.off = add i32 %.016, 1
  %.not = icmp ult i32 %.016.off, 3
  br i1 %.not, label %._crit_edge, label %.lr.ph
}
define dso_local double @fabs(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = and i64 %2, 9223372036854775807
  %4 = bitcast i64 %3 to double
  ret double %4
}
define dso_local double @copysign(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = bitcast i64 %4 to double
  %6 = tail call double @llvm.copysign.f64(double %5, double %1)
  ret double %6
}
define dso_local double @fmin(double %0, double %1) nounwind {
  %3 = tail call double @llvm.minnum.f64(double %0, double %1)
  ret double %3
}
define dso_local double @fmax(double %0, double %1) nounwind {
  %3 = tail call double @llvm.maxnum.f64(double %0, double %1)
  ret double %3
}
define dso_local double @sqrt(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = and i64 %2, 9223372036854775807
  %4 = icmp samesign ugt i64 %3, 9218868437227405312
  br i1 %4, label %5, label %8
5:
  %6 = or i64 %2, 9221120237041090560
  %7 = bitcast i64 %6 to double
  br label %47
8:
  switch i64 %2, label %9 [
    i64 -9223372036854775808, label %47
    i64 9218868437227405312, label %47
    i64 0, label %47
  ]
9:
  %10 = icmp slt i64 %2, 0
  br i1 %10, label %47, label %11
11:
  %12 = icmp samesign ult i64 %3, 4503599627370496
  %13 = tail call i64 @llvm.ctlz.i64(i64 %3, i1 true)
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = add nsw i32 %14, -11
  %16 = select i1 %12, i32 %15, i32 0
  %17 = lshr i64 %2, 52
  %18 = trunc nuw nsw i64 %17 to i32
  %19 = zext i1 %12 to i32
  %20 = add nsw i32 %18, -1023
  %21 = add nsw i32 %20, %19
  %22 = sub nsw i32 %21, %16
  %23 = zext nneg i32 %16 to i64
  %24 = shl i64 %2, %23
  %25 = shl i64 %24, 10
  %26 = and i64 %25, 4611686018427386880
  %27 = or disjoint i64 %26, 4611686018427387904
  %28 = and i32 %22, 1
  %29 = sub nuw nsw i32 2, %28
  %30 = zext nneg i32 %29 to i64
  %31 = lshr exact i64 %27, %30
  br label %40
32:
  %33 = ashr i32 %22, 1
  %34 = add nsw i32 %33, 2
  %35 = icmp ne i64 %46, 0
  %36 = zext i1 %35 to i64
  %37 = or i64 %.1, %36
  %38 = bitcast i64 %37 to double
  %39 = tail call double @__fourge_round_df(i32 0, i32 %34, double %38)
  br label %47
40:
  %.02536 = phi i64 [ 1152921504606846976, %11 ], [ %45, %40 ]
  %.02635 = phi i64 [ 0, %11 ], [ %.1, %40 ]
  %.02734 = phi i64 [ %31, %11 ], [ %46, %40 ]
  %41 = shl i64 %.02635, 1
  %42 = add i64 %41, %.02536
  %.not32 = icmp ult i64 %.02734, %42
  %43 = select i1 %.not32, i64 0, i64 %42
  %.128 = sub nuw i64 %.02734, %43
  %44 = select i1 %.not32, i64 0, i64 %.02536
  %.1 = add i64 %44, %.02635
  %45 = lshr i64 %.02536, 1
  %46 = shl i64 %.128, 1
  %.not = icmp samesign ult i64 %.02536, 128
  br i1 %.not, label %32, label %40
47:
  %.0 = phi double [ %7, %5 ], [ %39, %32 ], [ %0, %8 ], [ %0, %8 ], [ %0, %8 ], [ 0x7FF8000000000000, %9 ]
  ret double %.0
}
define dso_local double @fma(double %0, double %1, double %2) nounwind {
  %4 = bitcast double %0 to i64
  %5 = and i64 %4, 9223372036854775807
  %6 = add nsw i64 %5, -9218868437227405312
  %7 = icmp ult i64 %6, -9218868437227405311
  br i1 %7, label %13, label %8
8:
  %9 = bitcast double %1 to i64
  %10 = and i64 %9, 9223372036854775807
  %11 = add nsw i64 %10, -9218868437227405312
  %12 = icmp ult i64 %11, -9218868437227405311
  br i1 %12, label %13, label %16
13:
  %14 = tail call double @__muldf3(double %0, double %1)
  %15 = tail call double @__adddf3(double %14, double %2)
  br label %132
16:
  %17 = bitcast double %2 to i64
  %18 = and i64 %17, 9223372036854775807
  %.not = icmp eq i64 %18, 0
  br i1 %.not, label %19, label %21
19:
  %20 = tail call double @__muldf3(double %0, double %1)
  br label %132
21:
  %22 = icmp samesign ugt i64 %18, 9218868437227405312
  br i1 %22, label %23, label %26
23:
  %24 = or i64 %17, 9221120237041090560
  %25 = bitcast i64 %24 to double
  br label %132
26:
  %27 = icmp eq i64 %18, 9218868437227405312
  br i1 %27, label %132, label %28
28:
  %29 = icmp samesign ult i64 %5, 4503599627370496
  %30 = tail call i64 @llvm.ctlz.i64(i64 %5, i1 true)
  %31 = trunc nuw nsw i64 %30 to i32
  %32 = add nsw i32 %31, -11
  %33 = select i1 %29, i32 %32, i32 0
  %34 = lshr i64 %5, 52
  %35 = trunc nuw nsw i64 %34 to i32
  %36 = icmp samesign ult i64 %10, 4503599627370496
  %37 = tail call i64 @llvm.ctlz.i64(i64 %10, i1 true)
  %38 = trunc nuw nsw i64 %37 to i32
  %39 = add nsw i32 %38, -11
  %40 = select i1 %36, i32 %39, i32 0
  %41 = lshr i64 %10, 52
  %42 = trunc nuw nsw i64 %41 to i32
  %43 = zext i1 %36 to i32
  %44 = icmp samesign ult i64 %18, 4503599627370496
  %45 = tail call i64 @llvm.ctlz.i64(i64 %18, i1 true)
  %46 = trunc nuw nsw i64 %45 to i32
  %47 = add nsw i32 %46, -11
  %48 = select i1 %44, i32 %47, i32 0
  %49 = lshr i64 %18, 52
  %50 = trunc nuw nsw i64 %49 to i32
  %51 = select i1 %44, i32 -1022, i32 -1023
  %52 = add nsw i32 %51, %50
  %53 = sub nsw i32 %52, %48
  %54 = zext nneg i32 %48 to i64
  %55 = shl i64 %17, %54
  %56 = shl i64 %55, 10
  %57 = and i64 %56, 4611686018427386880
  %58 = or disjoint i64 %57, 4611686018427387904
  %59 = zext nneg i64 %58 to i128
  %60 = shl nuw nsw i128 %59, 62
  %61 = select i1 %29, i32 -2045, i32 -2046
  %62 = add nsw i32 %61, %35
  %63 = add nsw i32 %62, %43
  %64 = add nsw i32 %63, %42
  %65 = add nsw i32 %33, %40
  %66 = sub nsw i32 %64, %65
  %67 = tail call i32 @llvm.smax.i32(i32 %66, i32 %53)
  %68 = sub nsw i32 %67, %66
  %69 = icmp sgt i32 %68, 127
  br i1 %69, label %90, label %70
70:
  %71 = zext nneg i32 %40 to i64
  %72 = shl i64 %9, %71
  %73 = shl i64 %72, 10
  %74 = and i64 %73, 4611686018427386880
  %75 = or disjoint i64 %74, 4611686018427387904
  %76 = zext nneg i32 %33 to i64
  %77 = shl i64 %4, %76
  %78 = shl i64 %77, 10
  %79 = and i64 %78, 4611686018427386880
  %80 = or disjoint i64 %79, 4611686018427387904
  %81 = zext nneg i64 %80 to i128
  %82 = zext nneg i64 %75 to i128
  %83 = mul nuw nsw i128 %82, %81
  %84 = zext i32 %68 to i128
  %85 = lshr i128 %83, %84
  %86 = shl i128 %85, %84
  %87 = icmp ne i128 %86, %83
  %88 = zext i1 %87 to i128
  %89 = or i128 %85, %88
  br label %90
90:
  %91 = phi i128 [ %89, %70 ], [ 1, %28 ]
  %92 = sub nsw i32 %67, %53
  %93 = icmp sgt i32 %92, 127
  br i1 %93, label %101, label %94
94:
  %95 = zext i32 %92 to i128
  %96 = lshr i128 %60, %95
  %97 = shl i128 %96, %95
  %98 = icmp ne i128 %97, %60
  %99 = zext i1 %98 to i128
  %100 = or i128 %96, %99
  br label %101
101:
  %102 = phi i128 [ %100, %94 ], [ 1, %90 ]
  %103 = xor i64 %9, %4
  %104 = and i64 %103, -9223372036854775808
  %105 = and i64 %17, -9223372036854775808
  %106 = icmp eq i64 %104, %105
  br i1 %106, label %107, label %109
107:
  %108 = add nuw nsw i128 %102, %91
  br label %115
109:
  %.not67 = icmp samesign ult i128 %91, %102
  br i1 %.not67, label %112, label %110
110:
  %111 = sub nuw nsw i128 %91, %102
  br label %115
112:
  %113 = sub nuw nsw i128 %102, %91
  %114 = xor i64 %104, -9223372036854775808
  br label %115
115:
  %.057 = phi i64 [ %104, %107 ], [ %104, %110 ], [ %114, %112 ]
  %.056 = phi i128 [ %108, %107 ], [ %111, %110 ], [ %113, %112 ]
  %.not68 = icmp eq i128 %.056, 0
  br i1 %.not68, label %132, label %116
116:
  %117 = tail call i128 @llvm.ctlz.i128(i128 %.056, i1 true)
  %118 = trunc nuw nsw i128 %117 to i32
  %119 = shl i128 %.056, %117
  %120 = icmp ne i64 %.057, 0
  %121 = zext i1 %120 to i32
  %122 = add nsw i32 %67, 2
  %123 = sub nsw i32 %122, %118
  %124 = lshr i128 %119, 64
  %125 = trunc nuw i128 %124 to i64
  %126 = trunc i128 %119 to i64
  %127 = icmp ne i64 %126, 0
  %128 = zext i1 %127 to i64
  %129 = or i64 %128, %125
  %130 = bitcast i64 %129 to double
  %131 = tail call double @__fourge_round_df(i32 %121, i32 %123, double %130)
  br label %132
132:
  %.0 = phi double [ %15, %13 ], [ %25, %23 ], [ %20, %19 ], [ %2, %26 ], [ %131, %116 ], [ 0.000000e+00, %115 ]
  ret double %.0
}
define dso_local double @fmod(double %0, double %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = icmp samesign ugt i64 %4, 9218868437227405311
  br i1 %5, label %59, label %6
6:
  %7 = bitcast double %1 to i64
  %8 = and i64 %7, 9223372036854775807
  %9 = add nsw i64 %8, -9218868437227405313
  %or.cond = icmp ult i64 %9, -9218868437227405312
  br i1 %or.cond, label %59, label %10
10:
  %11 = icmp samesign ult i64 %4, %8
  br i1 %11, label %59, label %12
12:
  %13 = icmp samesign ult i64 %4, 4503599627370496
  %14 = tail call i64 @llvm.ctlz.i64(i64 %4, i1 true)
  %15 = trunc nuw nsw i64 %14 to i32
  %16 = add nsw i32 %15, -11
  %17 = select i1 %13, i32 %16, i32 0
  %18 = lshr i64 %4, 52
  %19 = trunc nuw nsw i64 %18 to i32
  %20 = select i1 %13, i32 -1022, i32 -1023
  %21 = add nsw i32 %20, %19
  %22 = sub nsw i32 %21, %17
  %23 = zext nneg i32 %17 to i64
  %24 = shl i64 %3, %23
  %25 = shl i64 %24, 10
  %26 = and i64 %25, 4611686018427386880
  %27 = or disjoint i64 %26, 4611686018427387904
  %28 = icmp samesign ult i64 %8, 4503599627370496
  %29 = tail call i64 @llvm.ctlz.i64(i64 %8, i1 true)
  %30 = trunc nuw nsw i64 %29 to i32
  %31 = add nsw i32 %30, -11
  %32 = select i1 %28, i32 %31, i32 0
  %33 = lshr i64 %8, 52
  %34 = trunc nuw nsw i64 %33 to i32
  %35 = select i1 %28, i32 -1022, i32 -1023
  %36 = add nsw i32 %35, %34
  %37 = sub nsw i32 %36, %32
  %38 = zext nneg i32 %32 to i64
  %39 = shl i64 %7, %38
  %40 = shl i64 %39, 10
  %41 = and i64 %40, 4611686018427386880
  %42 = or disjoint i64 %41, 4611686018427387904
  %.not2733 = icmp samesign ult i64 %26, %41
  %43 = select i1 %.not2733, i64 0, i64 %42
  %44 = sub nsw i64 %27, %43
  %45 = icmp sgt i32 %22, %37
  br i1 %45, label %.lr.ph, label %._crit_edge
.lr.ph:
  %46 = phi i64 [ %50, %.lr.ph ], [ %44, %12 ]
  %.03034 = phi i32 [ %48, %.lr.ph ], [ %22, %12 ]
  %47 = shl i64 %46, 1
  %48 = add nsw i32 %.03034, -1
  %.not27 = icmp ult i64 %47, %42
  %49 = select i1 %.not27, i64 0, i64 %42
  %50 = sub i64 %47, %49
  %51 = icmp sgt i32 %48, %37
  br i1 %51, label %.lr.ph, label %._crit_edge
._crit_edge:
  %.021.lcssa = phi i64 [ %27, %12 ], [ %47, %.lr.ph ]
  %.lcssa32 = phi i64 [ %43, %12 ], [ %49, %.lr.ph ]
  %.lcssa = phi i64 [ %44, %12 ], [ %50, %.lr.ph ]
  %.not28 = icmp eq i64 %.021.lcssa, %.lcssa32
  br i1 %.not28, label %56, label %52
52:
  %.lobit = lshr i64 %3, 63
  %53 = trunc nuw nsw i64 %.lobit to i32
  %54 = bitcast i64 %.lcssa to double
  %55 = tail call double @__fourge_round_df(i32 %53, i32 %37, double %54)
  br label %59
56:
  %57 = and i64 %3, -9223372036854775808
  %58 = bitcast i64 %57 to double
  br label %59
59:
  %.0 = phi double [ %0, %10 ], [ 0x7FF8000000000000, %2 ], [ 0x7FF8000000000000, %6 ], [ %55, %52 ], [ %58, %56 ]
  ret double %.0
}
define dso_local double @ldexp(double %0, i32 %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = add nsw i64 %4, -9218868437227405312
  %6 = icmp ult i64 %5, -9218868437227405311
  br i1 %6, label %30, label %7
7:
  %8 = icmp samesign ult i64 %4, 4503599627370496
  %9 = tail call i64 @llvm.ctlz.i64(i64 %4, i1 true)
  %10 = trunc nuw nsw i64 %9 to i32
  %11 = add nsw i32 %10, -11
  %12 = select i1 %8, i32 %11, i32 0
  %13 = lshr i64 %4, 52
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = zext i1 %8 to i32
  %16 = zext nneg i32 %12 to i64
  %17 = shl i64 %3, %16
  %18 = shl i64 %17, 10
  %19 = and i64 %18, 4611686018427386880
  %20 = or disjoint i64 %19, 4611686018427387904
  %.lobit = lshr i64 %3, 63
  %21 = trunc nuw nsw i64 %.lobit to i32
  %22 = tail call i32 @llvm.smax.i32(i32 %1, i32 -4092)
  %23 = tail call i32 @llvm.smin.i32(i32 %22, i32 4092)
  %24 = add nsw i32 %23, -1023
  %25 = add nsw i32 %24, %15
  %26 = add nsw i32 %25, %14
  %27 = sub nsw i32 %26, %12
  %28 = bitcast i64 %20 to double
  %29 = tail call double @__fourge_round_df(i32 %21, i32 %27, double %28)
  br label %30
30:
  %.0 = phi double [ %29, %7 ], [ %0, %2 ]
  ret double %.0
}
define dso_local double @frexp(double %0, ptr %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = add nsw i64 %4, -9218868437227405312
  %6 = icmp ult i64 %5, -9218868437227405311
  br i1 %6, label %26, label %7
7:
  %8 = icmp samesign ult i64 %4, 4503599627370496
  %9 = tail call i64 @llvm.ctlz.i64(i64 %4, i1 true)
  %10 = trunc nuw nsw i64 %9 to i32
  %11 = add nsw i32 %10, -11
  %12 = select i1 %8, i32 %11, i32 0
  %13 = lshr i64 %4, 52
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = zext nneg i32 %12 to i64
  %16 = shl i64 %3, %15
  %17 = shl i64 %16, 10
  %18 = and i64 %17, 4611686018427386880
  %19 = or disjoint i64 %18, 4611686018427387904
  %20 = select i1 %8, i32 -1021, i32 -1022
  %21 = add nsw i32 %20, %14
  %22 = sub nsw i32 %21, %12
  %.lobit = lshr i64 %3, 63
  %23 = trunc nuw nsw i64 %.lobit to i32
  %24 = bitcast i64 %19 to double
  %25 = tail call double @__fourge_round_df(i32 %23, i32 -1, double %24)
  br label %26
26:
  %.sink = phi i32 [ %22, %7 ], [ 0, %2 ]
  %.0 = phi double [ %25, %7 ], [ %0, %2 ]
  store i32 %.sink, ptr %1, align 4
  ret double %.0
}
define dso_local double @__fourge_whole_df(double %0, i32 %1) nounwind {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 9223372036854775807
  %5 = lshr i64 %4, 52
  %6 = trunc nuw nsw i64 %5 to i32
  %7 = add nsw i32 %6, -1023
  %8 = icmp samesign ugt i64 %4, 9218868437227405312
  br i1 %8, label %9, label %12
9:
  %10 = or i64 %3, 9221120237041090560
  %11 = bitcast i64 %10 to double
  br label %39
12:
  %13 = icmp samesign ugt i32 %6, 1074
  br i1 %13, label %39, label %14
14:
  %15 = icmp samesign ult i32 %6, 1023
  %16 = zext nneg i32 %7 to i64
  %17 = lshr i64 4503599627370496, %16
  %18 = select i1 %15, i64 4607182418800017408, i64 %17
  %19 = lshr i64 2251799813685248, %16
  %20 = select i1 %15, i64 4602678819172646912, i64 %19
  %21 = add nsw i64 %18, -1
  %22 = and i64 %21, %3
  %23 = select i1 %15, i64 %4, i64 %22
  %24 = sub i64 %3, %23
  %25 = icmp ugt i64 %23, %20
  br i1 %25, label %.thread, label %26
26:
  %27 = icmp samesign ult i64 %23, %20
  %28 = and i64 %24, %18
  %.not = icmp eq i64 %28, 0
  %29 = select i1 %.not, i32 16, i32 8
  %30 = select i1 %27, i32 0, i32 %29
  %.not35 = icmp eq i64 %23, 0
  br i1 %.not35, label %36, label %.thread
.thread:
  %31 = phi i32 [ %30, %26 ], [ 4, %14 ]
  %.not36 = icmp sgt i64 %3, -1
  %32 = select i1 %.not36, i32 1, i32 2
  %33 = or disjoint i32 %31, %32
  %34 = and i32 %33, %1
  %.not37 = icmp eq i32 %34, 0
  %35 = select i1 %.not37, i64 0, i64 %18
  %spec.select = add i64 %35, %24
  br label %36
36:
  %37 = phi i64 [ %24, %26 ], [ %spec.select, %.thread ]
  %38 = bitcast i64 %37 to double
  br label %39
39:
  %.0 = phi double [ %11, %9 ], [ %38, %36 ], [ %0, %12 ]
  ret double %.0
}
define dso_local double @trunc(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 0)
  ret double %2
}
define dso_local double @floor(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 2)
  ret double %2
}
define dso_local double @ceil(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 1)
  ret double %2
}
define dso_local double @round(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 28)
  ret double %2
}
define dso_local double @roundeven(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 12)
  ret double %2
}
define dso_local double @rint(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 12)
  ret double %2
}
define dso_local double @nearbyint(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 12)
  ret double %2
}
define dso_local i32 @lround(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 28)
  %3 = fptosi double %2 to i32
  ret i32 %3
}
define dso_local i64 @llround(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 28)
  %3 = fptosi double %2 to i64
  ret i64 %3
}
define dso_local i32 @lrint(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 12)
  %3 = fptosi double %2 to i32
  ret i32 %3
}
define dso_local i64 @llrint(double %0) nounwind {
  %2 = tail call double @__fourge_whole_df(double %0, i32 12)
  %3 = fptosi double %2 to i64
  ret i64 %3
}
define dso_local double @modf(double %0, ptr %1) nounwind {
  %3 = tail call double @__fourge_whole_df(double %0, i32 0)
  store double %3, ptr %1, align 8
  %4 = bitcast double %0 to i64
  %5 = and i64 %4, 9223372036854775807
  %6 = icmp eq i64 %5, 9218868437227405312
  %7 = fsub double %0, %3
  %8 = bitcast double %7 to i64
  %9 = and i64 %8, 9223372036854775807
  %10 = select i1 %6, i64 0, i64 %9
  %11 = bitcast i64 %10 to double
  %12 = tail call double @llvm.copysign.f64(double %11, double %0)
  ret double %12
}
define dso_local fp128 @__fourge_round_tf(i32 %0, i32 %1, fp128 %2) nounwind {
  %4 = bitcast fp128 %2 to i128
  %.not = icmp eq i32 %0, 0
  %5 = select i1 %.not, i128 0, i128 -170141183460469231731687303715884105728
  %6 = tail call i128 @llvm.ctlz.i128(i128 %4, i1 true)
  %7 = trunc nuw nsw i128 %6 to i32
  %8 = add nsw i32 %7, -1
  %9 = sub i32 %1, %8
  %10 = add i32 %9, 16383
  %11 = icmp eq i128 %6, 0
  br i1 %11, label %12, label %16
12:
  %13 = lshr i128 %4, 1
  %14 = and i128 %4, 1
  %15 = or i128 %13, %14
  br label %19
16:
  %17 = zext nneg i32 %8 to i128
  %18 = shl i128 %4, %17
  br label %19
19:
  %20 = phi i128 [ %15, %12 ], [ %18, %16 ]
  %21 = icmp sgt i32 %10, 32766
  br i1 %21, label %22, label %24
22:
  %23 = or disjoint i128 %5, 170135991163610696904058773219554885632
  br label %50
24:
  %25 = icmp slt i32 %10, 1
  br i1 %25, label %26, label %39
26:
  %27 = sub nuw i32 -16382, %9
  %28 = icmp sgt i32 %27, 127
  br i1 %28, label %29, label %32
29:
  %30 = icmp ne i128 %20, 0
  %31 = zext i1 %30 to i128
  br label %39
32:
  %33 = zext i32 %27 to i128
  %34 = lshr i128 %20, %33
  %35 = shl i128 %34, %33
  %36 = icmp ne i128 %35, %20
  %37 = zext i1 %36 to i128
  %38 = or i128 %34, %37
  br label %39
39:
  %.029 = phi i32 [ %10, %24 ], [ 1, %32 ], [ 1, %29 ]
  %.028 = phi i128 [ %20, %24 ], [ %38, %32 ], [ %31, %29 ]
  %40 = lshr i128 %.028, 14
  %41 = and i128 %40, 1
  %42 = add i128 %.028, 8191
  %43 = add i128 %42, %41
  %44 = add nuw nsw i32 %.029, 65535
  %45 = zext nneg i32 %44 to i128
  %46 = shl i128 %45, 112
  %47 = lshr i128 %43, 14
  %48 = add nuw i128 %47, %46
  %49 = or i128 %48, %5
  br label %50
50:
  %.0.in = phi i128 [ %23, %22 ], [ %49, %39 ]
  %.0 = bitcast i128 %.0.in to fp128
  ret fp128 %.0
}
define dso_local fp128 @__addtf3(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = bitcast fp128 %1 to i128
  %6 = and i128 %5, 170141183460469231731687303715884105727
  %7 = icmp samesign ult i128 %4, %6
  %8 = select i1 %7, fp128 %1, fp128 %0
  %9 = bitcast fp128 %8 to i128
  %10 = and i128 %9, 170141183460469231731687303715884105727
  %11 = icmp samesign ugt i128 %10, 170135991163610696904058773219554885632
  br i1 %11, label %12, label %15
12:
  %13 = or i128 %9, 170138587312039964317873038467719495680
  %14 = bitcast i128 %13 to fp128
  br label %73
15:
  %16 = select i1 %7, fp128 %0, fp128 %1
  %17 = bitcast fp128 %16 to i128
  %18 = xor i128 %9, %17
  %19 = icmp eq i128 %18, -170141183460469231731687303715884105728
  %20 = icmp eq i128 %10, 170135991163610696904058773219554885632
  br i1 %19, label %21, label %24
21:
  %22 = select i1 %20, i128 170138587312039964317873038467719495680, i128 0
  %23 = bitcast i128 %22 to fp128
  br label %73
24:
  br i1 %20, label %73, label %25
25:
  %26 = and i128 %17, 170141183460469231731687303715884105727
  %.not = icmp eq i128 %26, 0
  br i1 %.not, label %73, label %27
27:
  %28 = icmp samesign ult i128 %10, 5192296858534827628530496329220096
  %29 = tail call i128 @llvm.ctlz.i128(i128 %10, i1 true)
  %30 = trunc nuw nsw i128 %29 to i32
  %31 = add nsw i32 %30, -15
  %32 = select i1 %28, i32 %31, i32 0
  %33 = lshr i128 %10, 112
  %34 = trunc nuw nsw i128 %33 to i32
  %35 = zext i1 %28 to i32
  %36 = add nuw nsw i32 %34, %35
  %37 = sub nsw i32 %36, %32
  %38 = add nsw i32 %37, -16383
  %39 = zext nneg i32 %32 to i128
  %40 = shl i128 %9, %39
  %41 = shl i128 %40, 14
  %42 = and i128 %41, 85070591730234615865843651857942036480
  %43 = or disjoint i128 %42, 85070591730234615865843651857942052864
  %44 = icmp samesign ult i128 %26, 5192296858534827628530496329220096
  %45 = tail call i128 @llvm.ctlz.i128(i128 %26, i1 true)
  %46 = trunc nuw nsw i128 %45 to i32
  %47 = add nsw i32 %46, -15
  %48 = select i1 %44, i32 %47, i32 0
  %49 = lshr i128 %26, 112
  %50 = trunc nuw nsw i128 %49 to i32
  %.neg46 = sext i1 %44 to i32
  %.neg45 = sub nsw i32 %.neg46, %50
  %.neg = add nsw i32 %.neg45, %48
  %51 = add nsw i32 %.neg, %37
  %52 = icmp sgt i32 %51, 127
  br i1 %52, label %65, label %53
53:
  %54 = zext nneg i32 %48 to i128
  %55 = shl i128 %17, %54
  %56 = shl i128 %55, 14
  %57 = and i128 %56, 85070591730234615865843651857942036480
  %58 = or disjoint i128 %57, 85070591730234615865843651857942052864
  %59 = zext i32 %51 to i128
  %60 = lshr i128 %58, %59
  %61 = shl i128 %60, %59
  %62 = icmp ne i128 %61, %58
  %63 = zext i1 %62 to i128
  %64 = or i128 %60, %63
  br label %65
65:
  %66 = phi i128 [ %64, %53 ], [ 1, %27 ]
  %.lobit = lshr i128 %9, 127
  %67 = trunc nuw nsw i128 %.lobit to i32
  %68 = icmp slt i128 %18, 0
  %69 = sub nsw i128 0, %66
  %.p = select i1 %68, i128 %69, i128 %66
  %70 = add i128 %43, %.p
  %71 = bitcast i128 %70 to fp128
  %72 = tail call fp128 @__fourge_round_tf(i32 %67, i32 %38, fp128 %71)
  br label %73
73:
  %.0 = phi fp128 [ %14, %12 ], [ %23, %21 ], [ %72, %65 ], [ %8, %25 ], [ %8, %24 ]
  ret fp128 %.0
}
define dso_local fp128 @__subtf3(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %1 to i128
  %4 = xor i128 %3, -170141183460469231731687303715884105728
  %5 = bitcast i128 %4 to fp128
  %6 = tail call fp128 @__addtf3(fp128 %0, fp128 %5)
  ret fp128 %6
}
define dso_local fp128 @__multf3(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = bitcast fp128 %1 to i128
  %5 = xor i128 %4, %3
  %6 = and i128 %5, -170141183460469231731687303715884105728
  %7 = and i128 %3, 170141183460469231731687303715884105727
  %8 = icmp samesign ugt i128 %7, 170135991163610696904058773219554885632
  br i1 %8, label %9, label %12
9:
  %10 = or i128 %3, 170138587312039964317873038467719495680
  %11 = bitcast i128 %10 to fp128
  br label %73
12:
  %13 = and i128 %4, 170141183460469231731687303715884105727
  %14 = icmp samesign ugt i128 %13, 170135991163610696904058773219554885632
  br i1 %14, label %15, label %18
15:
  %16 = or i128 %4, 170138587312039964317873038467719495680
  %17 = bitcast i128 %16 to fp128
  br label %73
18:
  %.not = icmp eq i128 %7, 0
  %.not26 = icmp eq i128 %13, 0
  %19 = or i1 %.not, %.not26
  %20 = icmp eq i128 %7, 170135991163610696904058773219554885632
  %21 = icmp eq i128 %13, 170135991163610696904058773219554885632
  %or.cond = or i1 %20, %21
  br i1 %or.cond, label %22, label %26
22:
  %23 = or disjoint i128 %6, 170135991163610696904058773219554885632
  %24 = bitcast i128 %23 to fp128
  %25 = select i1 %19, fp128 0xL00000000000000007FFF800000000000, fp128 %24
  br label %73
26:
  br i1 %19, label %27, label %29
27:
  %28 = bitcast i128 %6 to fp128
  br label %73
29:
  %30 = icmp samesign ult i128 %7, 5192296858534827628530496329220096
  %31 = tail call i128 @llvm.ctlz.i128(i128 %7, i1 true)
  %32 = trunc nuw nsw i128 %31 to i32
  %33 = add nsw i32 %32, -15
  %34 = select i1 %30, i32 %33, i32 0
  %35 = lshr i128 %7, 112
  %36 = trunc nuw nsw i128 %35 to i32
  %37 = zext nneg i32 %34 to i128
  %38 = shl i128 %3, %37
  %39 = shl i128 %38, 14
  %40 = and i128 %39, 85070591730234615865843651857942036480
  %41 = or disjoint i128 %40, 85070591730234615865843651857942052864
  %42 = zext nneg i128 %41 to i256
  %43 = icmp samesign ult i128 %13, 5192296858534827628530496329220096
  %44 = tail call i128 @llvm.ctlz.i128(i128 %13, i1 true)
  %45 = trunc nuw nsw i128 %44 to i32
  %46 = add nsw i32 %45, -15
  %47 = select i1 %43, i32 %46, i32 0
  %48 = lshr i128 %13, 112
  %49 = trunc nuw nsw i128 %48 to i32
  %50 = zext i1 %43 to i32
  %51 = zext nneg i32 %47 to i128
  %52 = shl i128 %4, %51
  %53 = shl i128 %52, 14
  %54 = and i128 %53, 85070591730234615865843651857942036480
  %55 = or disjoint i128 %54, 85070591730234615865843651857942052864
  %56 = zext nneg i128 %55 to i256
  %57 = mul nuw nsw i256 %56, %42
  %.lobit = lshr i128 %5, 127
  %58 = trunc nuw nsw i128 %.lobit to i32
  %59 = select i1 %30, i32 -32763, i32 -32764
  %60 = add nsw i32 %59, %36
  %61 = add nsw i32 %60, %50
  %62 = add nsw i32 %61, %49
  %63 = add nsw i32 %34, %47
  %64 = sub nsw i32 %62, %63
  %65 = lshr i256 %57, 128
  %66 = trunc nuw nsw i256 %65 to i128
  %67 = trunc i256 %57 to i128
  %68 = icmp ne i128 %67, 0
  %69 = zext i1 %68 to i128
  %70 = or i128 %69, %66
  %71 = bitcast i128 %70 to fp128
  %72 = tail call fp128 @__fourge_round_tf(i32 %58, i32 %64, fp128 %71)
  br label %73
73:
  %.0 = phi fp128 [ %11, %9 ], [ %17, %15 ], [ %25, %22 ], [ %28, %27 ], [ %72, %29 ]
  ret fp128 %.0
}
define dso_local fp128 @__divtf3(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = bitcast fp128 %1 to i128
  %5 = xor i128 %4, %3
  %6 = and i128 %5, -170141183460469231731687303715884105728
  %7 = and i128 %3, 170141183460469231731687303715884105727
  %8 = icmp samesign ugt i128 %7, 170135991163610696904058773219554885632
  br i1 %8, label %9, label %12
9:
  %10 = or i128 %3, 170138587312039964317873038467719495680
  %11 = bitcast i128 %10 to fp128
  br label %74
12:
  %13 = and i128 %4, 170141183460469231731687303715884105727
  %14 = icmp samesign ugt i128 %13, 170135991163610696904058773219554885632
  br i1 %14, label %15, label %18
15:
  %16 = or i128 %4, 170138587312039964317873038467719495680
  %17 = bitcast i128 %16 to fp128
  br label %74
18:
  %19 = icmp eq i128 %7, 170135991163610696904058773219554885632
  %.not = icmp eq i128 %13, 0
  %or.cond = or i1 %19, %.not
  br i1 %or.cond, label %20, label %25
20:
  %21 = icmp eq i128 %7, %13
  %22 = or disjoint i128 %6, 170135991163610696904058773219554885632
  %23 = select i1 %21, i128 170138587312039964317873038467719495680, i128 %22
  %24 = bitcast i128 %23 to fp128
  br label %74
25:
  %26 = icmp eq i128 %13, 170135991163610696904058773219554885632
  %.not39 = icmp eq i128 %7, 0
  %or.cond40 = or i1 %.not39, %26
  br i1 %or.cond40, label %27, label %29
27:
  %28 = bitcast i128 %6 to fp128
  br label %74
29:
  %30 = icmp samesign ult i128 %7, 5192296858534827628530496329220096
  %31 = tail call i128 @llvm.ctlz.i128(i128 %7, i1 true)
  %32 = trunc nuw nsw i128 %31 to i32
  %33 = add nsw i32 %32, -15
  %34 = select i1 %30, i32 %33, i32 0
  %35 = zext nneg i32 %34 to i128
  %36 = shl i128 %3, %35
  %37 = shl i128 %36, 14
  %38 = and i128 %37, 85070591730234615865843651857942036480
  %39 = or disjoint i128 %38, 85070591730234615865843651857942052864
  %40 = icmp samesign ult i128 %13, 5192296858534827628530496329220096
  %41 = tail call i128 @llvm.ctlz.i128(i128 %13, i1 true)
  %42 = trunc nuw nsw i128 %41 to i32
  %43 = add nsw i32 %42, -15
  %44 = select i1 %40, i32 %43, i32 0
  %45 = zext nneg i32 %44 to i128
  %46 = shl i128 %4, %45
  %47 = shl i128 %46, 14
  %48 = and i128 %47, 85070591730234615865843651857942036480
  %49 = or disjoint i128 %48, 85070591730234615865843651857942052864
  br label %65
50:
  %51 = lshr i128 %7, 112
  %52 = trunc nuw nsw i128 %51 to i32
  %53 = lshr i128 %13, 112
  %54 = trunc nuw nsw i128 %53 to i32
  %.neg54 = sext i1 %40 to i32
  %.lobit = lshr i128 %5, 127
  %55 = trunc nuw nsw i128 %.lobit to i32
  %.neg50 = select i1 %30, i32 12, i32 11
  %.neg = add nuw nsw i32 %.neg50, %52
  %56 = add nsw i32 %.neg, %.neg54
  %57 = add nsw i32 %34, %54
  %58 = sub nsw i32 %56, %57
  %59 = add nsw i32 %58, %44
  %60 = icmp ne i128 %69, 0
  %61 = zext i1 %60 to i128
  %62 = or i128 %72, %61
  %63 = bitcast i128 %62 to fp128
  %64 = tail call fp128 @__fourge_round_tf(i32 %55, i32 %59, fp128 %63)
  br label %74
65:
  %.03453 = phi i128 [ 0, %29 ], [ %72, %65 ]
  %.03552 = phi i32 [ 0, %29 ], [ %73, %65 ]
  %.03651 = phi i128 [ %39, %29 ], [ %69, %65 ]
  %66 = icmp uge i128 %.03651, %49
  %67 = select i1 %66, i128 %49, i128 0
  %68 = sub i128 %.03651, %67
  %69 = shl i128 %68, 1
  %70 = shl i128 %.03453, 1
  %71 = zext i1 %66 to i128
  %72 = or disjoint i128 %70, %71
  %73 = add nuw nsw i32 %.03552, 1
  %exitcond.not = icmp eq i32 %73, 116
  br i1 %exitcond.not, label %50, label %65
74:
  %.0 = phi fp128 [ %11, %9 ], [ %17, %15 ], [ %24, %20 ], [ %28, %27 ], [ %64, %50 ]
  ret fp128 %.0
}
define dso_local i32 @__letf2(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = icmp samesign ugt i128 %4, 170135991163610696904058773219554885632
  br i1 %5, label %compare_tf.exit, label %6
6:
  %7 = bitcast fp128 %1 to i128
  %8 = and i128 %7, 170141183460469231731687303715884105727
  %9 = icmp samesign ugt i128 %8, 170135991163610696904058773219554885632
  br i1 %9, label %compare_tf.exit, label %10
10:
  %11 = icmp eq i128 %3, %7
  %12 = or i128 %8, %4
  %.not.i = icmp eq i128 %12, 0
  %or.cond.i = or i1 %11, %.not.i
  br i1 %or.cond.i, label %compare_tf.exit, label %13
13:
  %14 = icmp samesign ugt i128 %4, %8
  br i1 %14, label %15, label %17
15:
  %16 = and i128 %3, -170141183460469231731687303715884105728
  br label %23
17:
  %18 = icmp samesign ult i128 %4, %8
  br i1 %18, label %19, label %21
19:
  %.not19.i = icmp sgt i128 %7, -1
  %20 = zext i1 %.not19.i to i128
  br label %23
21:
  %22 = and i128 %3, -170141183460469231731687303715884105728
  br label %23
23:
  %24 = phi i128 [ %16, %15 ], [ %20, %19 ], [ %22, %21 ]
  %.not20.i = icmp eq i128 %24, 0
  %25 = select i1 %.not20.i, i32 1, i32 -1
  br label %compare_tf.exit
compare_tf.exit:
  %.0.i = phi i32 [ %25, %23 ], [ 1, %2 ], [ 1, %6 ], [ 0, %10 ]
  ret i32 %.0.i
}
define dso_local i32 @__lttf2(fp128 %0, fp128 %1) nounwind {
  %3 = tail call i32 @__letf2(fp128 %0, fp128 %1)
  ret i32 %3
}
define dso_local i32 @__eqtf2(fp128 %0, fp128 %1) nounwind {
  %3 = tail call i32 @__letf2(fp128 %0, fp128 %1)
  ret i32 %3
}
define dso_local i32 @__netf2(fp128 %0, fp128 %1) nounwind {
  %3 = tail call i32 @__letf2(fp128 %0, fp128 %1)
  ret i32 %3
}
define dso_local i32 @__getf2(fp128 %0, fp128 %1) nounwind {
  %3 = tail call i32 @__letf2(fp128 %1, fp128 %0)
  %4 = sub nsw i32 0, %3
  ret i32 %4
}
define dso_local i32 @__gttf2(fp128 %0, fp128 %1) nounwind {
  %3 = tail call i32 @__letf2(fp128 %1, fp128 %0)
  %4 = sub nsw i32 0, %3
  ret i32 %4
}
define dso_local i32 @__unordtf2(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = icmp samesign ugt i128 %4, 170135991163610696904058773219554885632
  %6 = bitcast fp128 %1 to i128
  %7 = and i128 %6, 170141183460469231731687303715884105727
  %8 = icmp samesign ugt i128 %7, 170135991163610696904058773219554885632
  %9 = select i1 %5, i1 true, i1 %8
  %10 = zext i1 %9 to i32
  ret i32 %10
}
define dso_local i64 @__fixtfdi(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = lshr i128 %2, 112
  %4 = trunc nuw nsw i128 %3 to i32
  %5 = and i32 %4, 32767
  %6 = add nsw i32 %5, -16447
  %or.cond = icmp ult i32 %6, -64
  br i1 %or.cond, label %16, label %7
7:
  %8 = and i128 %2, 5192296858534827628530496329220095
  %9 = or disjoint i128 %8, 5192296858534827628530496329220096
  %10 = sub nuw nsw i32 16495, %5
  %11 = zext nneg i32 %10 to i128
  %12 = lshr i128 %9, %11
  %13 = trunc nuw i128 %12 to i64
  %14 = sub i64 0, %13
  %.not15 = icmp slt i128 %2, 0
  %15 = select i1 %.not15, i64 %14, i64 %13
  br label %16
16:
  %.0 = phi i64 [ %15, %7 ], [ 0, %1 ]
  ret i64 %.0
}
define dso_local i64 @__fixunstfdi(fp128 %0) nounwind {
  %2 = tail call i64 @__fixtfdi(fp128 %0)
  ret i64 %2
}
define dso_local i32 @__fixtfsi(fp128 %0) nounwind {
  %2 = tail call i64 @__fixtfdi(fp128 %0)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local i32 @__fixunstfsi(fp128 %0) nounwind {
  %2 = tail call i64 @__fixtfdi(fp128 %0)
  %3 = trunc i64 %2 to i32
  ret i32 %3
}
define dso_local fp128 @__floatunditf(i64 %0) nounwind {
  %.not = icmp eq i64 %0, 0
  br i1 %.not, label %6, label %2
2:
  %3 = zext i64 %0 to i128
  %4 = bitcast i128 %3 to fp128
  %5 = tail call fp128 @__fourge_round_tf(i32 0, i32 126, fp128 %4)
  br label %6
6:
  %.0 = phi fp128 [ %5, %2 ], [ 0xL00000000000000000000000000000000, %1 ]
  ret fp128 %.0
}
define dso_local fp128 @__floatditf(i64 %0) nounwind {
  %2 = icmp slt i64 %0, 0
  %3 = tail call i64 @llvm.abs.i64(i64 %0, i1 false)
  %4 = tail call fp128 @__floatunditf(i64 %3)
  %5 = bitcast fp128 %4 to i128
  %6 = select i1 %2, i128 -170141183460469231731687303715884105728, i128 0
  %7 = or i128 %6, %5
  %8 = bitcast i128 %7 to fp128
  ret fp128 %8
}
define dso_local fp128 @__floatunsitf(i32 %0) nounwind {
  %2 = zext i32 %0 to i64
  %3 = tail call fp128 @__floatunditf(i64 %2)
  ret fp128 %3
}
define dso_local fp128 @__floatsitf(i32 %0) nounwind {
  %2 = sext i32 %0 to i64
  %3 = tail call fp128 @__floatditf(i64 %2)
  ret fp128 %3
}
define dso_local fp128 @__powitf2(fp128 %0, i32 %1) nounwind {
  %.not13 = icmp eq i32 %1, 0
  br i1 %.not13, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.010.lcssa = phi fp128 [ 0xL00000000000000003FFF000000000000, %2 ], [ %spec.select, %.lr.ph ]
  %3 = icmp slt i32 %1, 0
  %4 = fdiv fp128 0xL00000000000000003FFF000000000000, %.010.lcssa
  %5 = select i1 %3, fp128 %4, fp128 %.010.lcssa
  ret fp128 %5
.lr.ph:
  %.016 = phi i32 [ %8, %.lr.ph ], [ %1, %2 ]
  %.01015 = phi fp128 [ %spec.select, %.lr.ph ], [ 0xL00000000000000003FFF000000000000, %2 ]
  %.01114 = phi fp128 [ %9, %.lr.ph ], [ %0, %2 ]
  %6 = and i32 %.016, 1
  %.not12 = icmp eq i32 %6, 0
  %7 = fmul fp128 %.01114, %.01015
  %spec.select = select i1 %.not12, fp128 %.01015, fp128 %7
  %8 = sdiv i32 %.016, 2
  %9 = fmul fp128 %.01114, %.01114
  %.016.off = add i32 %.016, 1
  %.not = icmp ult i32 %.016.off, 3
  br i1 %.not, label %._crit_edge, label %.lr.ph
}
define dso_local fp128 @fabsl(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = and i128 %2, 170141183460469231731687303715884105727
  %4 = bitcast i128 %3 to fp128
  ret fp128 %4
}
define dso_local fp128 @copysignl(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = bitcast i128 %4 to fp128
  %6 = tail call fp128 @llvm.copysign.f128(fp128 %5, fp128 %1)
  ret fp128 %6
}
define dso_local fp128 @fminl(fp128 %0, fp128 %1) nounwind {
  %3 = tail call fp128 @llvm.minnum.f128(fp128 %0, fp128 %1)
  ret fp128 %3
}
define dso_local fp128 @fmaxl(fp128 %0, fp128 %1) nounwind {
  %3 = tail call fp128 @llvm.maxnum.f128(fp128 %0, fp128 %1)
  ret fp128 %3
}
define dso_local fp128 @sqrtl(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = and i128 %2, 170141183460469231731687303715884105727
  %4 = icmp samesign ugt i128 %3, 170135991163610696904058773219554885632
  br i1 %4, label %5, label %8
5:
  %6 = or i128 %2, 170138587312039964317873038467719495680
  %7 = bitcast i128 %6 to fp128
  br label %47
8:
  switch i128 %2, label %9 [
    i128 -170141183460469231731687303715884105728, label %47
    i128 170135991163610696904058773219554885632, label %47
    i128 0, label %47
  ]
9:
  %10 = icmp slt i128 %2, 0
  br i1 %10, label %47, label %11
11:
  %12 = icmp samesign ult i128 %3, 5192296858534827628530496329220096
  %13 = tail call i128 @llvm.ctlz.i128(i128 %3, i1 true)
  %14 = trunc nuw nsw i128 %13 to i32
  %15 = add nsw i32 %14, -15
  %16 = select i1 %12, i32 %15, i32 0
  %17 = lshr i128 %2, 112
  %18 = trunc nuw nsw i128 %17 to i32
  %19 = zext i1 %12 to i32
  %20 = add nsw i32 %18, -16383
  %21 = add nsw i32 %20, %19
  %22 = sub nsw i32 %21, %16
  %23 = zext nneg i32 %16 to i128
  %24 = shl i128 %2, %23
  %25 = shl i128 %24, 14
  %26 = and i128 %25, 85070591730234615865843651857942036480
  %27 = or disjoint i128 %26, 85070591730234615865843651857942052864
  %28 = and i32 %22, 1
  %29 = sub nuw nsw i32 2, %28
  %30 = zext nneg i32 %29 to i128
  %31 = lshr exact i128 %27, %30
  br label %40
32:
  %33 = ashr i32 %22, 1
  %34 = add nsw i32 %33, 2
  %35 = icmp ne i128 %46, 0
  %36 = zext i1 %35 to i128
  %37 = or i128 %.1, %36
  %38 = bitcast i128 %37 to fp128
  %39 = tail call fp128 @__fourge_round_tf(i32 0, i32 %34, fp128 %38)
  br label %47
40:
  %.02538 = phi i128 [ 21267647932558653966460912964485513216, %11 ], [ %45, %40 ]
  %.02637 = phi i128 [ 0, %11 ], [ %.1, %40 ]
  %.02736 = phi i128 [ %31, %11 ], [ %46, %40 ]
  %41 = shl i128 %.02637, 1
  %42 = add i128 %41, %.02538
  %.not32 = icmp ult i128 %.02736, %42
  %43 = select i1 %.not32, i128 0, i128 %42
  %.128 = sub nuw i128 %.02736, %43
  %44 = select i1 %.not32, i128 0, i128 %.02538
  %.1 = add i128 %44, %.02637
  %45 = lshr i128 %.02538, 1
  %46 = shl i128 %.128, 1
  %.not = icmp samesign ult i128 %.02538, 2048
  br i1 %.not, label %32, label %40
47:
  %.0 = phi fp128 [ %7, %5 ], [ %39, %32 ], [ %0, %8 ], [ %0, %8 ], [ %0, %8 ], [ 0xL00000000000000007FFF800000000000, %9 ]
  ret fp128 %.0
}
define dso_local fp128 @fmal(fp128 %0, fp128 %1, fp128 %2) nounwind {
  %4 = bitcast fp128 %0 to i128
  %5 = and i128 %4, 170141183460469231731687303715884105727
  %6 = add nsw i128 %5, -170135991163610696904058773219554885632
  %7 = icmp ult i128 %6, -170135991163610696904058773219554885631
  br i1 %7, label %13, label %8
8:
  %9 = bitcast fp128 %1 to i128
  %10 = and i128 %9, 170141183460469231731687303715884105727
  %11 = add nsw i128 %10, -170135991163610696904058773219554885632
  %12 = icmp ult i128 %11, -170135991163610696904058773219554885631
  br i1 %12, label %13, label %16
13:
  %14 = tail call fp128 @__multf3(fp128 %0, fp128 %1)
  %15 = tail call fp128 @__addtf3(fp128 %14, fp128 %2)
  br label %132
16:
  %17 = bitcast fp128 %2 to i128
  %18 = and i128 %17, 170141183460469231731687303715884105727
  %.not = icmp eq i128 %18, 0
  br i1 %.not, label %19, label %21
19:
  %20 = tail call fp128 @__multf3(fp128 %0, fp128 %1)
  br label %132
21:
  %22 = icmp samesign ugt i128 %18, 170135991163610696904058773219554885632
  br i1 %22, label %23, label %26
23:
  %24 = or i128 %17, 170138587312039964317873038467719495680
  %25 = bitcast i128 %24 to fp128
  br label %132
26:
  %27 = icmp eq i128 %18, 170135991163610696904058773219554885632
  br i1 %27, label %132, label %28
28:
  %29 = icmp samesign ult i128 %5, 5192296858534827628530496329220096
  %30 = tail call i128 @llvm.ctlz.i128(i128 %5, i1 true)
  %31 = trunc nuw nsw i128 %30 to i32
  %32 = add nsw i32 %31, -15
  %33 = select i1 %29, i32 %32, i32 0
  %34 = lshr i128 %5, 112
  %35 = trunc nuw nsw i128 %34 to i32
  %36 = icmp samesign ult i128 %10, 5192296858534827628530496329220096
  %37 = tail call i128 @llvm.ctlz.i128(i128 %10, i1 true)
  %38 = trunc nuw nsw i128 %37 to i32
  %39 = add nsw i32 %38, -15
  %40 = select i1 %36, i32 %39, i32 0
  %41 = lshr i128 %10, 112
  %42 = trunc nuw nsw i128 %41 to i32
  %43 = zext i1 %36 to i32
  %44 = icmp samesign ult i128 %18, 5192296858534827628530496329220096
  %45 = tail call i128 @llvm.ctlz.i128(i128 %18, i1 true)
  %46 = trunc nuw nsw i128 %45 to i32
  %47 = add nsw i32 %46, -15
  %48 = select i1 %44, i32 %47, i32 0
  %49 = lshr i128 %18, 112
  %50 = trunc nuw nsw i128 %49 to i32
  %51 = select i1 %44, i32 -16382, i32 -16383
  %52 = add nsw i32 %51, %50
  %53 = sub nsw i32 %52, %48
  %54 = zext nneg i32 %48 to i128
  %55 = shl i128 %17, %54
  %56 = shl i128 %55, 14
  %57 = and i128 %56, 85070591730234615865843651857942036480
  %58 = or disjoint i128 %57, 85070591730234615865843651857942052864
  %59 = zext nneg i128 %58 to i256
  %60 = shl nuw nsw i256 %59, 126
  %61 = select i1 %29, i32 -32765, i32 -32766
  %62 = add nsw i32 %61, %35
  %63 = add nsw i32 %62, %43
  %64 = add nsw i32 %63, %42
  %65 = add nsw i32 %33, %40
  %66 = sub nsw i32 %64, %65
  %67 = tail call i32 @llvm.smax.i32(i32 %66, i32 %53)
  %68 = sub nsw i32 %67, %66
  %69 = icmp sgt i32 %68, 255
  br i1 %69, label %90, label %70
70:
  %71 = zext nneg i32 %33 to i128
  %72 = shl i128 %4, %71
  %73 = shl i128 %72, 14
  %74 = and i128 %73, 85070591730234615865843651857942036480
  %75 = or disjoint i128 %74, 85070591730234615865843651857942052864
  %76 = zext nneg i128 %75 to i256
  %77 = zext nneg i32 %40 to i128
  %78 = shl i128 %9, %77
  %79 = shl i128 %78, 14
  %80 = and i128 %79, 85070591730234615865843651857942036480
  %81 = or disjoint i128 %80, 85070591730234615865843651857942052864
  %82 = zext nneg i128 %81 to i256
  %83 = mul nuw nsw i256 %82, %76
  %84 = zext i32 %68 to i256
  %85 = lshr i256 %83, %84
  %86 = shl i256 %85, %84
  %87 = icmp ne i256 %86, %83
  %88 = zext i1 %87 to i256
  %89 = or i256 %85, %88
  br label %90
90:
  %91 = phi i256 [ %89, %70 ], [ 1, %28 ]
  %92 = sub nsw i32 %67, %53
  %93 = icmp sgt i32 %92, 255
  br i1 %93, label %101, label %94
94:
  %95 = zext i32 %92 to i256
  %96 = lshr i256 %60, %95
  %97 = shl i256 %96, %95
  %98 = icmp ne i256 %97, %60
  %99 = zext i1 %98 to i256
  %100 = or i256 %96, %99
  br label %101
101:
  %102 = phi i256 [ %100, %94 ], [ 1, %90 ]
  %103 = xor i128 %9, %4
  %104 = and i128 %103, -170141183460469231731687303715884105728
  %105 = and i128 %17, -170141183460469231731687303715884105728
  %106 = icmp eq i128 %104, %105
  br i1 %106, label %107, label %109
107:
  %108 = add nuw nsw i256 %102, %91
  br label %115
109:
  %.not67 = icmp samesign ult i256 %91, %102
  br i1 %.not67, label %112, label %110
110:
  %111 = sub nuw nsw i256 %91, %102
  br label %115
112:
  %113 = sub nuw nsw i256 %102, %91
  %114 = xor i128 %104, -170141183460469231731687303715884105728
  br label %115
115:
  %.057 = phi i128 [ %104, %107 ], [ %104, %110 ], [ %114, %112 ]
  %.056 = phi i256 [ %108, %107 ], [ %111, %110 ], [ %113, %112 ]
  %.not68 = icmp eq i256 %.056, 0
  br i1 %.not68, label %132, label %116
116:
  %117 = tail call i256 @llvm.ctlz.i256(i256 %.056, i1 true)
  %118 = trunc nuw nsw i256 %117 to i32
  %119 = shl i256 %.056, %117
  %120 = icmp ne i128 %.057, 0
  %121 = zext i1 %120 to i32
  %122 = add nsw i32 %67, 2
  %123 = sub nsw i32 %122, %118
  %124 = lshr i256 %119, 128
  %125 = trunc nuw i256 %124 to i128
  %126 = trunc i256 %119 to i128
  %127 = icmp ne i128 %126, 0
  %128 = zext i1 %127 to i128
  %129 = or i128 %128, %125
  %130 = bitcast i128 %129 to fp128
  %131 = tail call fp128 @__fourge_round_tf(i32 %121, i32 %123, fp128 %130)
  br label %132
132:
  %.0 = phi fp128 [ %15, %13 ], [ %25, %23 ], [ %20, %19 ], [ %2, %26 ], [ %131, %116 ], [ 0xL00000000000000000000000000000000, %115 ]
  ret fp128 %.0
}
define dso_local fp128 @fmodl(fp128 %0, fp128 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = icmp samesign ugt i128 %4, 170135991163610696904058773219554885631
  br i1 %5, label %59, label %6
6:
  %7 = bitcast fp128 %1 to i128
  %8 = and i128 %7, 170141183460469231731687303715884105727
  %9 = add nsw i128 %8, -170135991163610696904058773219554885633
  %or.cond = icmp ult i128 %9, -170135991163610696904058773219554885632
  br i1 %or.cond, label %59, label %10
10:
  %11 = icmp samesign ult i128 %4, %8
  br i1 %11, label %59, label %12
12:
  %13 = icmp samesign ult i128 %4, 5192296858534827628530496329220096
  %14 = tail call i128 @llvm.ctlz.i128(i128 %4, i1 true)
  %15 = trunc nuw nsw i128 %14 to i32
  %16 = add nsw i32 %15, -15
  %17 = select i1 %13, i32 %16, i32 0
  %18 = lshr i128 %4, 112
  %19 = trunc nuw nsw i128 %18 to i32
  %20 = select i1 %13, i32 -16382, i32 -16383
  %21 = add nsw i32 %20, %19
  %22 = sub nsw i32 %21, %17
  %23 = zext nneg i32 %17 to i128
  %24 = shl i128 %3, %23
  %25 = shl i128 %24, 14
  %26 = and i128 %25, 85070591730234615865843651857942036480
  %27 = or disjoint i128 %26, 85070591730234615865843651857942052864
  %28 = icmp samesign ult i128 %8, 5192296858534827628530496329220096
  %29 = tail call i128 @llvm.ctlz.i128(i128 %8, i1 true)
  %30 = trunc nuw nsw i128 %29 to i32
  %31 = add nsw i32 %30, -15
  %32 = select i1 %28, i32 %31, i32 0
  %33 = lshr i128 %8, 112
  %34 = trunc nuw nsw i128 %33 to i32
  %35 = select i1 %28, i32 -16382, i32 -16383
  %36 = add nsw i32 %35, %34
  %37 = sub nsw i32 %36, %32
  %38 = zext nneg i32 %32 to i128
  %39 = shl i128 %7, %38
  %40 = shl i128 %39, 14
  %41 = and i128 %40, 85070591730234615865843651857942036480
  %42 = or disjoint i128 %41, 85070591730234615865843651857942052864
  %.not2737 = icmp samesign ult i128 %26, %41
  %43 = select i1 %.not2737, i128 0, i128 %42
  %44 = sub nsw i128 %27, %43
  %45 = icmp sgt i32 %22, %37
  br i1 %45, label %.lr.ph, label %._crit_edge
.lr.ph:
  %46 = phi i128 [ %50, %.lr.ph ], [ %44, %12 ]
  %.03438 = phi i32 [ %48, %.lr.ph ], [ %22, %12 ]
  %47 = shl i128 %46, 1
  %48 = add nsw i32 %.03438, -1
  %.not27 = icmp ult i128 %47, %42
  %49 = select i1 %.not27, i128 0, i128 %42
  %50 = sub i128 %47, %49
  %51 = icmp sgt i32 %48, %37
  br i1 %51, label %.lr.ph, label %._crit_edge
._crit_edge:
  %.021.lcssa = phi i128 [ %27, %12 ], [ %47, %.lr.ph ]
  %.lcssa36 = phi i128 [ %43, %12 ], [ %49, %.lr.ph ]
  %.lcssa = phi i128 [ %44, %12 ], [ %50, %.lr.ph ]
  %.not28 = icmp eq i128 %.021.lcssa, %.lcssa36
  br i1 %.not28, label %56, label %52
52:
  %.lobit = lshr i128 %3, 127
  %53 = trunc nuw nsw i128 %.lobit to i32
  %54 = bitcast i128 %.lcssa to fp128
  %55 = tail call fp128 @__fourge_round_tf(i32 %53, i32 %37, fp128 %54)
  br label %59
56:
  %57 = and i128 %3, -170141183460469231731687303715884105728
  %58 = bitcast i128 %57 to fp128
  br label %59
59:
  %.0 = phi fp128 [ %0, %10 ], [ 0xL00000000000000007FFF800000000000, %2 ], [ 0xL00000000000000007FFF800000000000, %6 ], [ %55, %52 ], [ %58, %56 ]
  ret fp128 %.0
}
define dso_local fp128 @ldexpl(fp128 %0, i32 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = add nsw i128 %4, -170135991163610696904058773219554885632
  %6 = icmp ult i128 %5, -170135991163610696904058773219554885631
  br i1 %6, label %30, label %7
7:
  %8 = icmp samesign ult i128 %4, 5192296858534827628530496329220096
  %9 = tail call i128 @llvm.ctlz.i128(i128 %4, i1 true)
  %10 = trunc nuw nsw i128 %9 to i32
  %11 = add nsw i32 %10, -15
  %12 = select i1 %8, i32 %11, i32 0
  %13 = lshr i128 %4, 112
  %14 = trunc nuw nsw i128 %13 to i32
  %15 = zext i1 %8 to i32
  %16 = zext nneg i32 %12 to i128
  %17 = shl i128 %3, %16
  %18 = shl i128 %17, 14
  %19 = and i128 %18, 85070591730234615865843651857942036480
  %20 = or disjoint i128 %19, 85070591730234615865843651857942052864
  %21 = bitcast i128 %20 to fp128
  %.lobit = lshr i128 %3, 127
  %22 = trunc nuw nsw i128 %.lobit to i32
  %23 = tail call i32 @llvm.smax.i32(i32 %1, i32 -65532)
  %24 = tail call i32 @llvm.smin.i32(i32 %23, i32 65532)
  %25 = add nsw i32 %24, -16383
  %26 = add nsw i32 %25, %15
  %27 = add nsw i32 %26, %14
  %28 = sub nsw i32 %27, %12
  %29 = tail call fp128 @__fourge_round_tf(i32 %22, i32 %28, fp128 %21)
  br label %30
30:
  %.0 = phi fp128 [ %29, %7 ], [ %0, %2 ]
  ret fp128 %.0
}
define dso_local fp128 @frexpl(fp128 %0, ptr %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = add nsw i128 %4, -170135991163610696904058773219554885632
  %6 = icmp ult i128 %5, -170135991163610696904058773219554885631
  br i1 %6, label %26, label %7
7:
  %8 = icmp samesign ult i128 %4, 5192296858534827628530496329220096
  %9 = tail call i128 @llvm.ctlz.i128(i128 %4, i1 true)
  %10 = trunc nuw nsw i128 %9 to i32
  %11 = add nsw i32 %10, -15
  %12 = select i1 %8, i32 %11, i32 0
  %13 = lshr i128 %4, 112
  %14 = trunc nuw nsw i128 %13 to i32
  %15 = zext nneg i32 %12 to i128
  %16 = shl i128 %3, %15
  %17 = shl i128 %16, 14
  %18 = and i128 %17, 85070591730234615865843651857942036480
  %19 = or disjoint i128 %18, 85070591730234615865843651857942052864
  %20 = bitcast i128 %19 to fp128
  %21 = select i1 %8, i32 -16381, i32 -16382
  %22 = add nsw i32 %21, %14
  %23 = sub nsw i32 %22, %12
  %.lobit = lshr i128 %3, 127
  %24 = trunc nuw nsw i128 %.lobit to i32
  %25 = tail call fp128 @__fourge_round_tf(i32 %24, i32 -1, fp128 %20)
  br label %26
26:
  %.sink = phi i32 [ %23, %7 ], [ 0, %2 ]
  %.0 = phi fp128 [ %25, %7 ], [ %0, %2 ]
  store i32 %.sink, ptr %1, align 4
  ret fp128 %.0
}
define dso_local fp128 @__fourge_whole_tf(fp128 %0, i32 %1) nounwind {
  %3 = bitcast fp128 %0 to i128
  %4 = and i128 %3, 170141183460469231731687303715884105727
  %5 = lshr i128 %4, 112
  %6 = trunc nuw nsw i128 %5 to i32
  %7 = add nsw i32 %6, -16383
  %8 = icmp samesign ugt i128 %4, 170135991163610696904058773219554885632
  br i1 %8, label %9, label %12
9:
  %10 = or i128 %3, 170138587312039964317873038467719495680
  %11 = bitcast i128 %10 to fp128
  br label %39
12:
  %13 = icmp samesign ugt i32 %6, 16494
  br i1 %13, label %39, label %14
14:
  %15 = icmp samesign ult i32 %6, 16383
  %16 = zext nneg i32 %7 to i128
  %17 = lshr i128 5192296858534827628530496329220096, %16
  %18 = select i1 %15, i128 85065399433376081038215121361612832768, i128 %17
  %19 = lshr i128 2596148429267413814265248164610048, %16
  %20 = select i1 %15, i128 85060207136517546210586590865283612672, i128 %19
  %21 = add nsw i128 %18, -1
  %22 = and i128 %21, %3
  %23 = select i1 %15, i128 %4, i128 %22
  %24 = sub i128 %3, %23
  %25 = icmp ugt i128 %23, %20
  br i1 %25, label %.thread, label %26
26:
  %27 = icmp samesign ult i128 %23, %20
  %28 = and i128 %24, %18
  %.not = icmp eq i128 %28, 0
  %29 = select i1 %.not, i32 16, i32 8
  %30 = select i1 %27, i32 0, i32 %29
  %.not35 = icmp eq i128 %23, 0
  br i1 %.not35, label %36, label %.thread
.thread:
  %31 = phi i32 [ %30, %26 ], [ 4, %14 ]
  %.not36 = icmp sgt i128 %3, -1
  %32 = select i1 %.not36, i32 1, i32 2
  %33 = or disjoint i32 %31, %32
  %34 = and i32 %33, %1
  %.not37 = icmp eq i32 %34, 0
  %35 = select i1 %.not37, i128 0, i128 %18
  %spec.select = add i128 %35, %24
  br label %36
36:
  %37 = phi i128 [ %24, %26 ], [ %spec.select, %.thread ]
  %38 = bitcast i128 %37 to fp128
  br label %39
39:
  %.0 = phi fp128 [ %11, %9 ], [ %38, %36 ], [ %0, %12 ]
  ret fp128 %.0
}
define dso_local fp128 @truncl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 0)
  ret fp128 %2
}
define dso_local fp128 @floorl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 2)
  ret fp128 %2
}
define dso_local fp128 @ceill(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 1)
  ret fp128 %2
}
define dso_local fp128 @roundl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 28)
  ret fp128 %2
}
define dso_local fp128 @roundevenl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 12)
  ret fp128 %2
}
define dso_local fp128 @rintl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 12)
  ret fp128 %2
}
define dso_local fp128 @nearbyintl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 12)
  ret fp128 %2
}
define dso_local i32 @lroundl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 28)
  %3 = fptosi fp128 %2 to i32
  ret i32 %3
}
define dso_local i64 @llroundl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 28)
  %3 = fptosi fp128 %2 to i64
  ret i64 %3
}
define dso_local i32 @lrintl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 12)
  %3 = fptosi fp128 %2 to i32
  ret i32 %3
}
define dso_local i64 @llrintl(fp128 %0) nounwind {
  %2 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 12)
  %3 = fptosi fp128 %2 to i64
  ret i64 %3
}
define dso_local fp128 @modfl(fp128 %0, ptr %1) nounwind {
  %3 = tail call fp128 @__fourge_whole_tf(fp128 %0, i32 0)
  store fp128 %3, ptr %1, align 16
  %4 = bitcast fp128 %0 to i128
  %5 = and i128 %4, 170141183460469231731687303715884105727
  %6 = icmp eq i128 %5, 170135991163610696904058773219554885632
  %7 = fsub fp128 %0, %3
  %8 = bitcast fp128 %7 to i128
  %9 = and i128 %8, 170141183460469231731687303715884105727
  %10 = select i1 %6, i128 0, i128 %9
  %11 = bitcast i128 %10 to fp128
  %12 = tail call fp128 @llvm.copysign.f128(fp128 %11, fp128 %0)
  ret fp128 %12
}
define dso_local float @__extendhfsf2(half %0) nounwind {
  %2 = bitcast half %0 to i16
  %3 = zext i16 %2 to i32
  %.signext = sext i16 %2 to i32
  %4 = and i32 %.signext, -2147483648
  %5 = shl i32 %3, 20
  %6 = and i32 %5, 1072693248
  %7 = lshr i32 %3, 10
  %8 = and i32 %7, 31
  %9 = icmp eq i32 %8, 31
  br i1 %9, label %10, label %16
10:
  %11 = lshr exact i32 %5, 7
  %.not40 = icmp eq i32 %6, 0
  %12 = select i1 %.not40, i32 0, i32 4194304
  %13 = or i32 %11, %12
  %14 = or disjoint i32 %13, %4
  %15 = or i32 %14, 2139095040
  br label %30
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i32 0, i32 1073741824
  %18 = or disjoint i32 %17, %6
  %.not39 = icmp eq i32 %18, 0
  br i1 %.not39, label %30, label %19
19:
  %20 = tail call i32 @llvm.ctlz.i32(i32 %18, i1 true)
  %21 = add nsw i32 %20, -1
  %22 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %23 = sub nsw i32 %22, %21
  %24 = shl nsw i32 %23, 23
  %25 = add nsw i32 %24, 931135488
  %26 = shl i32 %18, %21
  %27 = lshr exact i32 %26, 7
  %28 = add nuw nsw i32 %25, %27
  %29 = or i32 %28, %4
  br label %30
30:
  %.0 = phi i32 [ %15, %10 ], [ %29, %19 ], [ %4, %16 ]
  %31 = bitcast i32 %.0 to float
  ret float %31
}
define dso_local double @__extendsfdf2(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = zext i32 %2 to i64
  %.signext = sext i32 %2 to i64
  %4 = and i64 %.signext, -9223372036854775808
  %5 = shl i64 %3, 39
  %6 = and i64 %5, 4611685468671574016
  %7 = lshr i32 %2, 23
  %8 = and i32 %7, 255
  %9 = icmp eq i32 %8, 255
  br i1 %9, label %10, label %16
10:
  %11 = lshr exact i64 %5, 10
  %.not40 = icmp eq i64 %6, 0
  %12 = select i1 %.not40, i64 0, i64 2251799813685248
  %13 = or i64 %11, %12
  %14 = or disjoint i64 %13, %4
  %15 = or i64 %14, 9218868437227405312
  br label %33
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i64 0, i64 4611686018427387904
  %18 = or disjoint i64 %17, %6
  %.not39 = icmp eq i64 %18, 0
  br i1 %.not39, label %33, label %19
19:
  %20 = tail call i64 @llvm.ctlz.i64(i64 %18, i1 true)
  %21 = trunc nuw nsw i64 %20 to i32
  %22 = add nsw i32 %21, -1
  %23 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %24 = sub nsw i32 %23, %21
  %25 = add nsw i32 %24, 896
  %26 = zext nneg i32 %25 to i64
  %27 = shl nuw nsw i64 %26, 52
  %28 = zext nneg i32 %22 to i64
  %29 = shl i64 %18, %28
  %30 = lshr exact i64 %29, 10
  %31 = add nuw nsw i64 %27, %30
  %32 = or disjoint i64 %31, %4
  br label %33
33:
  %.0 = phi i64 [ %15, %10 ], [ %32, %19 ], [ %4, %16 ]
  %34 = bitcast i64 %.0 to double
  ret double %34
}
define dso_local fp128 @__extendsftf2(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = zext i32 %2 to i128
  %.signext = sext i32 %2 to i128
  %4 = and i128 %.signext, -170141183460469231731687303715884105728
  %5 = shl i128 %3, 103
  %6 = and i128 %5, 85070581589029814040008439884316409856
  %7 = lshr i32 %2, 23
  %8 = and i32 %7, 255
  %9 = icmp eq i32 %8, 255
  br i1 %9, label %10, label %16
10:
  %11 = lshr exact i128 %5, 14
  %.not40 = icmp eq i128 %6, 0
  %12 = select i1 %.not40, i128 0, i128 2596148429267413814265248164610048
  %13 = or i128 %11, %12
  %14 = or disjoint i128 %13, %4
  %15 = or i128 %14, 170135991163610696904058773219554885632
  br label %33
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i128 0, i128 85070591730234615865843651857942052864
  %18 = or disjoint i128 %17, %6
  %.not39 = icmp eq i128 %18, 0
  br i1 %.not39, label %33, label %19
19:
  %20 = tail call i128 @llvm.ctlz.i128(i128 %18, i1 true)
  %21 = trunc nuw nsw i128 %20 to i32
  %22 = add nsw i32 %21, -1
  %23 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %24 = sub nsw i32 %23, %21
  %25 = add nsw i32 %24, 16256
  %26 = zext nneg i32 %25 to i128
  %27 = shl nuw nsw i128 %26, 112
  %28 = zext nneg i32 %22 to i128
  %29 = shl i128 %18, %28
  %30 = lshr exact i128 %29, 14
  %31 = add nuw nsw i128 %27, %30
  %32 = or disjoint i128 %31, %4
  br label %33
33:
  %.0 = phi i128 [ %15, %10 ], [ %32, %19 ], [ %4, %16 ]
  %34 = bitcast i128 %.0 to fp128
  ret fp128 %34
}
define dso_local fp128 @__extenddftf2(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = zext i64 %2 to i128
  %.signext = sext i64 %2 to i128
  %4 = and i128 %.signext, -170141183460469231731687303715884105728
  %5 = shl i128 %3, 74
  %6 = and i128 %5, 85070591730234596976377720379361198080
  %7 = lshr i64 %2, 52
  %8 = trunc nuw nsw i64 %7 to i32
  %9 = and i32 %8, 2047
  %10 = icmp eq i32 %9, 2047
  br i1 %10, label %11, label %17
11:
  %12 = lshr exact i128 %5, 14
  %.not40 = icmp eq i128 %6, 0
  %13 = select i1 %.not40, i128 0, i128 2596148429267413814265248164610048
  %14 = or i128 %12, %13
  %15 = or disjoint i128 %14, %4
  %16 = or i128 %15, 170135991163610696904058773219554885632
  br label %34
17:
  %.not = icmp eq i32 %9, 0
  %18 = select i1 %.not, i128 0, i128 85070591730234615865843651857942052864
  %19 = or disjoint i128 %18, %6
  %.not39 = icmp eq i128 %19, 0
  br i1 %.not39, label %34, label %20
20:
  %21 = tail call i128 @llvm.ctlz.i128(i128 %19, i1 true)
  %22 = trunc nuw nsw i128 %21 to i32
  %23 = add nsw i32 %22, -1
  %24 = tail call i32 @llvm.umax.i32(i32 %9, i32 1)
  %25 = sub nsw i32 %24, %22
  %26 = add nsw i32 %25, 15360
  %27 = zext nneg i32 %26 to i128
  %28 = shl nuw nsw i128 %27, 112
  %29 = zext nneg i32 %23 to i128
  %30 = shl i128 %19, %29
  %31 = lshr exact i128 %30, 14
  %32 = add nuw nsw i128 %28, %31
  %33 = or disjoint i128 %32, %4
  br label %34
34:
  %.0 = phi i128 [ %16, %11 ], [ %33, %20 ], [ %4, %17 ]
  %35 = bitcast i128 %.0 to fp128
  ret fp128 %35
}
define dso_local half @__truncsfhf2(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = lshr i32 %2, 16
  %4 = and i32 %3, 32768
  %5 = shl i32 %2, 7
  %6 = and i32 %5, 1073741696
  %7 = lshr i32 %2, 23
  %8 = and i32 %7, 255
  %9 = icmp eq i32 %8, 255
  br i1 %9, label %10, label %16
10:
  %11 = lshr i32 %5, 20
  %.not40 = icmp eq i32 %6, 0
  %12 = select i1 %.not40, i32 0, i32 512
  %13 = or i32 %11, %12
  %14 = or disjoint i32 %13, %4
  %15 = or i32 %14, 31744
  br label %52
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i32 0, i32 1073741824
  %18 = or disjoint i32 %17, %6
  %.not39 = icmp eq i32 %18, 0
  br i1 %.not39, label %52, label %19
19:
  %20 = tail call i32 @llvm.ctlz.i32(i32 %18, i1 true)
  %21 = add nsw i32 %20, -1
  %22 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %23 = sub nsw i32 %22, %21
  %24 = shl i32 %18, %21
  %25 = icmp slt i32 %23, 113
  br i1 %25, label %26, label %38
26:
  %27 = icmp slt i32 %23, 82
  br i1 %27, label %28, label %31
28:
  %29 = icmp ne i32 %24, 0
  %30 = zext i1 %29 to i32
  br label %.thread
31:
  %32 = sub nuw nsw i32 113, %23
  %33 = lshr i32 %24, %32
  %34 = shl i32 %33, %32
  %35 = icmp ne i32 %34, %24
  %36 = zext i1 %35 to i32
  %37 = or i32 %33, %36
  br label %.thread
38:
  %39 = add nsw i32 %23, -112
  %40 = icmp samesign ugt i32 %23, 142
  br i1 %40, label %49, label %.thread
.thread:
  %.03344 = phi i32 [ %39, %38 ], [ 1, %31 ], [ 1, %28 ]
  %.03443 = phi i32 [ %24, %38 ], [ %37, %31 ], [ %30, %28 ]
  %41 = lshr i32 %.03443, 20
  %42 = and i32 %41, 1
  %43 = add i32 %.03443, 524287
  %44 = add i32 %43, %42
  %45 = shl nuw nsw i32 %.03344, 10
  %46 = add nsw i32 %45, -1024
  %47 = lshr i32 %44, 20
  %48 = add nuw nsw i32 %46, %47
  br label %49
49:
  %50 = phi i32 [ %48, %.thread ], [ 31744, %38 ]
  %51 = or i32 %50, %4
  br label %52
52:
  %.0 = phi i32 [ %15, %10 ], [ %51, %49 ], [ %4, %16 ]
  %53 = trunc nuw i32 %.0 to i16
  %54 = bitcast i16 %53 to half
  ret half %54
}
define dso_local half @__truncdfhf2(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = lshr i64 %2, 48
  %4 = and i64 %3, 32768
  %5 = shl i64 %2, 10
  %6 = and i64 %5, 4611686018427386880
  %7 = lshr i64 %2, 52
  %8 = trunc nuw nsw i64 %7 to i32
  %9 = and i32 %8, 2047
  %10 = icmp eq i32 %9, 2047
  br i1 %10, label %11, label %17
11:
  %12 = lshr i64 %5, 52
  %.not40 = icmp eq i64 %6, 0
  %13 = select i1 %.not40, i64 0, i64 512
  %14 = or i64 %12, %13
  %15 = or disjoint i64 %14, %4
  %16 = trunc nuw i64 %15 to i16
  %extract.t = or i16 %16, 31744
  br label %57
17:
  %.not = icmp eq i32 %9, 0
  %18 = select i1 %.not, i64 0, i64 4611686018427387904
  %19 = or disjoint i64 %18, %6
  %.not39 = icmp eq i64 %19, 0
  %extract.t42 = trunc nuw i64 %4 to i16
  br i1 %.not39, label %57, label %20
20:
  %21 = tail call i64 @llvm.ctlz.i64(i64 %19, i1 true)
  %22 = trunc nuw nsw i64 %21 to i32
  %23 = add nsw i32 %22, -1
  %24 = tail call i32 @llvm.umax.i32(i32 %9, i32 1)
  %25 = sub nsw i32 %24, %23
  %26 = zext nneg i32 %23 to i64
  %27 = shl i64 %19, %26
  %28 = icmp slt i32 %25, 1009
  br i1 %28, label %29, label %42
29:
  %30 = icmp slt i32 %25, 946
  br i1 %30, label %31, label %34
31:
  %32 = icmp ne i64 %27, 0
  %33 = zext i1 %32 to i64
  br label %.thread
34:
  %35 = sub nuw nsw i32 1009, %25
  %36 = zext nneg i32 %35 to i64
  %37 = lshr i64 %27, %36
  %38 = shl i64 %37, %36
  %39 = icmp ne i64 %38, %27
  %40 = zext i1 %39 to i64
  %41 = or i64 %37, %40
  br label %.thread
42:
  %43 = add nsw i32 %25, -1008
  %44 = icmp samesign ugt i32 %25, 1038
  br i1 %44, label %54, label %.thread
.thread:
  %.03346 = phi i32 [ %43, %42 ], [ 1, %34 ], [ 1, %31 ]
  %.03445 = phi i64 [ %27, %42 ], [ %41, %34 ], [ %33, %31 ]
  %45 = lshr i64 %.03445, 52
  %46 = and i64 %45, 1
  %47 = add i64 %.03445, 2251799813685247
  %48 = add i64 %47, %46
  %49 = add nsw i32 %.03346, -1
  %50 = zext nneg i32 %49 to i64
  %51 = shl nuw nsw i64 %50, 10
  %52 = lshr i64 %48, 52
  %53 = add nuw nsw i64 %52, %51
  br label %54
54:
  %55 = phi i64 [ %53, %.thread ], [ 31744, %42 ]
  %56 = or i64 %55, %4
  %extract.t41 = trunc nuw i64 %56 to i16
  br label %57
57:
  %.0.off0 = phi i16 [ %extract.t, %11 ], [ %extract.t41, %54 ], [ %extract.t42, %17 ]
  %58 = bitcast i16 %.0.off0 to half
  ret half %58
}
define dso_local half @__trunctfhf2(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = lshr i128 %2, 112
  %4 = and i128 %3, 32768
  %5 = shl i128 %2, 14
  %6 = and i128 %5, 85070591730234615865843651857942036480
  %7 = trunc nuw nsw i128 %3 to i32
  %8 = and i32 %7, 32767
  %9 = icmp eq i32 %8, 32767
  br i1 %9, label %10, label %16
10:
  %11 = lshr i128 %5, 116
  %.not40 = icmp eq i128 %6, 0
  %12 = select i1 %.not40, i128 0, i128 512
  %13 = or i128 %11, %12
  %14 = or disjoint i128 %13, %4
  %15 = trunc nuw i128 %14 to i16
  %extract.t = or i16 %15, 31744
  br label %56
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i128 0, i128 85070591730234615865843651857942052864
  %18 = or disjoint i128 %17, %6
  %.not39 = icmp eq i128 %18, 0
  %extract.t42 = trunc nuw i128 %4 to i16
  br i1 %.not39, label %56, label %19
19:
  %20 = tail call i128 @llvm.ctlz.i128(i128 %18, i1 true)
  %21 = trunc nuw nsw i128 %20 to i32
  %22 = add nsw i32 %21, -1
  %23 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %24 = sub nsw i32 %23, %22
  %25 = zext nneg i32 %22 to i128
  %26 = shl i128 %18, %25
  %27 = icmp slt i32 %24, 16369
  br i1 %27, label %28, label %41
28:
  %29 = icmp slt i32 %24, 16242
  br i1 %29, label %30, label %33
30:
  %31 = icmp ne i128 %26, 0
  %32 = zext i1 %31 to i128
  br label %.thread
33:
  %34 = sub nuw nsw i32 16369, %24
  %35 = zext nneg i32 %34 to i128
  %36 = lshr i128 %26, %35
  %37 = shl i128 %36, %35
  %38 = icmp ne i128 %37, %26
  %39 = zext i1 %38 to i128
  %40 = or i128 %36, %39
  br label %.thread
41:
  %42 = add nsw i32 %24, -16368
  %43 = icmp samesign ugt i32 %24, 16398
  br i1 %43, label %53, label %.thread
.thread:
  %.03346 = phi i32 [ %42, %41 ], [ 1, %33 ], [ 1, %30 ]
  %.03445 = phi i128 [ %26, %41 ], [ %40, %33 ], [ %32, %30 ]
  %44 = lshr i128 %.03445, 116
  %45 = and i128 %44, 1
  %46 = add i128 %.03445, 41538374868278621028243970633760767
  %47 = add i128 %46, %45
  %48 = add nsw i32 %.03346, -1
  %49 = zext nneg i32 %48 to i128
  %50 = shl nuw nsw i128 %49, 10
  %51 = lshr i128 %47, 116
  %52 = add nuw nsw i128 %51, %50
  br label %53
53:
  %54 = phi i128 [ %52, %.thread ], [ 31744, %41 ]
  %55 = or i128 %54, %4
  %extract.t41 = trunc nuw i128 %55 to i16
  br label %56
56:
  %.0.off0 = phi i16 [ %extract.t, %10 ], [ %extract.t41, %53 ], [ %extract.t42, %16 ]
  %57 = bitcast i16 %.0.off0 to half
  ret half %57
}
define dso_local bfloat @__truncsfbf2(float %0) nounwind {
  %2 = bitcast float %0 to i32
  %3 = lshr i32 %2, 16
  %4 = and i32 %3, 32768
  %5 = shl i32 %2, 7
  %6 = and i32 %5, 1073741696
  %7 = lshr i32 %2, 23
  %8 = and i32 %7, 255
  %9 = icmp eq i32 %8, 255
  br i1 %9, label %10, label %16
10:
  %11 = lshr i32 %5, 23
  %.not40 = icmp eq i32 %6, 0
  %12 = select i1 %.not40, i32 0, i32 64
  %13 = or i32 %11, %12
  %14 = or disjoint i32 %13, %4
  %15 = or i32 %14, 32640
  br label %43
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i32 0, i32 1073741824
  %18 = or disjoint i32 %17, %6
  %.not39 = icmp eq i32 %18, 0
  br i1 %.not39, label %43, label %19
19:
  %20 = tail call i32 @llvm.ctlz.i32(i32 %18, i1 true)
  %21 = add nsw i32 %20, -1
  %22 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %23 = sub nsw i32 %22, %21
  %24 = shl i32 %18, %21
  %25 = icmp slt i32 %23, 1
  br i1 %25, label %26, label %33
26:
  %27 = sub nsw i32 1, %23
  %28 = lshr i32 %24, %27
  %29 = shl i32 %28, %27
  %30 = icmp ne i32 %29, %24
  %31 = zext i1 %30 to i32
  %32 = or i32 %28, %31
  br label %33
33:
  %.034 = phi i32 [ %32, %26 ], [ %24, %19 ]
  %.033 = phi i32 [ 1, %26 ], [ %23, %19 ]
  %34 = lshr i32 %.034, 23
  %35 = and i32 %34, 1
  %36 = add i32 %.034, 4194303
  %37 = add i32 %36, %35
  %38 = shl nuw nsw i32 %.033, 7
  %39 = add nsw i32 %38, -128
  %40 = lshr i32 %37, 23
  %41 = add nuw nsw i32 %39, %40
  %42 = or i32 %41, %4
  br label %43
43:
  %.0 = phi i32 [ %15, %10 ], [ %42, %33 ], [ %4, %16 ]
  %44 = trunc nuw i32 %.0 to i16
  %45 = bitcast i16 %44 to bfloat
  ret bfloat %45
}
define dso_local bfloat @__truncdfbf2(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = lshr i64 %2, 48
  %4 = and i64 %3, 32768
  %5 = shl i64 %2, 10
  %6 = and i64 %5, 4611686018427386880
  %7 = lshr i64 %2, 52
  %8 = trunc nuw nsw i64 %7 to i32
  %9 = and i32 %8, 2047
  %10 = icmp eq i32 %9, 2047
  br i1 %10, label %11, label %17
11:
  %12 = lshr i64 %5, 55
  %.not40 = icmp eq i64 %6, 0
  %13 = select i1 %.not40, i64 0, i64 64
  %14 = or i64 %12, %13
  %15 = or disjoint i64 %14, %4
  %16 = trunc nuw i64 %15 to i16
  %extract.t = or i16 %16, 32640
  br label %57
17:
  %.not = icmp eq i32 %9, 0
  %18 = select i1 %.not, i64 0, i64 4611686018427387904
  %19 = or disjoint i64 %18, %6
  %.not39 = icmp eq i64 %19, 0
  %extract.t42 = trunc nuw i64 %4 to i16
  br i1 %.not39, label %57, label %20
20:
  %21 = tail call i64 @llvm.ctlz.i64(i64 %19, i1 true)
  %22 = trunc nuw nsw i64 %21 to i32
  %23 = add nsw i32 %22, -1
  %24 = tail call i32 @llvm.umax.i32(i32 %9, i32 1)
  %25 = sub nsw i32 %24, %23
  %26 = zext nneg i32 %23 to i64
  %27 = shl i64 %19, %26
  %28 = icmp slt i32 %25, 897
  br i1 %28, label %29, label %42
29:
  %30 = icmp slt i32 %25, 834
  br i1 %30, label %31, label %34
31:
  %32 = icmp ne i64 %27, 0
  %33 = zext i1 %32 to i64
  br label %.thread
34:
  %35 = sub nuw nsw i32 897, %25
  %36 = zext nneg i32 %35 to i64
  %37 = lshr i64 %27, %36
  %38 = shl i64 %37, %36
  %39 = icmp ne i64 %38, %27
  %40 = zext i1 %39 to i64
  %41 = or i64 %37, %40
  br label %.thread
42:
  %43 = add nsw i32 %25, -896
  %44 = icmp samesign ugt i32 %25, 1150
  br i1 %44, label %54, label %.thread
.thread:
  %.03346 = phi i32 [ %43, %42 ], [ 1, %34 ], [ 1, %31 ]
  %.03445 = phi i64 [ %27, %42 ], [ %41, %34 ], [ %33, %31 ]
  %45 = lshr i64 %.03445, 55
  %46 = and i64 %45, 1
  %47 = add i64 %.03445, 18014398509481983
  %48 = add i64 %47, %46
  %49 = add nsw i32 %.03346, -1
  %50 = zext nneg i32 %49 to i64
  %51 = shl nuw nsw i64 %50, 7
  %52 = lshr i64 %48, 55
  %53 = add nuw nsw i64 %52, %51
  br label %54
54:
  %55 = phi i64 [ %53, %.thread ], [ 32640, %42 ]
  %56 = or i64 %55, %4
  %extract.t41 = trunc nuw i64 %56 to i16
  br label %57
57:
  %.0.off0 = phi i16 [ %extract.t, %11 ], [ %extract.t41, %54 ], [ %extract.t42, %17 ]
  %58 = bitcast i16 %.0.off0 to bfloat
  ret bfloat %58
}
define dso_local bfloat @__trunctfbf2(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = lshr i128 %2, 112
  %4 = and i128 %3, 32768
  %5 = shl i128 %2, 14
  %6 = and i128 %5, 85070591730234615865843651857942036480
  %7 = trunc nuw nsw i128 %3 to i32
  %8 = and i32 %7, 32767
  %9 = icmp eq i32 %8, 32767
  br i1 %9, label %10, label %16
10:
  %11 = lshr i128 %5, 119
  %.not40 = icmp eq i128 %6, 0
  %12 = select i1 %.not40, i128 0, i128 64
  %13 = or i128 %11, %12
  %14 = or disjoint i128 %13, %4
  %15 = trunc nuw i128 %14 to i16
  %extract.t = or i16 %15, 32640
  br label %56
16:
  %.not = icmp eq i32 %8, 0
  %17 = select i1 %.not, i128 0, i128 85070591730234615865843651857942052864
  %18 = or disjoint i128 %17, %6
  %.not39 = icmp eq i128 %18, 0
  %extract.t42 = trunc nuw i128 %4 to i16
  br i1 %.not39, label %56, label %19
19:
  %20 = tail call i128 @llvm.ctlz.i128(i128 %18, i1 true)
  %21 = trunc nuw nsw i128 %20 to i32
  %22 = add nsw i32 %21, -1
  %23 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %24 = sub nsw i32 %23, %22
  %25 = zext nneg i32 %22 to i128
  %26 = shl i128 %18, %25
  %27 = icmp slt i32 %24, 16257
  br i1 %27, label %28, label %41
28:
  %29 = icmp slt i32 %24, 16130
  br i1 %29, label %30, label %33
30:
  %31 = icmp ne i128 %26, 0
  %32 = zext i1 %31 to i128
  br label %.thread
33:
  %34 = sub nuw nsw i32 16257, %24
  %35 = zext nneg i32 %34 to i128
  %36 = lshr i128 %26, %35
  %37 = shl i128 %36, %35
  %38 = icmp ne i128 %37, %26
  %39 = zext i1 %38 to i128
  %40 = or i128 %36, %39
  br label %.thread
41:
  %42 = add nsw i32 %24, -16256
  %43 = icmp samesign ugt i32 %24, 16510
  br i1 %43, label %53, label %.thread
.thread:
  %.03346 = phi i32 [ %42, %41 ], [ 1, %33 ], [ 1, %30 ]
  %.03445 = phi i128 [ %26, %41 ], [ %40, %33 ], [ %32, %30 ]
  %44 = lshr i128 %.03445, 119
  %45 = and i128 %44, 1
  %46 = add i128 %.03445, 332306998946228968225951765070086143
  %47 = add i128 %46, %45
  %48 = add nsw i32 %.03346, -1
  %49 = zext nneg i32 %48 to i128
  %50 = shl nuw nsw i128 %49, 7
  %51 = lshr i128 %47, 119
  %52 = add nuw nsw i128 %51, %50
  br label %53
53:
  %54 = phi i128 [ %52, %.thread ], [ 32640, %41 ]
  %55 = or i128 %54, %4
  %extract.t41 = trunc nuw i128 %55 to i16
  br label %56
56:
  %.0.off0 = phi i16 [ %extract.t, %10 ], [ %extract.t41, %53 ], [ %extract.t42, %16 ]
  %57 = bitcast i16 %.0.off0 to bfloat
  ret bfloat %57
}
define dso_local float @__truncdfsf2(double %0) nounwind {
  %2 = bitcast double %0 to i64
  %3 = lshr i64 %2, 32
  %4 = and i64 %3, 2147483648
  %5 = shl i64 %2, 10
  %6 = and i64 %5, 4611686018427386880
  %7 = lshr i64 %2, 52
  %8 = trunc nuw nsw i64 %7 to i32
  %9 = and i32 %8, 2047
  %10 = icmp eq i32 %9, 2047
  br i1 %10, label %11, label %17
11:
  %12 = lshr i64 %5, 39
  %.not40 = icmp eq i64 %6, 0
  %13 = select i1 %.not40, i64 0, i64 4194304
  %14 = or i64 %12, %13
  %15 = or disjoint i64 %14, %4
  %16 = trunc nuw i64 %15 to i32
  %extract.t = or i32 %16, 2139095040
  br label %57
17:
  %.not = icmp eq i32 %9, 0
  %18 = select i1 %.not, i64 0, i64 4611686018427387904
  %19 = or disjoint i64 %18, %6
  %.not39 = icmp eq i64 %19, 0
  %extract.t42 = trunc nuw i64 %4 to i32
  br i1 %.not39, label %57, label %20
20:
  %21 = tail call i64 @llvm.ctlz.i64(i64 %19, i1 true)
  %22 = trunc nuw nsw i64 %21 to i32
  %23 = add nsw i32 %22, -1
  %24 = tail call i32 @llvm.umax.i32(i32 %9, i32 1)
  %25 = sub nsw i32 %24, %23
  %26 = zext nneg i32 %23 to i64
  %27 = shl i64 %19, %26
  %28 = icmp slt i32 %25, 897
  br i1 %28, label %29, label %42
29:
  %30 = icmp slt i32 %25, 834
  br i1 %30, label %31, label %34
31:
  %32 = icmp ne i64 %27, 0
  %33 = zext i1 %32 to i64
  br label %.thread
34:
  %35 = sub nuw nsw i32 897, %25
  %36 = zext nneg i32 %35 to i64
  %37 = lshr i64 %27, %36
  %38 = shl i64 %37, %36
  %39 = icmp ne i64 %38, %27
  %40 = zext i1 %39 to i64
  %41 = or i64 %37, %40
  br label %.thread
42:
  %43 = add nsw i32 %25, -896
  %44 = icmp samesign ugt i32 %25, 1150
  br i1 %44, label %54, label %.thread
.thread:
  %.03346 = phi i32 [ %43, %42 ], [ 1, %34 ], [ 1, %31 ]
  %.03445 = phi i64 [ %27, %42 ], [ %41, %34 ], [ %33, %31 ]
  %45 = lshr i64 %.03445, 39
  %46 = and i64 %45, 1
  %47 = add i64 %.03445, 274877906943
  %48 = add i64 %47, %46
  %49 = add nsw i32 %.03346, -1
  %50 = zext nneg i32 %49 to i64
  %51 = shl nuw nsw i64 %50, 23
  %52 = lshr i64 %48, 39
  %53 = add nuw nsw i64 %52, %51
  br label %54
54:
  %55 = phi i64 [ %53, %.thread ], [ 2139095040, %42 ]
  %56 = or i64 %55, %4
  %extract.t41 = trunc nuw i64 %56 to i32
  br label %57
57:
  %.0.off0 = phi i32 [ %extract.t, %11 ], [ %extract.t41, %54 ], [ %extract.t42, %17 ]
  %58 = bitcast i32 %.0.off0 to float
  ret float %58
}
define dso_local float @__trunctfsf2(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = lshr i128 %2, 96
  %4 = and i128 %3, 2147483648
  %5 = shl i128 %2, 14
  %6 = and i128 %5, 85070591730234615865843651857942036480
  %7 = lshr i128 %2, 112
  %8 = trunc nuw nsw i128 %7 to i32
  %9 = and i32 %8, 32767
  %10 = icmp eq i32 %9, 32767
  br i1 %10, label %11, label %17
11:
  %12 = lshr i128 %5, 103
  %.not40 = icmp eq i128 %6, 0
  %13 = select i1 %.not40, i128 0, i128 4194304
  %14 = or i128 %12, %13
  %15 = or disjoint i128 %14, %4
  %16 = trunc nuw i128 %15 to i32
  %extract.t = or i32 %16, 2139095040
  br label %57
17:
  %.not = icmp eq i32 %9, 0
  %18 = select i1 %.not, i128 0, i128 85070591730234615865843651857942052864
  %19 = or disjoint i128 %18, %6
  %.not39 = icmp eq i128 %19, 0
  %extract.t42 = trunc nuw i128 %4 to i32
  br i1 %.not39, label %57, label %20
20:
  %21 = tail call i128 @llvm.ctlz.i128(i128 %19, i1 true)
  %22 = trunc nuw nsw i128 %21 to i32
  %23 = add nsw i32 %22, -1
  %24 = tail call i32 @llvm.umax.i32(i32 %9, i32 1)
  %25 = sub nsw i32 %24, %23
  %26 = zext nneg i32 %23 to i128
  %27 = shl i128 %19, %26
  %28 = icmp slt i32 %25, 16257
  br i1 %28, label %29, label %42
29:
  %30 = icmp slt i32 %25, 16130
  br i1 %30, label %31, label %34
31:
  %32 = icmp ne i128 %27, 0
  %33 = zext i1 %32 to i128
  br label %.thread
34:
  %35 = sub nuw nsw i32 16257, %25
  %36 = zext nneg i32 %35 to i128
  %37 = lshr i128 %27, %36
  %38 = shl i128 %37, %36
  %39 = icmp ne i128 %38, %27
  %40 = zext i1 %39 to i128
  %41 = or i128 %37, %40
  br label %.thread
42:
  %43 = add nsw i32 %25, -16256
  %44 = icmp samesign ugt i32 %25, 16510
  br i1 %44, label %54, label %.thread
.thread:
  %.03346 = phi i32 [ %43, %42 ], [ 1, %34 ], [ 1, %31 ]
  %.03445 = phi i128 [ %27, %42 ], [ %41, %34 ], [ %33, %31 ]
  %45 = lshr i128 %.03445, 103
  %46 = and i128 %45, 1
  %47 = add i128 %.03445, 5070602400912917605986812821503
  %48 = add i128 %47, %46
  %49 = add nsw i32 %.03346, -1
  %50 = zext nneg i32 %49 to i128
  %51 = shl nuw nsw i128 %50, 23
  %52 = lshr i128 %48, 103
  %53 = add nuw nsw i128 %52, %51
  br label %54
54:
  %55 = phi i128 [ %53, %.thread ], [ 2139095040, %42 ]
  %56 = or i128 %55, %4
  %extract.t41 = trunc nuw i128 %56 to i32
  br label %57
57:
  %.0.off0 = phi i32 [ %extract.t, %11 ], [ %extract.t41, %54 ], [ %extract.t42, %17 ]
  %58 = bitcast i32 %.0.off0 to float
  ret float %58
}
define dso_local double @__trunctfdf2(fp128 %0) nounwind {
  %2 = bitcast fp128 %0 to i128
  %3 = lshr i128 %2, 64
  %4 = and i128 %3, 9223372036854775808
  %5 = shl i128 %2, 14
  %6 = and i128 %5, 85070591730234615865843651857942036480
  %7 = lshr i128 %2, 112
  %8 = trunc nuw nsw i128 %7 to i32
  %9 = and i32 %8, 32767
  %10 = icmp eq i32 %9, 32767
  br i1 %10, label %11, label %17
11:
  %12 = lshr i128 %5, 74
  %.not40 = icmp eq i128 %6, 0
  %13 = select i1 %.not40, i128 0, i128 2251799813685248
  %14 = or i128 %12, %13
  %15 = or disjoint i128 %14, %4
  %16 = trunc nuw i128 %15 to i64
  %extract.t = or i64 %16, 9218868437227405312
  br label %57
17:
  %.not = icmp eq i32 %9, 0
  %18 = select i1 %.not, i128 0, i128 85070591730234615865843651857942052864
  %19 = or disjoint i128 %18, %6
  %.not39 = icmp eq i128 %19, 0
  %extract.t42 = trunc nuw i128 %4 to i64
  br i1 %.not39, label %57, label %20
20:
  %21 = tail call i128 @llvm.ctlz.i128(i128 %19, i1 true)
  %22 = trunc nuw nsw i128 %21 to i32
  %23 = add nsw i32 %22, -1
  %24 = tail call i32 @llvm.umax.i32(i32 %9, i32 1)
  %25 = sub nsw i32 %24, %23
  %26 = zext nneg i32 %23 to i128
  %27 = shl i128 %19, %26
  %28 = icmp slt i32 %25, 15361
  br i1 %28, label %29, label %42
29:
  %30 = icmp slt i32 %25, 15234
  br i1 %30, label %31, label %34
31:
  %32 = icmp ne i128 %27, 0
  %33 = zext i1 %32 to i128
  br label %.thread
34:
  %35 = sub nuw nsw i32 15361, %25
  %36 = zext nneg i32 %35 to i128
  %37 = lshr i128 %27, %36
  %38 = shl i128 %37, %36
  %39 = icmp ne i128 %38, %27
  %40 = zext i1 %39 to i128
  %41 = or i128 %37, %40
  br label %.thread
42:
  %43 = add nsw i32 %25, -15360
  %44 = icmp samesign ugt i32 %25, 17406
  br i1 %44, label %54, label %.thread
.thread:
  %.03346 = phi i32 [ %43, %42 ], [ 1, %34 ], [ 1, %31 ]
  %.03445 = phi i128 [ %27, %42 ], [ %41, %34 ], [ %33, %31 ]
  %45 = lshr i128 %.03445, 74
  %46 = and i128 %45, 1
  %47 = add i128 %.03445, 9444732965739290427391
  %48 = add i128 %47, %46
  %49 = add nsw i32 %.03346, -1
  %50 = zext nneg i32 %49 to i128
  %51 = shl nuw nsw i128 %50, 52
  %52 = lshr i128 %48, 74
  %53 = add nuw nsw i128 %52, %51
  br label %54
54:
  %55 = phi i128 [ %53, %.thread ], [ 9218868437227405312, %42 ]
  %56 = or i128 %55, %4
  %extract.t41 = trunc nuw i128 %56 to i64
  br label %57
57:
  %.0.off0 = phi i64 [ %extract.t, %11 ], [ %extract.t41, %54 ], [ %extract.t42, %17 ]
  %58 = bitcast i64 %.0.off0 to double
  ret double %58
}
define dso_local void @__fourge_start(ptr %0) nounwind {
  %2 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %3 = load i32, ptr %0, align 4
  %4 = getelementptr inbounds nuw ptr, ptr %2, i32 %3
  %5 = getelementptr inbounds nuw i8, ptr %4, i32 4
  store ptr %5, ptr @environ, align 4
  br label %6
6:
  %.040 = phi ptr [ %5, %1 ], [ %7, %6 ]
  %7 = getelementptr inbounds nuw i8, ptr %.040, i32 4
  %8 = load ptr, ptr %.040, align 4
  %.not = icmp eq ptr %8, null
  br i1 %.not, label %.preheader57, label %6
.preheader57:
  %.045 = phi ptr [ %17, %16 ], [ %7, %6 ]
  %.042 = phi i32 [ %.143, %16 ], [ 0, %6 ]
  %.041 = phi ptr [ %.155, %16 ], [ null, %6 ]
  %9 = load i32, ptr %.045, align 4
  switch i32 %9, label %16 [
    i32 0, label %.preheader56
    i32 3, label %.thread
    i32 5, label %13
  ]
.preheader56:
  %.not5059 = icmp eq i32 %.042, 0
  br i1 %.not5059, label %.preheader, label %.lr.ph62
.thread:
  %10 = getelementptr inbounds nuw i8, ptr %.045, i32 4
  %11 = load i32, ptr %10, align 4
  %12 = inttoptr i32 %11 to ptr
  br label %16
13:
  %14 = getelementptr inbounds nuw i8, ptr %.045, i32 4
  %15 = load i32, ptr %14, align 4
  br label %16
16:
  %.155 = phi ptr [ %.041, %13 ], [ %.041, %.preheader57 ], [ %12, %.thread ]
  %.143 = phi i32 [ %15, %13 ], [ %.042, %.preheader57 ], [ %.042, %.thread ]
  %17 = getelementptr inbounds nuw i8, ptr %.045, i32 8
  br label %.preheader57
.preheader:
  %.not5163 = icmp eq ptr @__init_array_start, @__init_array_end
  br i1 %.not5163, label %._crit_edge66, label %.lr.ph65
.lr.ph62:
  %.261 = phi ptr [ %48, %46 ], [ %.041, %.preheader56 ]
  %.24460 = phi i32 [ %47, %46 ], [ %.042, %.preheader56 ]
  %18 = load i32, ptr %.261, align 4
  %.not52 = icmp eq i32 %18, 7
  br i1 %.not52, label %19, label %46
19:
  %20 = getelementptr inbounds nuw i8, ptr %.261, i32 28
  %21 = load i32, ptr %20, align 4
  %spec.select = call i32 @llvm.usub.sat.i32(i32 %21, i32 1)
  %22 = getelementptr inbounds nuw i8, ptr %.261, i32 20
  %23 = load i32, ptr %22, align 4
  %24 = add i32 %23, %spec.select
  %25 = xor i32 %spec.select, -1
  %26 = and i32 %24, %25
  %27 = add i32 %26, %spec.select
  %28 = alloca i8, i32 %27, align 16
  %29 = ptrtoint ptr %28 to i32
  %30 = add i32 %spec.select, %29
  %31 = and i32 %30, %25
  %32 = inttoptr i32 %31 to ptr
  %.not67 = icmp eq i32 %26, 0
  br i1 %.not67, label %._crit_edge, label %.lr.ph
.lr.ph:
  %33 = getelementptr inbounds nuw i8, ptr %.261, i32 16
  %34 = getelementptr inbounds nuw i8, ptr %.261, i32 8
  br label %35
._crit_edge:
  call void @__fourge_set_thread(ptr %32, i32 %26)
  br label %46
35:
  %.03958 = phi i32 [ 0, %.lr.ph ], [ %45, %42 ]
  %36 = load i32, ptr %33, align 4
  %37 = icmp ult i32 %.03958, %36
  br i1 %37, label %38, label %42
38:
  %39 = load ptr, ptr %34, align 4
  %40 = getelementptr inbounds nuw i8, ptr %39, i32 %.03958
  %41 = load i8, ptr %40, align 1
  br label %42
42:
  %43 = phi i8 [ %41, %38 ], [ 0, %35 ]
  %44 = getelementptr inbounds nuw i8, ptr %32, i32 %.03958
  store i8 %43, ptr %44, align 1
  %45 = add nuw i32 %.03958, 1
  %exitcond.not = icmp eq i32 %45, %26
  br i1 %exitcond.not, label %._crit_edge, label %35
46:
  %47 = add i32 %.24460, -1
  %48 = getelementptr inbounds nuw i8, ptr %.261, i32 32
  %.not50 = icmp eq i32 %47, 0
  br i1 %.not50, label %.preheader, label %.lr.ph62
._crit_edge66:
  %49 = load i32, ptr %0, align 4
  %50 = load ptr, ptr @environ, align 4
  %51 = call i32 @main(i32 %49, ptr %2, ptr %50)
  call void @exit(i32 %51)
  unreachable
.lr.ph65:
  %.064 = phi ptr [ %53, %.lr.ph65 ], [ @__init_array_start, %.preheader ]
  %52 = load ptr, ptr %.064, align 4
  call void %52()
  %53 = getelementptr inbounds nuw i8, ptr %.064, i32 4
  %.not51 = icmp eq ptr %53, @__init_array_end
  br i1 %.not51, label %._crit_edge66, label %.lr.ph65
}
declare dso_local void @__fourge_set_thread(ptr, i32)
define dso_local void @exit(i32 %0) nounwind {
  %2 = load ptr, ptr @__fourge_at_exit, align 4
  %.not = icmp eq ptr %2, null
  br i1 %.not, label %4, label %3
3:
  tail call void %2()
  br label %4
4:
  %.not34 = icmp eq ptr @__fini_array_end, @__fini_array_start
  br i1 %.not34, label %._crit_edge, label %.lr.ph
._crit_edge:
  tail call void @_exit(i32 %0)
  unreachable
.lr.ph:
  %.05 = phi ptr [ %5, %.lr.ph ], [ @__fini_array_end, %4 ]
  %5 = getelementptr inbounds i8, ptr %.05, i32 -4
  %6 = load ptr, ptr %5, align 4
  tail call void %6()
  %.not3 = icmp eq ptr %5, @__fini_array_start
  br i1 %.not3, label %._crit_edge, label %.lr.ph
}
declare dso_local i32 @main(i32, ptr, ptr)
declare dso_local void @_exit(i32)
define dso_local void @_Exit(i32 %0) nounwind {
  tail call void @_exit(i32 %0)
  unreachable
}
define dso_local void @abort() nounwind {
  tail call void @__fourge_abort()
  unreachable
}
declare dso_local void @__fourge_abort()
define dso_local void @_Unwind_Resume(ptr %0) nounwind {
  tail call void @abort()
  unreachable
}
define dso_local i32 @__cxa_atexit(ptr %0, ptr %1, ptr %2) nounwind {
  %4 = tail call ptr @malloc(i32 12)
  %.not = icmp eq ptr %4, null
  br i1 %.not, label %7, label %5
5:
  %6 = load ptr, ptr @__fourge_handlers, align 4
  store ptr %0, ptr %4, align 4
  %.sroa.2.0..sroa_idx = getelementptr inbounds nuw i8, ptr %4, i32 4
  store ptr %1, ptr %.sroa.2.0..sroa_idx, align 4
  %.sroa.3.0..sroa_idx = getelementptr inbounds nuw i8, ptr %4, i32 8
  store ptr %6, ptr %.sroa.3.0..sroa_idx, align 4
  store ptr %4, ptr @__fourge_handlers, align 4
  store ptr @run_handlers, ptr @__fourge_at_exit, align 4
  br label %7
7:
  %.0 = phi i32 [ 0, %5 ], [ -1, %3 ]
  ret i32 %.0
}
define internal void @run_handlers() nounwind {
  %1 = load ptr, ptr @__fourge_handlers, align 4
  %.not3 = icmp eq ptr %1, null
  br i1 %.not3, label %._crit_edge, label %.lr.ph
._crit_edge:
  ret void
.lr.ph:
  %2 = phi ptr [ %8, %.lr.ph ], [ %1, %0 ]
  %3 = getelementptr inbounds nuw i8, ptr %2, i32 8
  %4 = load ptr, ptr %3, align 4
  store ptr %4, ptr @__fourge_handlers, align 4
  %5 = load ptr, ptr %2, align 4
  %6 = getelementptr inbounds nuw i8, ptr %2, i32 4
  %7 = load ptr, ptr %6, align 4
  tail call void %5(ptr %7)
  %8 = load ptr, ptr @__fourge_handlers, align 4
  %.not = icmp eq ptr %8, null
  br i1 %.not, label %._crit_edge, label %.lr.ph
}
define dso_local i32 @atexit(ptr %0) nounwind {
  %2 = tail call ptr @malloc(i32 12)
  %.not.i = icmp eq ptr %2, null
  br i1 %.not.i, label %__cxa_atexit.exit, label %3
3:
  %4 = load ptr, ptr @__fourge_handlers, align 4
  store ptr %0, ptr %2, align 4
  %.sroa.2.0..sroa_idx.i = getelementptr inbounds nuw i8, ptr %2, i32 4
  store ptr null, ptr %.sroa.2.0..sroa_idx.i, align 4
  %.sroa.3.0..sroa_idx.i = getelementptr inbounds nuw i8, ptr %2, i32 8
  store ptr %4, ptr %.sroa.3.0..sroa_idx.i, align 4
  store ptr %2, ptr @__fourge_handlers, align 4
  store ptr @run_handlers, ptr @__fourge_at_exit, align 4
  br label %__cxa_atexit.exit
__cxa_atexit.exit:
  %.0.i = phi i32 [ 0, %3 ], [ -1, %1 ]
  ret i32 %.0.i
}
define dso_local ptr @__errno_location() nounwind {
  ret ptr @__fourge_errno
}
define dso_local void @__assert_fail(ptr %0, ptr %1, i32 %2, ptr %3) nounwind {
  %5 = tail call i32 (ptr, ptr, ...) @fprintf(ptr @.compoundliteral.2, ptr @.str, ptr %1, i32 %2, ptr %3, ptr %0)
  tail call void @abort()
  unreachable
}
define dso_local i32 @fprintf(ptr %0, ptr %1, ...) nounwind {
  %3 = alloca [256 x i8], align 1
  %4 = alloca %struct.List, align 4
  call void @llvm.va_start.p0(ptr %4)
  %5 = load i32, ptr %0, align 4
  %6 = call i32 @__fourge_format(i32 %5, ptr %3, i32 256, ptr %1, ptr %4)
  ret i32 %6
}
define dso_local i32 @read(i32 %0, ptr %1, i32 %2) nounwind {
  %4 = tail call i32 @__fourge_read(i32 %0, ptr %1, i32 %2)
  %5 = tail call i32 @llvm.smax.i32(i32 %4, i32 -1)
  ret i32 %5
}
declare dso_local i32 @__fourge_read(i32, ptr, i32)
define dso_local i32 @write(i32 %0, ptr %1, i32 %2) nounwind {
  %4 = tail call i32 @__fourge_write(i32 %0, ptr %1, i32 %2)
  %5 = tail call i32 @llvm.smax.i32(i32 %4, i32 -1)
  ret i32 %5
}
declare dso_local i32 @__fourge_write(i32, ptr, i32)
define dso_local void @__fourge_put(ptr %0, i32 %1, i32 %2) nounwind {
  %4 = icmp sgt i32 %2, 0
  br i1 %4, label %.lr.ph, label %._crit_edge
.lr.ph:
  %5 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %6 = getelementptr inbounds nuw i8, ptr %0, i32 8
  %7 = getelementptr inbounds nuw i8, ptr %0, i32 12
  %8 = trunc i32 %1 to i8
  %9 = getelementptr inbounds nuw i8, ptr %0, i32 16
  br label %10
10:
  %.011 = phi i32 [ %2, %.lr.ph ], [ %21, %.thread ]
  %11 = load ptr, ptr %5, align 4
  %12 = load ptr, ptr %6, align 4
  %13 = icmp eq ptr %11, %12
  br i1 %13, label %14, label %.thread17
14:
  %15 = load i32, ptr %7, align 4
  %16 = icmp sgt i32 %15, -1
  br i1 %16, label %17, label %.thread
17:
  tail call void @flush(ptr %0)
  %.pre = load ptr, ptr %5, align 4
  %.pre12 = load ptr, ptr %6, align 4
  %18 = icmp eq ptr %.pre, %.pre12
  br i1 %18, label %.thread, label %.thread17
.thread17:
  %19 = phi ptr [ %.pre, %17 ], [ %11, %10 ]
  %20 = getelementptr inbounds nuw i8, ptr %19, i32 1
  store ptr %20, ptr %5, align 4
  store i8 %8, ptr %19, align 1
  br label %.thread
.thread:
  %21 = add nsw i32 %.011, -1
  %22 = load i32, ptr %9, align 4
  %23 = add i32 %22, 1
  store i32 %23, ptr %9, align 4
  %24 = icmp sgt i32 %.011, 1
  br i1 %24, label %10, label %._crit_edge
._crit_edge:
  ret void
}
define internal void @flush(ptr %0) unnamed_addr nounwind {
  %2 = getelementptr inbounds nuw i8, ptr %0, i32 12
  %3 = load i32, ptr %2, align 4
  %4 = load ptr, ptr %0, align 4
  %5 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %6 = load ptr, ptr %5, align 4
  %7 = ptrtoint ptr %6 to i32
  %8 = ptrtoint ptr %4 to i32
  %9 = sub i32 %7, %8
  %.not.i = icmp eq i32 %9, 0
  br i1 %.not.i, label %write_all.exit, label %.lr.ph.i
10:
  %11 = add i32 %15, %.01116.i
  %12 = icmp ult i32 %11, %9
  br i1 %12, label %.lr.ph.i, label %write_all.exit.loopexit
.lr.ph.i:
  %.01116.i = phi i32 [ %11, %10 ], [ 0, %1 ]
  %13 = getelementptr inbounds i8, ptr %4, i32 %.01116.i
  %14 = sub nuw i32 %9, %.01116.i
  %15 = tail call i32 @__fourge_write(i32 %3, ptr %13, i32 %14)
  %16 = icmp slt i32 %15, 1
  br i1 %16, label %write_all.exit.loopexit, label %10
write_all.exit.loopexit:
  %.ph = phi i32 [ %9, %10 ], [ -1, %.lr.ph.i ]
  %.pre = load ptr, ptr %0, align 4
  %17 = lshr i32 %.ph, 31
  br label %write_all.exit
write_all.exit:
  %18 = phi ptr [ %4, %1 ], [ %.pre, %write_all.exit.loopexit ]
  %.lobit = phi i32 [ 0, %1 ], [ %17, %write_all.exit.loopexit ]
  %19 = getelementptr inbounds nuw i8, ptr %0, i32 20
  %20 = load i32, ptr %19, align 4
  %21 = or i32 %20, %.lobit
  store i32 %21, ptr %19, align 4
  store ptr %18, ptr %5, align 4
  ret void
}
define dso_local i32 @__fourge_put_prefix(ptr %0, ptr %1, ptr %2, i32 %3) nounwind {
  %5 = getelementptr inbounds nuw i8, ptr %1, i32 4
  %6 = load i32, ptr %5, align 4
  %7 = sub i32 %6, %3
  %8 = load i8, ptr %2, align 1
  %.not23 = icmp eq i8 %8, 0
  br i1 %.not23, label %._crit_edge, label %.lr.ph
._crit_edge:
  %.018.lcssa = phi i32 [ %7, %4 ], [ %13, %.lr.ph ]
  %9 = load i32, ptr %1, align 4
  %10 = and i32 %9, 73728
  %.not20 = icmp eq i32 %10, 0
  %11 = select i1 %.not20, i32 %.018.lcssa, i32 0
  tail call void @__fourge_put(ptr %0, i32 32, i32 %11)
  %12 = load i8, ptr %2, align 1
  %.not2126 = icmp eq i8 %12, 0
  br i1 %.not2126, label %._crit_edge30, label %.lr.ph29
.lr.ph:
  %.01725 = phi ptr [ %14, %.lr.ph ], [ %2, %4 ]
  %.01824 = phi i32 [ %13, %.lr.ph ], [ %7, %4 ]
  %13 = add i32 %.01824, -1
  %14 = getelementptr inbounds nuw i8, ptr %.01725, i32 1
  %15 = load i8, ptr %14, align 1
  %.not = icmp eq i8 %15, 0
  br i1 %.not, label %._crit_edge, label %.lr.ph
.lr.ph29:
  %16 = phi i8 [ %19, %.lr.ph29 ], [ %12, %._crit_edge ]
  %.027 = phi ptr [ %17, %.lr.ph29 ], [ %2, %._crit_edge ]
  %17 = getelementptr inbounds nuw i8, ptr %.027, i32 1
  %18 = zext i8 %16 to i32
  tail call void @__fourge_put(ptr %0, i32 %18, i32 1)
  %19 = load i8, ptr %17, align 1
  %.not21 = icmp eq i8 %19, 0
  br i1 %.not21, label %._crit_edge30, label %.lr.ph29
._crit_edge30:
  %20 = icmp eq i32 %10, 65536
  %21 = select i1 %20, i32 %.018.lcssa, i32 0
  tail call void @__fourge_put(ptr %0, i32 48, i32 %21)
  %22 = and i32 %9, 8192
  %.not22 = icmp eq i32 %22, 0
  %23 = select i1 %.not22, i32 0, i32 %.018.lcssa
  ret i32 %23
}
define dso_local void @__fourge_format_no_float(ptr %0, ptr %1, ptr %2) nounwind {
  ret void
}
define dso_local i32 @__fourge_format(i32 %0, ptr %1, i32 %2, ptr %3, ptr %4) nounwind {
  %6 = alloca [24 x i8], align 1
  %7 = alloca [3 x i8], align 1
  %8 = alloca %struct.Sink, align 4
  %9 = alloca %struct.Conversion, align 4
  store ptr %1, ptr %8, align 4
  %10 = getelementptr inbounds nuw i8, ptr %8, i32 4
  store ptr %1, ptr %10, align 4
  %11 = getelementptr inbounds nuw i8, ptr %8, i32 8
  %12 = getelementptr inbounds nuw i8, ptr %1, i32 %2
  store ptr %12, ptr %11, align 4
  %13 = getelementptr inbounds nuw i8, ptr %8, i32 12
  store i32 %0, ptr %13, align 4
  %14 = getelementptr inbounds nuw i8, ptr %8, i32 16
  store i32 0, ptr %14, align 4
  %15 = getelementptr inbounds nuw i8, ptr %8, i32 20
  store i32 0, ptr %15, align 4
  %16 = getelementptr inbounds nuw i8, ptr %9, i32 4
  %17 = getelementptr inbounds nuw i8, ptr %9, i32 8
  %18 = getelementptr inbounds nuw i8, ptr %9, i32 13
  %19 = getelementptr inbounds nuw i8, ptr %9, i32 12
  %20 = getelementptr inbounds nuw i8, ptr %6, i32 24
  %21 = getelementptr inbounds nuw i8, ptr %7, i32 1
  %22 = ptrtoint ptr %20 to i32
  %23 = getelementptr inbounds nuw i8, ptr %6, i32 23
  br label %24
24:
  %.038 = phi ptr [ %3, %5 ], [ %181, %180 ]
  %25 = load i8, ptr %.038, align 1
  switch i8 %25, label %26 [
    i8 0, label %.loopexit
    i8 37, label %28
  ]
26:
  %27 = zext i8 %25 to i32
  call void @__fourge_put(ptr %8, i32 %27, i32 1)
  br label %180
28:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %9, ptr align 4 @__const.__fourge_format.conversion, i32 16, i1 false)
  %29 = getelementptr inbounds nuw i8, ptr %.038, i32 1
  %30 = load i8, ptr %29, align 1
  %31 = zext i8 %30 to i32
  %32 = add nsw i32 %31, -32
  %33 = icmp ult i32 %32, 32
  br i1 %33, label %.lr.ph, label %.critedge
.lr.ph:
  %34 = phi i32 [ %44, %39 ], [ %32, %28 ]
  %35 = phi ptr [ %41, %39 ], [ %29, %28 ]
  %36 = phi i32 [ %40, %39 ], [ 0, %28 ]
  %37 = shl nuw i32 1, %34
  %38 = and i32 %37, 75785
  %.not49 = icmp eq i32 %38, 0
  br i1 %.not49, label %.critedge, label %39
39:
  %40 = or i32 %36, %37
  store i32 %40, ptr %9, align 4
  %41 = getelementptr inbounds nuw i8, ptr %35, i32 1
  %42 = load i8, ptr %41, align 1
  %43 = zext i8 %42 to i32
  %44 = add nsw i32 %43, -32
  %45 = icmp ult i32 %44, 32
  br i1 %45, label %.lr.ph, label %.critedge
.critedge:
  %.lcssa = phi ptr [ %29, %28 ], [ %41, %39 ], [ %35, %.lr.ph ]
  %46 = call ptr @read_count(ptr %.lcssa, ptr %16, ptr %4)
  %47 = load i32, ptr %16, align 4
  %48 = icmp slt i32 %47, 0
  br i1 %48, label %49, label %53
49:
  %50 = sub i32 0, %47
  store i32 %50, ptr %16, align 4
  %51 = load i32, ptr %9, align 4
  %52 = or i32 %51, 8192
  store i32 %52, ptr %9, align 4
  br label %53
53:
  %54 = load i8, ptr %46, align 1
  %55 = icmp eq i8 %54, 46
  br i1 %55, label %56, label %.preheader
56:
  %57 = getelementptr inbounds nuw i8, ptr %46, i32 1
  %58 = call ptr @read_count(ptr %57, ptr %17, ptr %4)
  br label %.preheader
.preheader:
  %.4.ph = phi ptr [ %46, %53 ], [ %58, %56 ]
  br label %59
59:
  %.4 = phi ptr [ %73, %72 ], [ %.4.ph, %.preheader ]
  %.037 = phi i32 [ %.1, %72 ], [ 32, %.preheader ]
  %60 = load i8, ptr %.4, align 1
  switch i8 %60, label %74 [
    i8 104, label %61
    i8 108, label %66
    i8 122, label %66
    i8 116, label %66
    i8 106, label %71
    i8 76, label %71
  ]
61:
  %62 = getelementptr inbounds i8, ptr %.4, i32 -1
  %63 = load i8, ptr %62, align 1
  %64 = icmp eq i8 %63, 104
  %65 = select i1 %64, i32 8, i32 16
  br label %72
66:
  %67 = getelementptr inbounds i8, ptr %.4, i32 -1
  %68 = load i8, ptr %67, align 1
  %69 = icmp eq i8 %68, 108
  %70 = select i1 %69, i32 64, i32 32
  br label %72
71:
  store i8 1, ptr %18, align 1
  br label %72
72:
  %.1 = phi i32 [ %65, %61 ], [ %70, %66 ], [ 64, %71 ]
  %73 = getelementptr inbounds nuw i8, ptr %.4, i32 1
  br label %59
74:
  store i8 %60, ptr %19, align 4
  %.not50 = icmp eq i8 %60, 0
  br i1 %.not50, label %179, label %75
75:
  %76 = load i8, ptr %.4, align 1
  switch i8 %76, label %78 [
    i8 112, label %77
    i8 115, label %77
  ]
77:
  br label %78
78:
  %.2 = phi i32 [ 32, %77 ], [ %.037, %75 ]
  %79 = icmp eq i8 %76, 112
  br i1 %79, label %80, label %83
80:
  store i8 120, ptr %19, align 4
  %81 = load i32, ptr %9, align 4
  %82 = or i32 %81, 8
  store i32 %82, ptr %9, align 4
  %.pre = load i8, ptr %.4, align 1
  br label %83
83:
  %84 = phi i8 [ 120, %80 ], [ %60, %78 ]
  %85 = phi i8 [ %.pre, %80 ], [ %76, %78 ]
  %86 = or i8 %85, 32
  %87 = icmp eq i8 %86, 97
  %88 = add i8 %86, -101
  %89 = icmp ult i8 %88, 3
  %or.cond = or i1 %87, %89
  br i1 %or.cond, label %90, label %91
90:
  call void @__fourge_format_float(ptr %8, ptr %9, ptr %4)
  br label %.thread
91:
  call void @llvm.memset.p0.i32(ptr align 1 %7, i8 0, i32 3, i1 false)
  %92 = zext i8 %84 to i32
  %93 = icmp eq i8 %84, 37
  br i1 %93, label %.thread78.i, label %94
94:
  %95 = icmp eq i32 %.2, 64
  br i1 %95, label %96, label %98
96:
  %97 = va_arg ptr %4, i64
  br label %101
98:
  %99 = va_arg ptr %4, i32
  %100 = sext i32 %99 to i64
  br label %101
101:
  %102 = phi i64 [ %100, %98 ], [ %97, %96 ]
  %extract.t.i = trunc i64 %102 to i8
  switch i8 %84, label %112 [
    i8 115, label %103
    i8 99, label %.thread78.i
  ]
103:
  %.not68.i = icmp eq i64 %102, 0
  %104 = trunc i64 %102 to i32
  %105 = inttoptr i32 %104 to ptr
  %106 = select i1 %.not68.i, ptr @.str.4, ptr %105
  %107 = load i32, ptr %17, align 4
  %.not6984.i = icmp eq i32 %107, 0
  br i1 %.not6984.i, label %.critedge.i, label %.lr.ph.preheader.i
.lr.ph.preheader.i:
  %scevgep.i = getelementptr i8, ptr %106, i32 %107
  br label %.lr.ph.i
.lr.ph.i:
  %.086.i = phi ptr [ %110, %109 ], [ %106, %.lr.ph.preheader.i ]
  %.06585.i = phi i32 [ %111, %109 ], [ %107, %.lr.ph.preheader.i ]
  %108 = load i8, ptr %.086.i, align 1
  %.not70.i = icmp eq i8 %108, 0
  br i1 %.not70.i, label %.critedge.i, label %109
109:
  %110 = getelementptr inbounds nuw i8, ptr %.086.i, i32 1
  %111 = add i32 %.06585.i, -1
  %.not69.i = icmp eq i32 %111, 0
  br i1 %.not69.i, label %.critedge.i, label %.lr.ph.i
.thread78.i:
  %.off0.i = phi i8 [ %extract.t.i, %101 ], [ 37, %91 ]
  store i8 %.off0.i, ptr %23, align 1
  br label %.critedge.i
112:
  %113 = icmp eq i8 %84, 111
  %114 = and i32 %92, 223
  %115 = icmp eq i32 %114, 88
  %116 = select i1 %115, i32 16, i32 10
  %117 = select i1 %113, i32 8, i32 %116
  %118 = sub nuw nsw i32 64, %.2
  %119 = zext nneg i32 %118 to i64
  %120 = lshr i64 -1, %119
  switch i8 %84, label %.thread79.i [
    i8 105, label %121
    i8 100, label %121
  ]
121:
  %122 = and i64 %102, %120
  %123 = lshr i64 9223372036854775807, %119
  %124 = icmp ugt i64 %122, %123
  %cond.fr.i = freeze i1 %124
  %125 = sub i64 0, %102
  %spec.select81.i = select i1 %cond.fr.i, i64 %125, i64 %102
  %126 = xor i1 %cond.fr.i, true
  br label %.thread79.i
.thread79.i:
  %.not.i.i = phi i1 [ %126, %121 ], [ true, %112 ]
  %127 = phi i64 [ %spec.select81.i, %121 ], [ %102, %112 ]
  %128 = load i32, ptr %9, align 4
  %129 = and i32 %128, 8
  %130 = and i64 %127, %120
  switch i8 %84, label %138 [
    i8 105, label %131
    i8 100, label %131
  ]
131:
  br i1 %.not.i.i, label %132, label %sign_of.exit.i
132:
  %133 = and i32 %128, 2048
  %.not2.i.i = icmp eq i32 %133, 0
  br i1 %.not2.i.i, label %134, label %sign_of.exit.i
134:
  %.tr.i.i = trunc i32 %128 to i8
  %135 = shl i8 %.tr.i.i, 5
  %136 = and i8 %135, 32
  br label %sign_of.exit.i
sign_of.exit.i:
  %137 = phi i8 [ 45, %131 ], [ %136, %134 ], [ 43, %132 ]
  store i8 %137, ptr %7, align 1
  br label %138
138:
  %139 = icmp ne i32 %129, 0
  %or.cond.i = and i1 %115, %139
  %140 = icmp ne i64 %130, 0
  %or.cond3.i = select i1 %or.cond.i, i1 %140, i1 false
  br i1 %or.cond3.i, label %.thread.i, label %141
.thread.i:
  store i8 48, ptr %7, align 1
  store i8 %84, ptr %21, align 1
  br label %.preheader.lr.ph.i
141:
  %.not89.i = icmp eq i64 %130, 0
  br i1 %.not89.i, label %._crit_edge.i, label %.preheader.lr.ph.i
.preheader.lr.ph.i:
  %142 = add nuw nsw i32 %92, 223
  br label %.preheader.i
.preheader.i:
  %.16291.i = phi ptr [ %20, %.preheader.lr.ph.i ], [ %158, %take_digit.exit.i ]
  %.07790.i = phi i64 [ %130, %.preheader.lr.ph.i ], [ %152, %take_digit.exit.i ]
  br label %143
143:
  %.012.i.i = phi i32 [ %.decomposed, %143 ], [ 0, %.preheader.i ]
  %.01011.i.i = phi i32 [ %154, %143 ], [ 0, %.preheader.i ]
  %144 = phi i64 [ %152, %143 ], [ %.07790.i, %.preheader.i ]
  %145 = shl nuw nsw i32 %.012.i.i, 16
  %146 = lshr i64 %144, 48
  %147 = trunc nuw nsw i64 %146 to i32
  %148 = or disjoint i32 %145, %147
  %149 = shl i64 %144, 16
  %.frozen = freeze i32 %148
  %150 = udiv i32 %.frozen, %117
  %151 = zext nneg i32 %150 to i64
  %152 = or i64 %149, %151
  %153 = mul i32 %150, %117
  %.decomposed = sub i32 %.frozen, %153
  %154 = add nuw nsw i32 %.01011.i.i, 1
  %exitcond.not.i.i = icmp eq i32 %154, 4
  br i1 %exitcond.not.i.i, label %take_digit.exit.i, label %143
take_digit.exit.i:
  %155 = icmp samesign ult i32 %.decomposed, 10
  %spec.select.i = select i1 %155, i32 48, i32 %142
  %156 = add nuw nsw i32 %spec.select.i, %.decomposed
  %157 = trunc i32 %156 to i8
  %158 = getelementptr inbounds i8, ptr %.16291.i, i32 -1
  store i8 %157, ptr %158, align 1
  %.not.i = icmp eq i64 %152, 0
  br i1 %.not.i, label %._crit_edge.i, label %.preheader.i
._crit_edge.i:
  %.162.lcssa.i = phi ptr [ %20, %141 ], [ %158, %take_digit.exit.i ]
  %159 = load i32, ptr %17, align 4
  %160 = icmp slt i32 %159, 0
  br i1 %160, label %161, label %162
161:
  store i32 1, ptr %17, align 4
  br label %164
162:
  %163 = and i32 %128, -65537
  store i32 %163, ptr %9, align 4
  br label %164
164:
  %165 = phi i32 [ %159, %162 ], [ 1, %161 ]
  %166 = ptrtoint ptr %.162.lcssa.i to i32
  %.neg.i = sub i32 %166, %22
  %167 = add i32 %165, %.neg.i
  %168 = icmp slt i32 %167, 1
  %169 = and i1 %113, %139
  %170 = zext i1 %169 to i32
  %.164.i = select i1 %168, i32 %170, i32 %167
  br label %.critedge.i
.critedge.i:
  %.063.i = phi i32 [ %.164.i, %164 ], [ 0, %.thread78.i ], [ 0, %103 ], [ 0, %.lr.ph.i ], [ 0, %109 ]
  %.061.i = phi ptr [ %.162.lcssa.i, %164 ], [ %23, %.thread78.i ], [ %106, %103 ], [ %106, %.lr.ph.i ], [ %106, %109 ]
  %.1.i = phi ptr [ %20, %164 ], [ %20, %.thread78.i ], [ %106, %103 ], [ %scevgep.i, %109 ], [ %.086.i, %.lr.ph.i ]
  %171 = ptrtoint ptr %.1.i to i32
  %172 = ptrtoint ptr %.061.i to i32
  %173 = sub i32 %.063.i, %172
  %174 = add i32 %173, %171
  %175 = call i32 @__fourge_put_prefix(ptr %8, ptr %9, ptr %7, i32 %174)
  call void @__fourge_put(ptr %8, i32 48, i32 %.063.i)
  %.not7193.i = icmp eq ptr %.061.i, %.1.i
  br i1 %.not7193.i, label %convert.exit, label %.lr.ph95.i
.lr.ph95.i:
  %.294.i = phi ptr [ %176, %.lr.ph95.i ], [ %.061.i, %.critedge.i ]
  %176 = getelementptr inbounds nuw i8, ptr %.294.i, i32 1
  %177 = load i8, ptr %.294.i, align 1
  %178 = zext i8 %177 to i32
  call void @__fourge_put(ptr %8, i32 %178, i32 1)
  %.not71.i = icmp eq ptr %176, %.1.i
  br i1 %.not71.i, label %convert.exit, label %.lr.ph95.i
convert.exit:
  call void @__fourge_put(ptr %8, i32 32, i32 %175)
  br label %.thread
.thread:
  br label %180
179:
  br label %.loopexit
180:
  %.139 = phi ptr [ %.038, %26 ], [ %.4, %.thread ]
  %181 = getelementptr inbounds nuw i8, ptr %.139, i32 1
  br label %24
.loopexit:
  %182 = icmp sgt i32 %0, -1
  br i1 %182, label %183, label %184
183:
  call void @flush(ptr %8)
  br label %187
184:
  %.not51 = icmp eq ptr %1, null
  br i1 %.not51, label %187, label %185
185:
  %186 = load ptr, ptr %10, align 4
  store i8 0, ptr %186, align 1
  br label %187
187:
  %188 = load i32, ptr %15, align 4
  %.not52 = icmp eq i32 %188, 0
  %189 = load i32, ptr %14, align 4
  %190 = select i1 %.not52, i32 %189, i32 -1
  ret i32 %190
}
define internal ptr @read_count(ptr %0, ptr %1, ptr %2) unnamed_addr nounwind {
  %4 = load i8, ptr %0, align 1
  %5 = icmp eq i8 %4, 42
  br i1 %5, label %6, label %9
6:
  %7 = va_arg ptr %2, i32
  store i32 %7, ptr %1, align 4
  %8 = getelementptr inbounds nuw i8, ptr %0, i32 1
  br label %.loopexit
9:
  store i32 0, ptr %1, align 4
  %10 = load i8, ptr %0, align 1
  %11 = zext i8 %10 to i32
  %12 = add nsw i32 %11, -48
  %13 = icmp ult i32 %12, 10
  br i1 %13, label %.lr.ph, label %.loopexit
.lr.ph:
  %14 = phi i32 [ %17, %.lr.ph ], [ 0, %9 ]
  %15 = phi i32 [ %21, %.lr.ph ], [ %12, %9 ]
  %.01214 = phi ptr [ %18, %.lr.ph ], [ %0, %9 ]
  %16 = mul i32 %14, 10
  %17 = add i32 %16, %15
  store i32 %17, ptr %1, align 4
  %18 = getelementptr inbounds nuw i8, ptr %.01214, i32 1
  %19 = load i8, ptr %18, align 1
  %20 = zext i8 %19 to i32
  %21 = add nsw i32 %20, -48
  %22 = icmp ult i32 %21, 10
  br i1 %22, label %.lr.ph, label %.loopexit
.loopexit:
  %.0 = phi ptr [ %8, %6 ], [ %0, %9 ], [ %18, %.lr.ph ]
  ret ptr %.0
}
define dso_local void @__fourge_format_float(ptr %0, ptr %1, ptr %2) nounwind {
  %4 = alloca %struct.Decimal, align 4
  %5 = alloca [8 x i8], align 1
  %6 = alloca [8 x i8], align 1
  %7 = alloca %struct.Value, align 8
  %8 = alloca [4 x i8], align 1
  %9 = getelementptr inbounds nuw i8, ptr %1, i32 13
  %10 = load i8, ptr %9, align 1
  %.not = icmp eq i8 %10, 0
  %11 = select i1 %.not, ptr @__fourge_next_double, ptr @__fourge_next_long_double
  call void %11(ptr %7, ptr %2)
  %12 = getelementptr inbounds nuw i8, ptr %7, i32 24
  %13 = load i32, ptr %12, align 8
  %.not.i = icmp eq i32 %13, 0
  br i1 %.not.i, label %14, label %sign_of.exit
14:
  %15 = load i32, ptr %1, align 4
  %16 = and i32 %15, 2048
  %.not2.i = icmp eq i32 %16, 0
  br i1 %.not2.i, label %17, label %sign_of.exit
17:
  %.tr.i = trunc i32 %15 to i8
  %18 = shl i8 %.tr.i, 5
  %19 = and i8 %18, 32
  br label %sign_of.exit
sign_of.exit:
  %20 = phi i8 [ 45, %3 ], [ %19, %17 ], [ 43, %14 ]
  store i8 %20, ptr %8, align 1
  br label %21
21:
  %.idx = phi i32 [ 1, %sign_of.exit ], [ %.add, %21 ]
  %.ptr = getelementptr inbounds nuw i8, ptr %8, i32 %.idx
  store i8 0, ptr %.ptr, align 1
  %.add = add nuw nsw i32 %.idx, 1
  %22 = icmp eq i32 %.add, 4
  br i1 %22, label %23, label %21
23:
  %.ptr23 = getelementptr inbounds nuw i8, ptr %8, i32 1
  %.not24 = icmp eq i8 %20, 0
  %24 = getelementptr inbounds nuw i8, ptr %7, i32 28
  %25 = load i32, ptr %24, align 4
  %.not25 = icmp eq i32 %25, 0
  br i1 %.not25, label %39, label %26
26:
  %27 = mul i32 %25, 3
  %28 = getelementptr inbounds nuw i8, ptr %1, i32 12
  %29 = load i8, ptr %28, align 4
  %30 = and i8 %29, 32
  %.not26 = icmp eq i8 %30, 0
  %31 = select i1 %.not26, i32 0, i32 6
  %32 = getelementptr i8, ptr @.str.3, i32 %27
  %33 = getelementptr i8, ptr %32, i32 -3
  %34 = getelementptr i8, ptr %33, i32 %31
  %35 = load i32, ptr %1, align 4
  %36 = and i32 %35, -65537
  store i32 %36, ptr %1, align 4
  %37 = getelementptr inbounds nuw i8, ptr %34, i32 3
  %38 = call i32 @__fourge_put_prefix(ptr %0, ptr %1, ptr %8, i32 3)
  call void @finish(ptr %0, ptr %34, ptr %37, i32 %38)
  br label %257
39:
  %40 = getelementptr inbounds nuw i8, ptr %1, i32 12
  %41 = load i8, ptr %40, align 4
  %42 = and i8 %41, -33
  %43 = icmp eq i8 %42, 65
  br i1 %43, label %44, label %124
44:
  %.sroa.sel.sroa.sel21 = select i1 %.not24, ptr %8, ptr %.ptr23
  store i8 48, ptr %.sroa.sel.sroa.sel21, align 1
  %45 = add nuw nsw i8 %41, 23
  %.sroa.gep.sroa.gep = getelementptr inbounds nuw i8, ptr %8, i32 2
  %.sroa.sel.sroa.sel = select i1 %.not24, ptr %.ptr23, ptr %.sroa.gep.sroa.gep
  store i8 %45, ptr %.sroa.sel.sroa.sel, align 1
  %46 = load i128, ptr %7, align 8
  %47 = getelementptr inbounds nuw i8, ptr %7, i32 20
  %48 = load i32, ptr %47, align 4
  %49 = sub i32 124, %48
  %50 = zext nneg i32 %49 to i128
  %51 = shl i128 %46, %50
  %.not.i27 = icmp eq i128 %51, 0
  %52 = getelementptr inbounds nuw i8, ptr %7, i32 16
  %53 = load i32, ptr %52, align 8
  %54 = add i32 %53, %48
  %55 = select i1 %.not.i27, i32 0, i32 %54
  %56 = getelementptr inbounds nuw i8, ptr %1, i32 8
  %57 = load i32, ptr %56, align 4
  %58 = icmp slt i32 %57, 0
  br i1 %58, label %.preheader.i, label %.loopexit.i
.preheader.i:
  %59 = shl i128 %51, 4
  br label %60
60:
  %.146.i = phi i32 [ %64, %60 ], [ 0, %.preheader.i ]
  %61 = shl i32 %.146.i, 2
  %62 = zext nneg i32 %61 to i128
  %63 = shl i128 %59, %62
  %.not48.i = icmp eq i128 %63, 0
  %64 = add i32 %.146.i, 1
  br i1 %.not48.i, label %.loopexit.i, label %60
.loopexit.i:
  %.045.i = phi i32 [ %57, %44 ], [ %.146.i, %60 ]
  %65 = icmp slt i32 %.045.i, 31
  br i1 %65, label %66, label %79
66:
  %67 = shl i32 %.045.i, 2
  %68 = sub i32 124, %67
  %69 = zext nneg i32 %68 to i128
  %70 = shl nuw i128 1, %69
  %71 = lshr i128 %70, 1
  %72 = add i128 %71, %51
  %73 = xor i128 %51, -1
  %74 = lshr i128 %73, %69
  %75 = and i128 %74, 1
  %76 = sub i128 %72, %75
  %77 = sub nsw i128 0, %70
  %78 = and i128 %76, %77
  br label %79
79:
  %.0.i = phi i128 [ %78, %66 ], [ %51, %.loopexit.i ]
  %80 = getelementptr inbounds nuw i8, ptr %6, i32 8
  %81 = call i32 @llvm.abs.i32(i32 %55, i1 false)
  br label %82
82:
  %.017.i.i = phi i32 [ %81, %79 ], [ %83, %82 ]
  %.01316.i.i = phi i32 [ 1, %79 ], [ %88, %82 ]
  %.01415.i.i = phi ptr [ %80, %79 ], [ %87, %82 ]
  %.017.i.i.frozen = freeze i32 %.017.i.i
  %83 = sdiv i32 %.017.i.i.frozen, 10
  %84 = mul i32 %83, 10
  %.decomposed = sub i32 %.017.i.i.frozen, %84
  %85 = trunc nsw i32 %.decomposed to i8
  %86 = add nsw i8 %85, 48
  %87 = getelementptr inbounds i8, ptr %.01415.i.i, i32 -1
  store i8 %86, ptr %87, align 1
  %88 = add i32 %.01316.i.i, -1
  %89 = add i32 %.017.i.i, -10
  %90 = icmp ult i32 %89, -19
  %91 = icmp sgt i32 %88, 0
  %92 = select i1 %90, i1 true, i1 %91
  br i1 %92, label %82, label %exponent_text.exit.i
exponent_text.exit.i:
  %93 = add nuw nsw i8 %41, 15
  %94 = icmp slt i32 %55, 0
  %95 = select i1 %94, i8 45, i8 43
  %96 = getelementptr inbounds i8, ptr %.01415.i.i, i32 -2
  store i8 %95, ptr %96, align 1
  %97 = getelementptr inbounds i8, ptr %.01415.i.i, i32 -3
  store i8 %93, ptr %97, align 1
  %.not50.i = icmp eq i32 %.045.i, 0
  br i1 %.not50.i, label %98, label %.thread.i
98:
  %99 = load i32, ptr %1, align 4
  %.fr54.i = freeze i32 %99
  %100 = and i32 %.fr54.i, 8
  %101 = icmp ne i32 %100, 0
  %spec.select.i = select i1 %101, i32 2, i32 1
  br label %.thread.i
.thread.i:
  %102 = phi i1 [ %101, %98 ], [ true, %exponent_text.exit.i ]
  %103 = phi i32 [ %spec.select.i, %98 ], [ 2, %exponent_text.exit.i ]
  %104 = ptrtoint ptr %80 to i32
  %105 = ptrtoint ptr %97 to i32
  %106 = add i32 %.045.i, %104
  %107 = sub i32 %106, %105
  %108 = add i32 %107, %103
  %109 = call i32 @__fourge_put_prefix(ptr %0, ptr %1, ptr %8, i32 %108)
  %.not5156.i = icmp slt i32 %.045.i, 0
  br i1 %.not5156.i, label %hexadecimal.exit, label %.lr.ph.i
.lr.ph.i:
  %.158.i = phi i128 [ %123, %117 ], [ %.0.i, %.thread.i ]
  %.04457.i = phi i32 [ %122, %117 ], [ 0, %.thread.i ]
  %110 = lshr i128 %.158.i, 124
  %111 = trunc nuw nsw i128 %110 to i32
  %112 = icmp samesign ult i32 %111, 10
  br i1 %112, label %117, label %113
113:
  %114 = load i8, ptr %40, align 4
  %115 = zext i8 %114 to i32
  %116 = add nsw i32 %115, -10
  br label %117
117:
  %118 = phi i32 [ %116, %113 ], [ 48, %.lr.ph.i ]
  %119 = add nsw i32 %118, %111
  call void @__fourge_put(ptr %0, i32 %119, i32 1)
  %.not52.i = icmp eq i32 %.04457.i, 0
  %120 = and i1 %102, %.not52.i
  %121 = zext i1 %120 to i32
  call void @__fourge_put(ptr %0, i32 46, i32 %121)
  %122 = add i32 %.04457.i, 1
  %123 = shl i128 %.158.i, 4
  %.not51.i = icmp sgt i32 %122, %.045.i
  br i1 %.not51.i, label %hexadecimal.exit, label %.lr.ph.i
hexadecimal.exit:
  call void @finish(ptr %0, ptr %97, ptr %80, i32 %109)
  br label %257
124:
  %125 = load i128, ptr %7, align 8
  %.not.i28 = icmp eq i128 %125, 0
  br i1 %.not.i28, label %._crit_edge.i.thread.i, label %126
._crit_edge.i.thread.i:
  store i32 0, ptr %4, align 4
  br label %138
126:
  %127 = getelementptr inbounds nuw i8, ptr %7, i32 16
  %128 = load i32, ptr %127, align 8
  %129 = icmp slt i32 %128, 0
  %130 = and i128 %125, 1
  %.not25.i.i = icmp eq i128 %130, 0
  %131 = and i1 %.not25.i.i, %129
  br i1 %131, label %.lr.ph.i.i, label %._crit_edge.i.i
.lr.ph.i.i:
  %.02227.i.i = phi i32 [ %133, %.lr.ph.i.i ], [ %128, %126 ]
  %.02326.i.i = phi i128 [ %132, %.lr.ph.i.i ], [ %125, %126 ]
  %132 = lshr exact i128 %.02326.i.i, 1
  %133 = add nsw i32 %.02227.i.i, 1
  %134 = icmp ne i32 %.02227.i.i, -1
  %135 = and i128 %.02326.i.i, 2
  %.not.i.i = icmp eq i128 %135, 0
  %136 = select i1 %134, i1 %.not.i.i, i1 false
  br i1 %136, label %.lr.ph.i.i, label %._crit_edge.i.i
._crit_edge.i.i:
  %.023.lcssa.i.i = phi i128 [ %125, %126 ], [ %132, %.lr.ph.i.i ]
  %.022.lcssa.i.i = phi i32 [ %128, %126 ], [ %133, %.lr.ph.i.i ]
  %.lcssa24.i.i = phi i1 [ %129, %126 ], [ %134, %.lr.ph.i.i ]
  %cond.fr.i = freeze i1 %.lcssa24.i.i
  store i32 0, ptr %4, align 4
  %137 = sub i32 0, %.022.lcssa.i.i
  %spec.select.i29 = select i1 %cond.fr.i, i32 %137, i32 0
  br label %138
138:
  %139 = phi i32 [ 0, %._crit_edge.i.thread.i ], [ %137, %._crit_edge.i.i ]
  %.lcssa24.i86.i = phi i1 [ false, %._crit_edge.i.thread.i ], [ %cond.fr.i, %._crit_edge.i.i ]
  %.022.lcssa.i85.i = phi i32 [ 0, %._crit_edge.i.thread.i ], [ %.022.lcssa.i.i, %._crit_edge.i.i ]
  %.023.lcssa.i84.i = phi i128 [ 0, %._crit_edge.i.thread.i ], [ %.023.lcssa.i.i, %._crit_edge.i.i ]
  %140 = phi i32 [ 0, %._crit_edge.i.thread.i ], [ %spec.select.i29, %._crit_edge.i.i ]
  %141 = getelementptr inbounds nuw i8, ptr %4, i32 4
  store i32 %140, ptr %141, align 4
  br label %146
142:
  %143 = select i1 %.lcssa24.i86.i, i32 %139, i32 %.022.lcssa.i85.i
  %144 = icmp sgt i32 %143, 0
  br i1 %144, label %.lr.ph34.i.i, label %expand.exit.i
.lr.ph34.i.i:
  %145 = select i1 %.lcssa24.i86.i, i32 5, i32 2
  br label %151
146:
  %.02131.i.i = phi i32 [ 0, %138 ], [ %149, %146 ]
  %.130.i.i = phi i128 [ %.023.lcssa.i84.i, %138 ], [ %150, %146 ]
  %147 = lshr i128 %.130.i.i, 112
  %148 = trunc nuw nsw i128 %147 to i64
  call void @scale(ptr %4, i32 0, i32 65536, i64 %148)
  %149 = add nuw nsw i32 %.02131.i.i, 1
  %150 = shl i128 %.130.i.i, 16
  %exitcond.not.i.i = icmp eq i32 %149, 8
  br i1 %exitcond.not.i.i, label %142, label %146
151:
  %.032.i.i = phi i32 [ %143, %.lr.ph34.i.i ], [ %155, %power.exit.i.i ]
  %152 = call i32 @llvm.umin.i32(i32 %.032.i.i, i32 13)
  br label %tailrecurse.i.i.i
tailrecurse.i.i.i:
  %.tr47.i.i.i = phi i32 [ %153, %tailrecurse.i.i.i ], [ %152, %151 ]
  %accumulator.tr6.i.i.i = phi i32 [ %154, %tailrecurse.i.i.i ], [ 1, %151 ]
  %153 = add i32 %.tr47.i.i.i, -1
  %154 = mul i32 %accumulator.tr6.i.i.i, %145
  %.not.i.i.i = icmp eq i32 %153, 0
  br i1 %.not.i.i.i, label %power.exit.i.i, label %tailrecurse.i.i.i
power.exit.i.i:
  call void @scale(ptr %4, i32 0, i32 %154, i64 0)
  %155 = add nsw i32 %.032.i.i, -13
  %156 = icmp sgt i32 %.032.i.i, 13
  br i1 %156, label %151, label %expand.exit.i
expand.exit.i:
  %157 = or i8 %41, 32
  %158 = load i32, ptr %1, align 4
  %159 = and i32 %158, 8
  %160 = getelementptr inbounds nuw i8, ptr %1, i32 8
  %161 = load i32, ptr %160, align 4
  %162 = icmp slt i32 %161, 0
  br i1 %162, label %167, label %163
163:
  %164 = icmp eq i8 %157, 103
  %165 = icmp ne i32 %161, 0
  %narrow.i = and i1 %164, %165
  %.neg67.i = sext i1 %narrow.i to i32
  %166 = add nsw i32 %161, %.neg67.i
  br label %167
167:
  %168 = phi i32 [ %166, %163 ], [ 6, %expand.exit.i ]
  %.not89.i = icmp eq i8 %157, 103
  br i1 %.not89.i, label %.thread87.i, label %170
.thread87.i:
  %.lobit.neg.i = ashr i32 %161, 31
  %169 = add nsw i32 %168, %.lobit.neg.i
  br label %172
170:
  %171 = icmp eq i8 %157, 102
  br i1 %171, label %175, label %172
172:
  %173 = phi i32 [ %169, %.thread87.i ], [ %168, %170 ]
  %174 = call i32 @leading_place(ptr %4)
  br label %175
175:
  %176 = phi i1 [ false, %172 ], [ true, %170 ]
  %177 = phi i32 [ %173, %172 ], [ %168, %170 ]
  %178 = phi i32 [ %174, %172 ], [ 0, %170 ]
  %179 = sub i32 %178, %177
  %180 = add i32 %179, -1
  %181 = call i32 @digit(ptr %4, i32 %180)
  %182 = call i32 @digit(ptr %4, i32 %179)
  %183 = and i32 %182, 1
  %184 = load i32, ptr %141, align 4
  %185 = add i32 %184, %179
  %186 = sub i32 0, %184
  %187 = icmp ne i32 %181, 5
  %188 = icmp ne i32 %183, 0
  %or.cond27.i.i = select i1 %187, i1 true, i1 %188
  %189 = icmp sle i32 %180, %186
  %or.cond24.not28.i.i = select i1 %or.cond27.i.i, i1 true, i1 %189
  br i1 %or.cond24.not28.i.i, label %.critedge.i.i, label %.lr.ph.i73.i
.critedge.i.i:
  %.lcssa26.i.i = phi i1 [ %188, %175 ], [ %194, %.lr.ph.i73.i ]
  %190 = icmp samesign ugt i32 %181, 5
  %191 = icmp eq i32 %181, 5
  %or.cond3.i.i = select i1 %191, i1 %.lcssa26.i.i, i1 false
  %or.cond25.i.i = select i1 %190, i1 true, i1 %or.cond3.i.i
  br i1 %or.cond25.i.i, label %196, label %round_at.exit.i
.lr.ph.i73.i:
  %.029.i.i = phi i32 [ %193, %.lr.ph.i73.i ], [ %186, %175 ]
  %192 = call i32 @digit(ptr %4, i32 %.029.i.i)
  %193 = add nsw i32 %.029.i.i, 1
  %194 = icmp ne i32 %192, 0
  %195 = icmp sge i32 %193, %180
  %or.cond24.not.i.i = select i1 %194, i1 true, i1 %195
  br i1 %or.cond24.not.i.i, label %.critedge.i.i, label %.lr.ph.i73.i
196:
  %.frozen = freeze i32 %185
  %197 = sdiv i32 %.frozen, 9
  %198 = mul i32 %197, 9
  %.decomposed83 = sub i32 %.frozen, %198
  %.not5.i.i.i = icmp eq i32 %.decomposed83, 0
  br i1 %.not5.i.i.i, label %power.exit.i78.i, label %tailrecurse.i.i74.i
tailrecurse.i.i74.i:
  %.tr47.i.i75.i = phi i32 [ %199, %tailrecurse.i.i74.i ], [ %.decomposed83, %196 ]
  %accumulator.tr6.i.i76.i = phi i32 [ %200, %tailrecurse.i.i74.i ], [ 1, %196 ]
  %199 = add i32 %.tr47.i.i75.i, -1
  %200 = mul i32 %accumulator.tr6.i.i76.i, 10
  %.not.i.i77.i = icmp eq i32 %199, 0
  br i1 %.not.i.i77.i, label %power.exit.i78.i, label %tailrecurse.i.i74.i
power.exit.i78.i:
  %accumulator.tr.lcssa.i.i.i = phi i32 [ 1, %196 ], [ %200, %tailrecurse.i.i74.i ]
  %201 = zext i32 %accumulator.tr.lcssa.i.i.i to i64
  call void @scale(ptr %4, i32 %197, i32 1, i64 %201)
  br label %round_at.exit.i
round_at.exit.i:
  %202 = call i32 @leading_place(ptr %4)
  %203 = select i1 %176, i32 0, i32 %202
  %204 = sub i32 %203, %177
  %205 = icmp eq i8 %157, 101
  br i1 %.not89.i, label %206, label %210
206:
  %207 = icmp slt i32 %202, -4
  %208 = icmp sgt i32 %202, %177
  %209 = or i1 %207, %208
  br label %210
210:
  %211 = phi i1 [ %205, %round_at.exit.i ], [ %209, %206 ]
  %212 = select i1 %211, i32 %202, i32 0
  %213 = call i32 @llvm.smax.i32(i32 %202, i32 %212)
  %214 = icmp ne i8 %157, 103
  %215 = icmp ne i32 %159, 0
  %or.cond.i = select i1 %214, i1 true, i1 %215
  %or.cond.not.i = xor i1 %or.cond.i, true
  %216 = icmp slt i32 %204, %212
  %or.cond7298.i = and i1 %216, %or.cond.not.i
  br i1 %or.cond7298.i, label %.lr.ph.i34, label %.critedge.i
.lr.ph.i34:
  %.06599.i = phi i32 [ %219, %218 ], [ %204, %210 ]
  %217 = call i32 @digit(ptr %4, i32 %.06599.i)
  %.not69.not.i.not.not = icmp ne i32 %217, 0
  br i1 %.not69.not.i.not.not, label %.critedge.i, label %218
218:
  %219 = add i32 %.06599.i, 1
  %exitcond.not = icmp eq i32 %219, %212
  br i1 %exitcond.not, label %.critedge.i, label %.lr.ph.i34
.critedge.i:
  %.065.lcssa.i = phi i32 [ %204, %210 ], [ %.06599.i, %.lr.ph.i34 ], [ %212, %218 ]
  %.lcssa.i = phi i1 [ %216, %210 ], [ %.not69.not.i.not.not, %.lr.ph.i34 ], [ %.not69.not.i.not.not, %218 ]
  %220 = getelementptr inbounds nuw i8, ptr %5, i32 8
  br i1 %211, label %221, label %240
221:
  %222 = call i32 @llvm.abs.i32(i32 %202, i1 false)
  br label %223
223:
  %.017.i.i30 = phi i32 [ %222, %221 ], [ %224, %223 ]
  %.01316.i.i31 = phi i32 [ 2, %221 ], [ %229, %223 ]
  %.01415.i.i32 = phi ptr [ %220, %221 ], [ %228, %223 ]
  %.017.i.i30.frozen = freeze i32 %.017.i.i30
  %224 = sdiv i32 %.017.i.i30.frozen, 10
  %225 = mul i32 %224, 10
  %.decomposed84 = sub i32 %.017.i.i30.frozen, %225
  %226 = trunc nsw i32 %.decomposed84 to i8
  %227 = add nsw i8 %226, 48
  %228 = getelementptr inbounds i8, ptr %.01415.i.i32, i32 -1
  store i8 %227, ptr %228, align 1
  %229 = add i32 %.01316.i.i31, -1
  %230 = add i32 %.017.i.i30, -10
  %231 = icmp ult i32 %230, -19
  %232 = icmp sgt i32 %229, 0
  %233 = select i1 %231, i1 true, i1 %232
  br i1 %233, label %223, label %exponent_text.exit.i33
exponent_text.exit.i33:
  %234 = add i8 %41, 101
  %235 = sub i8 %234, %157
  %236 = icmp slt i32 %202, 0
  %237 = select i1 %236, i8 45, i8 43
  %238 = getelementptr inbounds i8, ptr %.01415.i.i32, i32 -2
  store i8 %237, ptr %238, align 1
  %239 = getelementptr inbounds i8, ptr %.01415.i.i32, i32 -3
  store i8 %235, ptr %239, align 1
  br label %240
240:
  %241 = phi ptr [ %239, %exponent_text.exit.i33 ], [ %220, %.critedge.i ]
  %242 = select i1 %.lcssa.i, i1 true, i1 %215
  %243 = zext i1 %242 to i32
  %244 = ptrtoint ptr %220 to i32
  %245 = ptrtoint ptr %241 to i32
  %.neg36 = add i32 %244, 1
  %246 = add i32 %.neg36, %213
  %247 = add i32 %246, %243
  %248 = add i32 %.065.lcssa.i, %245
  %249 = sub i32 %247, %248
  %250 = call i32 @__fourge_put_prefix(ptr %0, ptr %1, ptr %8, i32 %249)
  %.not70106.i = icmp slt i32 %213, %.065.lcssa.i
  br i1 %.not70106.i, label %decimal.exit, label %.lr.ph108.i
.lr.ph108.i:
  %.0107.i = phi i32 [ %256, %.lr.ph108.i ], [ %213, %240 ]
  %251 = call i32 @digit(ptr %4, i32 %.0107.i)
  %252 = or disjoint i32 %251, 48
  call void @__fourge_put(ptr %0, i32 %252, i32 1)
  %253 = icmp eq i32 %.0107.i, %212
  %254 = and i1 %242, %253
  %255 = zext i1 %254 to i32
  call void @__fourge_put(ptr %0, i32 46, i32 %255)
  %256 = add i32 %.0107.i, -1
  %.not70.i = icmp slt i32 %256, %.065.lcssa.i
  br i1 %.not70.i, label %decimal.exit, label %.lr.ph108.i
decimal.exit:
  call void @finish(ptr %0, ptr %241, ptr %220, i32 %250)
  br label %257
257:
  ret void
}
define dso_local i32 @printf(ptr %0, ...) nounwind {
  %2 = alloca [256 x i8], align 1
  %3 = alloca %struct.List, align 4
  call void @llvm.va_start.p0(ptr %3)
  %4 = call i32 @__fourge_format(i32 1, ptr %2, i32 256, ptr %0, ptr %3)
  ret i32 %4
}
define dso_local i32 @sprintf(ptr %0, ptr %1, ...) nounwind {
  %3 = alloca %struct.List, align 4
  call void @llvm.va_start.p0(ptr %3)
  %4 = call i32 @__fourge_format(i32 -1, ptr %0, i32 2147483646, ptr %1, ptr %3)
  ret i32 %4
}
define dso_local i32 @snprintf(ptr %0, i32 %1, ptr %2, ...) nounwind {
  %4 = alloca %struct.List, align 4
  call void @llvm.va_start.p0(ptr %4)
  %.not.i = icmp eq i32 %1, 0
  %5 = select i1 %.not.i, ptr null, ptr %0
  %6 = call i32 @llvm.usub.sat.i32(i32 %1, i32 1)
  %7 = call i32 @__fourge_format(i32 -1, ptr %5, i32 %6, ptr %2, ptr %4)
  ret i32 %7
}
define dso_local i32 @vfprintf(ptr %0, ptr %1, ptr %2) nounwind {
  %4 = alloca [256 x i8], align 1
  %5 = alloca %struct.List, align 4
  %6 = alloca %struct.List, align 4
  %7 = alloca %struct.List, align 4
  %8 = load i32, ptr %0, align 4
  br label %9
9:
  %.idx = phi i32 [ 4, %3 ], [ %.add, %9 ]
  %.ptr = getelementptr inbounds nuw i8, ptr %7, i32 %.idx
  store ptr null, ptr %.ptr, align 4
  %.add = add nuw nsw i32 %.idx, 4
  %10 = icmp eq i32 %.add, 12
  br i1 %10, label %11, label %9
11:
  store ptr %7, ptr %5, align 4
  %12 = getelementptr inbounds nuw i8, ptr %5, i32 4
  store ptr %7, ptr %12, align 4
  %13 = getelementptr inbounds nuw i8, ptr %5, i32 8
  store ptr %7, ptr %13, align 4
  store ptr null, ptr %6, align 4
  br label %14
14:
  %.idx.i = phi i32 [ 4, %11 ], [ %.add.i, %14 ]
  %.ptr.i = getelementptr inbounds nuw i8, ptr %6, i32 %.idx.i
  store ptr null, ptr %.ptr.i, align 4
  %.add.i = add nuw nsw i32 %.idx.i, 4
  %15 = icmp eq i32 %.add.i, 12
  br i1 %15, label %received.exit, label %14
received.exit:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %7, ptr align 4 %6, i32 12, i1 false)
  call void @llvm.va_copy.p0(ptr %7, ptr %5)
  store ptr %2, ptr %7, align 4
  %16 = getelementptr inbounds nuw i8, ptr %7, i32 4
  %17 = load ptr, ptr %16, align 4
  %.not.i = icmp eq ptr %17, null
  %18 = select i1 %.not.i, ptr %7, ptr %2
  %19 = call i32 @__fourge_format(i32 %8, ptr %4, i32 256, ptr %1, ptr %18)
  ret i32 %19
}
define dso_local i32 @vsnprintf(ptr %0, i32 %1, ptr %2, ptr %3) nounwind {
  %5 = alloca %struct.List, align 4
  %6 = alloca %struct.List, align 4
  %7 = alloca %struct.List, align 4
  br label %8
8:
  %.idx = phi i32 [ 4, %4 ], [ %.add, %8 ]
  %.ptr = getelementptr inbounds nuw i8, ptr %7, i32 %.idx
  store ptr null, ptr %.ptr, align 4
  %.add = add nuw nsw i32 %.idx, 4
  %9 = icmp eq i32 %.add, 12
  br i1 %9, label %10, label %8
10:
  store ptr %7, ptr %5, align 4
  %11 = getelementptr inbounds nuw i8, ptr %5, i32 4
  store ptr %7, ptr %11, align 4
  %12 = getelementptr inbounds nuw i8, ptr %5, i32 8
  store ptr %7, ptr %12, align 4
  store ptr null, ptr %6, align 4
  br label %13
13:
  %.idx.i = phi i32 [ 4, %10 ], [ %.add.i, %13 ]
  %.ptr.i = getelementptr inbounds nuw i8, ptr %6, i32 %.idx.i
  store ptr null, ptr %.ptr.i, align 4
  %.add.i = add nuw nsw i32 %.idx.i, 4
  %14 = icmp eq i32 %.add.i, 12
  br i1 %14, label %received.exit, label %13
received.exit:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %7, ptr align 4 %6, i32 12, i1 false)
  call void @llvm.va_copy.p0(ptr %7, ptr %5)
  store ptr %3, ptr %7, align 4
  %15 = getelementptr inbounds nuw i8, ptr %7, i32 4
  %16 = load ptr, ptr %15, align 4
  %.not.i = icmp eq ptr %16, null
  %17 = select i1 %.not.i, ptr %7, ptr %3
  %.not.i5 = icmp eq i32 %1, 0
  %18 = select i1 %.not.i5, ptr null, ptr %0
  %19 = call i32 @llvm.usub.sat.i32(i32 %1, i32 1)
  %20 = call i32 @__fourge_format(i32 -1, ptr %18, i32 %19, ptr %2, ptr %17)
  ret i32 %20
}
define dso_local i32 @vprintf(ptr %0, ptr %1) nounwind {
  %3 = tail call i32 @vfprintf(ptr @.compoundliteral.1, ptr %0, ptr %1)
  ret i32 %3
}
define dso_local i32 @vsprintf(ptr %0, ptr %1, ptr %2) nounwind {
  %4 = tail call i32 @vsnprintf(ptr %0, i32 2147483647, ptr %1, ptr %2)
  ret i32 %4
}
define dso_local i32 @putchar(i32 %0) nounwind {
  %2 = alloca i8, align 1
  %3 = trunc i32 %0 to i8
  store i8 %3, ptr %2, align 1
  %4 = call i32 @__fourge_write(i32 1, ptr %2, i32 1)
  %5 = icmp slt i32 %4, 1
  %6 = load i8, ptr %2, align 1
  %7 = zext i8 %6 to i32
  %8 = select i1 %5, i32 -1, i32 %7
  ret i32 %8
}
define dso_local i32 @fputc(i32 %0, ptr %1) nounwind {
  %3 = alloca i8, align 1
  %4 = load i32, ptr %1, align 4
  %5 = trunc i32 %0 to i8
  store i8 %5, ptr %3, align 1
  %6 = call i32 @__fourge_write(i32 %4, ptr %3, i32 1)
  %7 = icmp slt i32 %6, 1
  %8 = load i8, ptr %3, align 1
  %9 = zext i8 %8 to i32
  %10 = select i1 %7, i32 -1, i32 %9
  ret i32 %10
}
define dso_local i32 @putc(i32 %0, ptr %1) nounwind {
  %3 = alloca i8, align 1
  %4 = load i32, ptr %1, align 4
  %5 = trunc i32 %0 to i8
  store i8 %5, ptr %3, align 1
  %6 = call i32 @__fourge_write(i32 %4, ptr %3, i32 1)
  %7 = icmp slt i32 %6, 1
  %8 = load i8, ptr %3, align 1
  %9 = zext i8 %8 to i32
  %10 = select i1 %7, i32 -1, i32 %9
  ret i32 %10
}
define dso_local i32 @puts(ptr %0) nounwind {
  %2 = alloca i8, align 1
  br label %3
3:
  %.0.i = phi ptr [ %0, %1 ], [ %5, %3 ]
  %4 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %4, 0
  %5 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %3
strlen.exit:
  %6 = ptrtoint ptr %.0.i to i32
  %7 = ptrtoint ptr %0 to i32
  %8 = sub i32 %6, %7
  %.not.i2 = icmp eq ptr %.0.i, %0
  br i1 %.not.i2, label %write_all.exit.thread3, label %.lr.ph.i
9:
  %10 = add i32 %14, %.01116.i
  %11 = icmp ult i32 %10, %8
  br i1 %11, label %.lr.ph.i, label %write_all.exit
.lr.ph.i:
  %.01116.i = phi i32 [ %10, %9 ], [ 0, %strlen.exit ]
  %12 = getelementptr inbounds i8, ptr %0, i32 %.01116.i
  %13 = sub nuw i32 %8, %.01116.i
  %14 = tail call i32 @__fourge_write(i32 1, ptr %12, i32 %13)
  %15 = icmp slt i32 %14, 1
  br i1 %15, label %write_all.exit.thread, label %9
write_all.exit:
  %16 = icmp slt i32 %8, 0
  br i1 %16, label %write_all.exit.thread, label %write_all.exit.thread3
write_all.exit.thread3:
  store i8 10, ptr %2, align 1
  %17 = call i32 @__fourge_write(i32 1, ptr %2, i32 1)
  %18 = icmp slt i32 %17, 1
  %19 = load i8, ptr %2, align 1
  %20 = zext i8 %19 to i32
  %21 = select i1 %18, i32 -1, i32 %20
  br label %write_all.exit.thread
write_all.exit.thread:
  %22 = phi i32 [ %21, %write_all.exit.thread3 ], [ -1, %write_all.exit ], [ -1, %.lr.ph.i ]
  ret i32 %22
}
define dso_local i32 @fputs(ptr %0, ptr %1) nounwind {
  %3 = load i32, ptr %1, align 4
  br label %4
4:
  %.0.i = phi ptr [ %0, %2 ], [ %6, %4 ]
  %5 = load i8, ptr %.0.i, align 1
  %.not.i = icmp eq i8 %5, 0
  %6 = getelementptr inbounds nuw i8, ptr %.0.i, i32 1
  br i1 %.not.i, label %strlen.exit, label %4
strlen.exit:
  %7 = ptrtoint ptr %.0.i to i32
  %8 = ptrtoint ptr %0 to i32
  %9 = sub i32 %7, %8
  %.not.i3 = icmp eq i32 %9, 0
  br i1 %.not.i3, label %write_all.exit, label %.lr.ph.i
10:
  %11 = add i32 %15, %.01116.i
  %12 = icmp ult i32 %11, %9
  br i1 %12, label %.lr.ph.i, label %write_all.exit.loopexit
.lr.ph.i:
  %.01116.i = phi i32 [ %11, %10 ], [ 0, %strlen.exit ]
  %13 = getelementptr inbounds i8, ptr %0, i32 %.01116.i
  %14 = sub nuw i32 %9, %.01116.i
  %15 = tail call i32 @__fourge_write(i32 %3, ptr %13, i32 %14)
  %16 = icmp slt i32 %15, 1
  br i1 %16, label %write_all.exit.loopexit, label %10
write_all.exit.loopexit:
  %.ph = phi i32 [ %9, %10 ], [ -1, %.lr.ph.i ]
  %17 = ashr i32 %.ph, 31
  br label %write_all.exit
write_all.exit:
  %.lobit = phi i32 [ 0, %strlen.exit ], [ %17, %write_all.exit.loopexit ]
  ret i32 %.lobit
}
define dso_local i32 @fflush(ptr %0) nounwind {
  ret i32 0
}
define dso_local i32 @fwrite(ptr %0, i32 %1, i32 %2, ptr %3) nounwind {
  %.not = icmp eq i32 %1, 0
  br i1 %.not, label %write_all.exit.thread6, label %5
5:
  %6 = load i32, ptr %3, align 4
  %7 = mul i32 %2, %1
  %.not.i = icmp eq i32 %7, 0
  br i1 %.not.i, label %write_all.exit.thread6, label %.lr.ph.i
8:
  %9 = add i32 %13, %.01116.i
  %10 = icmp ult i32 %9, %7
  br i1 %10, label %.lr.ph.i, label %write_all.exit
.lr.ph.i:
  %.01116.i = phi i32 [ %9, %8 ], [ 0, %5 ]
  %11 = getelementptr inbounds i8, ptr %0, i32 %.01116.i
  %12 = sub nuw i32 %7, %.01116.i
  %13 = tail call i32 @__fourge_write(i32 %6, ptr %11, i32 %12)
  %14 = icmp slt i32 %13, 1
  br i1 %14, label %write_all.exit.thread, label %8
write_all.exit:
  %.inv = icmp slt i32 %7, 0
  br i1 %.inv, label %write_all.exit.thread, label %write_all.exit.thread6
write_all.exit.thread:
  br label %write_all.exit.thread6
write_all.exit.thread6:
  %15 = phi i32 [ 0, %4 ], [ 0, %write_all.exit.thread ], [ %2, %write_all.exit ], [ %2, %5 ]
  ret i32 %15
}
define dso_local i32 @fread(ptr %0, i32 %1, i32 %2, ptr %3) nounwind {
  %5 = mul i32 %2, %1
  %.not18 = icmp eq i32 %5, 0
  br i1 %.not18, label %.critedge.thread, label %.lr.ph
6:
  %7 = add i32 %12, %.015
  %8 = icmp ult i32 %7, %5
  br i1 %8, label %.lr.ph, label %.critedge.thread23
.lr.ph:
  %.015 = phi i32 [ %7, %6 ], [ 0, %4 ]
  %9 = load i32, ptr %3, align 4
  %10 = getelementptr inbounds nuw i8, ptr %0, i32 %.015
  %11 = sub nuw i32 %5, %.015
  %12 = tail call i32 @__fourge_read(i32 %9, ptr %10, i32 %11)
  %13 = icmp sgt i32 %12, 0
  br i1 %13, label %6, label %.critedge
.critedge:
  %.not = icmp eq i32 %.015, 0
  br i1 %.not, label %.critedge.thread, label %.critedge.thread23
.critedge.thread23:
  %.0.lcssa26 = phi i32 [ %.015, %.critedge ], [ %7, %6 ]
  %14 = udiv i32 %.0.lcssa26, %1
  br label %.critedge.thread
.critedge.thread:
  %15 = phi i32 [ %14, %.critedge.thread23 ], [ 0, %.critedge ], [ 0, %4 ]
  ret i32 %15
}
define dso_local i32 @fgetc(ptr %0) nounwind {
  %2 = alloca i8, align 1
  %3 = load i32, ptr %0, align 4
  %4 = call i32 @__fourge_read(i32 %3, ptr %2, i32 1)
  %5 = icmp eq i32 %4, 1
  %6 = load i8, ptr %2, align 1
  %7 = zext i8 %6 to i32
  %8 = select i1 %5, i32 %7, i32 -1
  ret i32 %8
}
define dso_local i32 @getc(ptr %0) nounwind {
  %2 = alloca i8, align 1
  %3 = load i32, ptr %0, align 4
  %4 = call i32 @__fourge_read(i32 %3, ptr %2, i32 1)
  %5 = icmp eq i32 %4, 1
  %6 = load i8, ptr %2, align 1
  %7 = zext i8 %6 to i32
  %8 = select i1 %5, i32 %7, i32 -1
  ret i32 %8
}
define dso_local i32 @getchar() nounwind {
  %1 = alloca i8, align 1
  %2 = call i32 @__fourge_read(i32 0, ptr %1, i32 1)
  %3 = icmp eq i32 %2, 1
  %4 = load i8, ptr %1, align 1
  %5 = zext i8 %4 to i32
  %6 = select i1 %3, i32 %5, i32 -1
  ret i32 %6
}
define dso_local ptr @fgets(ptr %0, i32 %1, ptr %2) nounwind {
  %4 = alloca i8, align 1
  %5 = icmp sgt i32 %1, 1
  br i1 %5, label %.lr.ph, label %.critedge
.lr.ph:
  %6 = phi i32 [ %12, %10 ], [ 1, %3 ]
  %.01622 = phi i32 [ %6, %10 ], [ 0, %3 ]
  %7 = load i32, ptr %2, align 4
  %8 = call i32 @__fourge_read(i32 %7, ptr %4, i32 1)
  %.not.not.not = icmp ne i32 %8, 1
  %9 = load i8, ptr %4, align 1
  br i1 %.not.not.not, label %.critedge, label %10
10:
  %11 = getelementptr inbounds nuw i8, ptr %0, i32 %.01622
  store i8 %9, ptr %11, align 1
  %12 = add nuw nsw i32 %6, 1
  %13 = icmp slt i32 %12, %1
  %14 = icmp ne i8 %9, 10
  %or.cond = and i1 %13, %14
  br i1 %or.cond, label %.lr.ph, label %.critedge
.critedge:
  %.016.lcssa = phi i32 [ 0, %3 ], [ %6, %10 ], [ %.01622, %.lr.ph ]
  %or.cond.lcssa = phi i1 [ false, %3 ], [ %.not.not.not, %10 ], [ %.not.not.not, %.lr.ph ]
  %15 = icmp slt i32 %1, 1
  %16 = icmp eq i32 %.016.lcssa, 0
  %or.cond3 = and i1 %16, %or.cond.lcssa
  %or.cond21 = or i1 %15, %or.cond3
  br i1 %or.cond21, label %19, label %17
17:
  %18 = getelementptr inbounds nuw i8, ptr %0, i32 %.016.lcssa
  store i8 0, ptr %18, align 1
  br label %19
19:
  %.017 = phi ptr [ %0, %17 ], [ null, %.critedge ]
  ret ptr %.017
}
define dso_local void @__fourge_next_double(ptr %0, ptr %1) nounwind {
  %3 = va_arg ptr %1, double
  %4 = bitcast double %3 to i64
  %5 = lshr i64 %4, 52
  %6 = trunc nuw nsw i64 %5 to i32
  %7 = and i32 %6, 2047
  %8 = and i64 %4, 4503599627370495
  %9 = zext nneg i64 %8 to i128
  %.not.i = icmp eq i32 %7, 0
  %10 = select i1 %.not.i, i128 0, i128 4503599627370496
  %11 = or disjoint i128 %10, %9
  store i128 %11, ptr %0, align 8
  %12 = tail call i32 @llvm.umax.i32(i32 %7, i32 1)
  %13 = add nsw i32 %12, -1075
  %14 = getelementptr inbounds nuw i8, ptr %0, i32 16
  store i32 %13, ptr %14, align 8
  %15 = getelementptr inbounds nuw i8, ptr %0, i32 20
  store i32 52, ptr %15, align 4
  %16 = lshr i64 %4, 63
  %17 = trunc nuw nsw i64 %16 to i32
  %18 = getelementptr inbounds nuw i8, ptr %0, i32 24
  store i32 %17, ptr %18, align 8
  %19 = icmp eq i32 %7, 2047
  %.not26.i = icmp eq i64 %8, 0
  %20 = select i1 %.not26.i, i32 1, i32 2
  %21 = select i1 %19, i32 %20, i32 0
  %22 = getelementptr inbounds nuw i8, ptr %0, i32 28
  store i32 %21, ptr %22, align 4
  ret void
}
define dso_local void @__fourge_next_long_double(ptr %0, ptr %1) nounwind {
  %3 = va_arg ptr %1, fp128
  %4 = bitcast fp128 %3 to i128
  %5 = lshr i128 %4, 112
  %6 = trunc nuw nsw i128 %5 to i32
  %7 = and i32 %6, 32767
  %8 = and i128 %4, 5192296858534827628530496329220095
  %.not.i = icmp eq i32 %7, 0
  %9 = select i1 %.not.i, i128 0, i128 5192296858534827628530496329220096
  %10 = or disjoint i128 %9, %8
  store i128 %10, ptr %0, align 8
  %11 = tail call i32 @llvm.umax.i32(i32 %7, i32 1)
  %12 = add nsw i32 %11, -16495
  %13 = getelementptr inbounds nuw i8, ptr %0, i32 16
  store i32 %12, ptr %13, align 8
  %14 = getelementptr inbounds nuw i8, ptr %0, i32 20
  store i32 112, ptr %14, align 4
  %15 = lshr i128 %4, 127
  %16 = trunc nuw nsw i128 %15 to i32
  %17 = getelementptr inbounds nuw i8, ptr %0, i32 24
  store i32 %16, ptr %17, align 8
  %18 = icmp eq i32 %7, 32767
  %.not26.i = icmp eq i128 %8, 0
  %19 = select i1 %.not26.i, i32 1, i32 2
  %20 = select i1 %18, i32 %19, i32 0
  %21 = getelementptr inbounds nuw i8, ptr %0, i32 28
  store i32 %20, ptr %21, align 4
  ret void
}
define internal void @finish(ptr %0, ptr %1, ptr %2, i32 %3) unnamed_addr nounwind {
  %.not5 = icmp eq ptr %1, %2
  br i1 %.not5, label %._crit_edge, label %.lr.ph
.lr.ph:
  %.06 = phi ptr [ %5, %.lr.ph ], [ %1, %4 ]
  %5 = getelementptr inbounds nuw i8, ptr %.06, i32 1
  %6 = load i8, ptr %.06, align 1
  %7 = zext i8 %6 to i32
  tail call void @__fourge_put(ptr %0, i32 %7, i32 1)
  %.not = icmp eq ptr %5, %2
  br i1 %.not, label %._crit_edge, label %.lr.ph
._crit_edge:
  tail call void @__fourge_put(ptr %0, i32 32, i32 %3)
  ret void
}
declare dso_local ptr @__fourge_break(ptr)
define internal i32 @leading_place(ptr %0) unnamed_addr nounwind {
  %2 = load i32, ptr %0, align 4
  %.not = icmp eq i32 %2, 0
  br i1 %.not, label %.loopexit, label %3
3:
  %4 = mul i32 %2, 9
  %5 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %6 = load i32, ptr %5, align 4
  %7 = sub i32 %4, %6
  br label %8
8:
  %.0 = phi i32 [ %7, %3 ], [ %10, %8 ]
  %9 = tail call i32 @digit(ptr %0, i32 %.0)
  %.not9 = icmp eq i32 %9, 0
  %10 = add i32 %.0, -1
  br i1 %.not9, label %8, label %.loopexit
.loopexit:
  %.07 = phi i32 [ 0, %1 ], [ %.0, %8 ]
  ret i32 %.07
}
define internal i32 @digit(ptr %0, i32 %1) unnamed_addr nounwind {
  %3 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %4 = load i32, ptr %3, align 4
  %5 = add i32 %4, %1
  %6 = load i32, ptr %0, align 4
  %7 = mul i32 %6, 9
  %8 = icmp ult i32 %5, %7
  br i1 %8, label %9, label %19
9:
  %10 = getelementptr inbounds nuw i8, ptr %0, i32 8
  %.frozen = freeze i32 %5
  %11 = udiv i32 %.frozen, 9
  %12 = getelementptr inbounds nuw i32, ptr %10, i32 %11
  %13 = load i32, ptr %12, align 4
  %14 = mul i32 %11, 9
  %.decomposed = sub i32 %.frozen, %14
  %.not5.i = icmp eq i32 %.decomposed, 0
  br i1 %.not5.i, label %power.exit, label %tailrecurse.i
tailrecurse.i:
  %.tr47.i = phi i32 [ %15, %tailrecurse.i ], [ %.decomposed, %9 ]
  %accumulator.tr6.i = phi i32 [ %16, %tailrecurse.i ], [ 1, %9 ]
  %15 = add i32 %.tr47.i, -1
  %16 = mul i32 %accumulator.tr6.i, 10
  %.not.i = icmp eq i32 %15, 0
  br i1 %.not.i, label %power.exit, label %tailrecurse.i
power.exit:
  %accumulator.tr.lcssa.i = phi i32 [ 1, %9 ], [ %16, %tailrecurse.i ]
  %17 = udiv i32 %13, %accumulator.tr.lcssa.i
  %18 = urem i32 %17, 10
  br label %19
19:
  %20 = phi i32 [ %18, %power.exit ], [ 0, %2 ]
  ret i32 %20
}
define internal void @scale(ptr %0, i32 %1, i32 %2, i64 %3) unnamed_addr nounwind {
  %5 = load i32, ptr %0, align 4
  %6 = icmp slt i32 %1, %5
  %7 = icmp ne i64 %3, 0
  %8 = or i1 %6, %7
  br i1 %8, label %.lr.ph, label %._crit_edge
.lr.ph:
  %9 = getelementptr inbounds nuw i8, ptr %0, i32 8
  %10 = zext i32 %2 to i64
  br label %11
._crit_edge:
  ret void
11:
  %12 = phi i1 [ %6, %.lr.ph ], [ %29, %22 ]
  %13 = phi i32 [ %5, %.lr.ph ], [ %28, %22 ]
  %.018 = phi i32 [ %1, %.lr.ph ], [ %27, %22 ]
  %.01517 = phi i64 [ %3, %.lr.ph ], [ %23, %22 ]
  br i1 %12, label %14, label %20
14:
  %15 = getelementptr inbounds i32, ptr %9, i32 %.018
  %16 = load i32, ptr %15, align 4
  %17 = zext i32 %16 to i64
  %18 = mul nuw i64 %17, %10
  %19 = add i64 %18, %.01517
  br label %22
20:
  %21 = add i32 %13, 1
  store i32 %21, ptr %0, align 4
  br label %22
22:
  %.1 = phi i64 [ %19, %14 ], [ %.01517, %20 ]
  %.1.frozen = freeze i64 %.1
  %23 = udiv i64 %.1.frozen, 1000000000
  %24 = mul i64 %23, 1000000000
  %.decomposed = sub i64 %.1.frozen, %24
  %25 = trunc nuw nsw i64 %.decomposed to i32
  %26 = getelementptr inbounds i32, ptr %9, i32 %.018
  store i32 %25, ptr %26, align 4
  %27 = add i32 %.018, 1
  %28 = load i32, ptr %0, align 4
  %29 = icmp slt i32 %27, %28
  %30 = icmp ugt i64 %.1, 999999999
  %31 = select i1 %29, i1 true, i1 %30
  br i1 %31, label %11, label %._crit_edge
}
