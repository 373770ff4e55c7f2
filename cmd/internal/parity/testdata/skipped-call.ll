target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f2_1(ptr %p) !dbg !4 {
  %c1 = call ptr @f0_1(ptr %p), !dbg !5, !callsite !6
  %c2 = call ptr @f0_1(ptr %p), !dbg !7, !callsite !8
  ret ptr null
}
define ptr @f0_1(ptr %p) !dbg !9 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !10, !memprof !14, !callsite !15
  %c2 = call ptr @_Znwm(ptr %p), !dbg !16, !memprof !23, !callsite !24
  ret ptr null
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "calls", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1, column: 1, scope: !4)
!6 = !{i64 1}
!7 = !DILocation(line: 2, column: 1, scope: !4)
!8 = !{i64 2}
!9 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 1, column: 1, scope: !9)
!11 = !{i64 3, i64 2}
!12 = !{i64 101, i64 1000}
!13 = !{!11, !"cold", !12}
!14 = !{!13}
!15 = !{i64 3}
!16 = !DILocation(line: 2, column: 1, scope: !9)
!17 = !{i64 4, i64 2}
!18 = !{i64 102, i64 1000}
!19 = !{!17, !"cold", !18}
!20 = !{i64 4, i64 1}
!21 = !{i64 103, i64 1000}
!22 = !{!20, !"notcold", !21}
!23 = !{!19, !22}
!24 = !{i64 4}
