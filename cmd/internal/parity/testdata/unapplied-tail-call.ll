target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @main(ptr %p) !dbg !4 {
  %c1 = call ptr @f(ptr %p), !dbg !5, !callsite !6
  %c2 = call ptr @f(ptr %p), !dbg !7, !callsite !8
  ret ptr null
}
define ptr @f(ptr %p) !dbg !9 {
  %c1 = tail call ptr @g(ptr %p), !dbg !10, !callsite !11
  ret ptr null
}
define ptr @g(ptr %p) !dbg !12 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !13, !memprof !20, !callsite !21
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
!11 = !{i64 3}
!12 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!13 = !DILocation(line: 1, column: 1, scope: !12)
!14 = !{i64 4, i64 1}
!15 = !{i64 101, i64 1000}
!16 = !{!14, !"cold", !15}
!17 = !{i64 4, i64 2}
!18 = !{i64 102, i64 1000}
!19 = !{!17, !"notcold", !18}
!20 = !{!16, !19}
!21 = !{i64 4}
