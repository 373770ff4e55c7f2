target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f5_3(ptr %p) !dbg !4 {
  %c1 = call ptr @f1_5(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f3_3(ptr %p) !dbg !7 {
  %c1 = call ptr @f1_5(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f1_5(ptr %p) !dbg !10 {
  %c1 = call ptr @f0_5(ptr %p), !dbg !11, !callsite !12
  %c2 = call ptr @f3_3(ptr %p), !dbg !13, !callsite !14
  ret ptr null
}
define ptr @f0_5(ptr %p) !dbg !15 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !16, !memprof !23, !callsite !24
  ret ptr null
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "calls", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(file: !1, line: 1, type: !3, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1, column: 1, scope: !4)
!6 = !{i64 -4451076176279989431, i64 -7869329489295698463}
!7 = distinct !DISubprogram(file: !1, line: 1, type: !3, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -4451076176279989431}
!10 = distinct !DISubprogram(file: !1, line: 1, type: !3, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 8177685435897800482}
!13 = !DILocation(line: 2, column: 1, scope: !10)
!14 = !{i64 -8850978650783644094}
!15 = distinct !DISubprogram(file: !1, line: 1, type: !3, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocation(line: 1, column: 1, scope: !15)
!17 = !{i64 -6538659757154599158, i64 8177685435897800482, i64 -4451076176279989431, i64 -8850978650783644094, i64 -4451076176279989431, i64 -8850978650783644094, i64 -4451076176279989431}
!18 = !{i64 2539434471067823895, i64 2443616}
!19 = !{!17, !"notcold", !18}
!20 = !{i64 -6538659757154599158, i64 8177685435897800482, i64 -4451076176279989431, i64 -8850978650783644094, i64 -4451076176279989431, i64 -8850978650783644094, i64 -4451076176279989431, i64 -7869329489295698463}
!21 = !{i64 -4137965063151005797, i64 13917362}
!22 = !{!20, !"cold", !21}
!23 = !{!19, !22}
!24 = !{i64 -6538659757154599158}
