; Every sort of call, behind instructions that do and do not number a value. LLVM 19 and 22 both read it.
source_filename = "calls.cpp"
target triple = "x86_64-unknown-linux-gnu"

@other = alias void (), ptr @leaf
@chosen = ifunc void (), ptr @choose

declare ptr @_Znwm(i64) nobuiltin
declare ptr @malloc(i64)
declare float @variadic(ptr, ...)
declare void @unmeasured()
declare i32 @personality(...)
declare void @llvm.trap()

define internal ptr @choose() { ret ptr @leaf }

define linkonce_odr void @leaf() noinline optnone !dbg !20 {
  %a = call ptr @_Znwm(i64 1) builtin "memprof"="notcold", !dbg !21
  call void @unmeasured(), !dbg !21
  ret void
}

define void @main(ptr %p, i32 %n, <2 x i32> %v) personality ptr @personality !dbg !3 {
entry:
  %slot = alloca i32
  store i32 %n, ptr %slot, !dbg !10
    #dbg_value(i32 %n, !9, !DIExpression(), !10)
  %a = call ptr @_Znwm(i64 8) builtin "memprof"="ambiguous", !dbg !10, !memprof !30, !callsite !{i64 -9223372036854775808}
  store atomic i32 1, ptr %slot seq_cst, align 4
  fence seq_cst
  %old = atomicrmw add ptr %slot, i32 1 seq_cst
  %pair = cmpxchg ptr %slot, i32 1, i32 2 seq_cst seq_cst
  %won = extractvalue { i32, i1 } %pair, 1
  %again = insertvalue { i32, i1 } %pair, i32 7, 0
  %x = load atomic i32, ptr %slot seq_cst, align 4
  %e = extractelement <2 x i32> %v, i32 0
  %i = insertelement <2 x i32> %v, i32 %e, i32 1
  %s = shufflevector <2 x i32> %v, <2 x i32> %i, <2 x i32> <i32 0, i32 3>
  %f = sitofp i32 %x to float
  %g = fneg float %f
  %z = freeze i32 %old
  %sum = add nsw i32 %z, 1
  %less = icmp slt i32 %sum, 3
  %q = select i1 %less, ptr %a, ptr %p
  %r = getelementptr i8, ptr %q, i64 8
  %arg = va_arg ptr %p, i32
  %b = call ptr @_Znwm(i64 8), !dbg !11
  %c = call fast float (ptr, ...) @variadic(ptr %r, i32 %arg) [ "deopt"(i32 1) ], !dbg !11
  call void asm sideeffect "nop", ""(), !dbg !10
  call void @llvm.trap(), !dbg !10
  switch i32 %n, label %later [ i32 1, label %jump
                                i32 2, label %done ]
jump:
  callbr void asm "", "!i"() to label %later [label %done]
sooner:
  call void %target(), !dbg !10, !callsite !{i64 5}, !prof !{!"VP", i32 0, i64 9, i64 66, i64 -1, i64 77, i64 9}
  call void @chosen(), !dbg !10
  tail call void @other(), !dbg !13
  call void @leaf(), !dbg !10
  call ptr @malloc(i64 1)
  br label %done
later:
  %target = load ptr, ptr %p
  %d = invoke ptr @_Znwm(i64 8) builtin "memprof"="ambiguous" to label %more unwind label %pad, !dbg !11
more:
  %m = invoke ptr @malloc(i64 8) to label %sooner unwind label %pad, !dbg !11
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
done:
  %way = phi i32 [ 0, %entry ], [ 1, %jump ], [ 2, %sooner ]
  %last = call ptr @malloc(i64 8), !dbg !13
  unreachable
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "calls.cpp", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, line: 20, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DIFile(filename: "/lib/make.h", directory: "src")
!6 = distinct !DISubprogram(name: "make", linkageName: "_Z4makev", file: !5, line: 100000, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = distinct !DILexicalBlock(scope: !6, file: !5, line: 100001, column: 3)
!8 = !DILexicalBlockFile(scope: !3, file: !DIFile(filename: "../part.inc", directory: "src/sub"), discriminator: 2)
!9 = !DILocalVariable(name: "n", scope: !3, file: !1, line: 20)
!10 = !DILocation(line: 21, column: 13, scope: !3)
!11 = !DILocation(line: 100002, column: 9, scope: !7, inlinedAt: !12)
!12 = distinct !DILocation(line: 22, column: 5, scope: !3)
!13 = !DILocation(line: 4, column: 1, scope: !8)
!20 = distinct !DISubprogram(name: "leaf", file: !1, line: 7, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 8, column: 2, scope: !20)
!30 = !{!{!{i64 -9223372036854775808, i64 0}, !"cold"}, !{!{i64 -9223372036854775808, i64 9223372036854775807}, !"notcold"}}
