; Ways to spell a call and its metadata. opt -disable-verify accepts this file.
source_filename = "dir\\a.cpp"
target triple = "x86_64-unknown-linux-gnu"

!40 = !{i64 1, i64 2, i64 -1, i64 -9223372036854775808} ; metadata may come first

%pair = type { ptr, i64 }
%"odd type (1)" = type {
  i8, i8
}
$alloc = comdat any

@text = private constant [27 x i8] c"call void @f(), !callsite {"
@table = global [2 x ptr]
  [ptr @alloc,
   ptr @unused]
@other = weak alias ptr (), ptr @alloc
@chained = internal unnamed_addr alias ptr (), ptr @other

declare noundef ptr @_Znwm(i64)
declare void @unused()
declare i32 @personality(...)
declare void @llvm.donothing()

define linkonce_odr ptr @alloc() comdat personality ptr @personality {
  %a = call noalias dereferenceable(8) ptr @_Znwm(i64 8) #1, !memprof !3, !callsite !7, !heapallocsite !8
  %b = call ptr @_Znwm(i64 8) #0 #2
  %c = call ptr @_Znwm(i64 8) builtin "memprof"="hot"
  %d = call ptr @_Znwm(i64 8) #1
  %e = invoke ptr @_Znwm(i64 8) #3
          to label %to unwind label %pad
to:
  ret ptr %a
pad:
  %l = landingpad { ptr, i32 }
          catch ptr null
  unreachable
}

declare extern_weak void @"a \22b\22 \\ \C3\A9"()

define private void @0() prefix { i32 } { i32 1 } {
  ret void
}

define internal { i32, i32 } @callees(ptr %p, ptr %"q (1)") personality ptr @personality {
  call void @"a \22b\22 \\ \C3\A9"(), !callsite !{i64 10}
  call void @0(), !callsite !{i64 11}
  %"x = call" = notail call ptr @other(), !callsite !{i64 12}
  %1 = tail call ptr @chained (), !callsite !{i64 13}
  %s = call %pair (i32, ...) @pair(i32 1, ptr @unused), !callsite !{i64 14}
  call void %p(ptr @unused, ptr getelementptr (i8, ptr @text, i64 1)), !prof !9, !callsite !{i64 15}
  %t = call %pair (i32, ...) %"q (1)"(i32 1), !prof !{!"branch_weights", i32 5}, !callsite !{i64 16}
  call void asm sideeffect "call @unused(); {", "~{memory}"(), !callsite !{i64 17}
  call void inttoptr (i64 ptrtoint (ptr @unused to i64) to ptr)(), !callsite !{i64 18}
  call void @table(), !callsite !{i64 19}
  call addrspace(1) void addrspacecast (ptr @far to ptr addrspace(1))(), !callsite !{i64 20}
  call void null(), !callsite !{i64 21}
  %v = call fastcc range(i32 0, 9) i32 (ptr, ...) @variadic(ptr @text) nounwind [ "deopt"(ptr @unused) ], !callsite !{i64 22}
  call void @unused() ; , !callsite !7
  %slot = alloca { i32, i32 }
  %k = invoke ptr @alloc()
          to label %unwind unwind label %pad, !callsite !{i64 23}
unwind:                                           ; preds = %0
  switch i32 %v, label %call [
    i32 0, label %call
  ] ; no more cases
call:
  ret { i32, i32 } { i32 1, i32 2 }
pad:
  %l = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %l
}

declare %pair @pair(i32, ...)
declare void @far()
declare fastcc i32 @variadic(ptr,
                             ...)

define void @tails(ptr %p) {
  tail call void @llvm.donothing()
  tail call void %p()
  tail call void asm "", ""()
  %a = tail call ptr @alloc()
  musttail call void @tails(ptr %p)
  ret void
}

define void @one_line() { call ptr @alloc(), !callsite !{i64 30} br label %b b: call ptr @alloc(), !callsite !{i64 31} ret void }

define available_externally void @spread()
{
entry: call fastcc i32 (ptr, ...) @variadic(
    ptr null,
    i32 1
  ),
  !callsite !{i64 32}
  %slot = alloca i32 call ptr @alloc(), !callsite !10
  ret void
}

attributes #0 = { builtin allocsize(0) }
attributes #1 = { builtin "memprof"="ambiguous" }
attributes #2 = { "other"="cold" "flag" "memprof"="cold" memory(read) }
attributes #3 = { "memprof"="notcold" }

!llvm.module.flags = !{!1000000}

!1000000 = !{i32 1, !"wchar_size", i32 4}
!7 = !{i64 1, i64 2}
!3 = !{!5, !4,
       !{!7, !"hot"}}
!4 = !{!{i64 1, i64 2, i64 3}, !"notcold", i64 64}
!5 = distinct !{!40, !"cold", !6, !{ i64 8 , i64 5000000000 }}
!6=!{i64 7,i64 100}
!8 = !DIBasicType(name: "char (", size: 8,
                  encoding: DW_ATE_signed_char)
!9 = !{!"VP", i32 0, i64 9, i64 -5, i64 6, i64 77, i64 2}
!10 = !{i64 33}
!11 = !{ptr @unused, null, double 1.5, i1 true, i128 340282366920938463463374607431768211455, !DIExpression()}
