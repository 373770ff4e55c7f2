target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @main(ptr %p) !dbg !4 {
  %c1 = call ptr @f(ptr %p), !dbg !5, !callsite !6
  %c2 = call ptr @f(ptr %p), !dbg !7, !callsite !8
  %c3 = call ptr @f(ptr %p), !dbg !9, !callsite !10
  %c4 = call ptr @f(ptr %p), !dbg !11, !callsite !12
  ret ptr null
}
define ptr @f(ptr %p) !dbg !13 {
  %c1 = tail call ptr @g(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @g(ptr %p) !dbg !16 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !17, !memprof !30, !callsite !31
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
!9 = !DILocation(line: 3, column: 1, scope: !4)
!10 = !{i64 3}
!11 = !DILocation(line: 4, column: 1, scope: !4)
!12 = !{i64 4}
!13 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1, column: 1, scope: !13)
!15 = !{i64 5}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 6, i64 5, i64 1}
!19 = !{i64 101, i64 1000}
!20 = !{!18, !"cold", !19}
!21 = !{i64 6, i64 5, i64 2}
!22 = !{i64 102, i64 1000}
!23 = !{!21, !"notcold", !22}
!24 = !{i64 6, i64 3}
!25 = !{i64 103, i64 1000}
!26 = !{!24, !"cold", !25}
!27 = !{i64 6, i64 4}
!28 = !{i64 104, i64 1000}
!29 = !{!27, !"notcold", !28}
!30 = !{!20, !23, !26, !29}
!31 = !{i64 6}
