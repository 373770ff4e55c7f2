target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f4_0(ptr %p) !dbg !4 {
  %c1 = call ptr @f2_0(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f3_0(ptr %p) !dbg !7 {
  %c1 = call ptr @f2_0(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f2_0(ptr %p) !dbg !10 {
  %c1 = call ptr @f1_1(ptr %p), !dbg !11, !callsite !12
  %c2 = call ptr @f2_0(ptr %p), !dbg !13, !callsite !14
  ret ptr null
}
define ptr @f1_1(ptr %p) !dbg !15 {
  %c1 = call ptr @f0_0(ptr %p), !dbg !16, !callsite !17
  ret ptr null
}
define ptr @f0_0(ptr %p) !dbg !18 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !19, !memprof !26, !callsite !27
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
!6 = !{i64 -5500076929185963531, i64 2520082831483217415}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -5500076929185963531}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 9104920896622678256}
!13 = !DILocation(line: 2, column: 1, scope: !10)
!14 = !{i64 -5500076929185963531, i64 -7706347147353131307}
!15 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocation(line: 1, column: 1, scope: !15)
!17 = !{i64 2086297234818959397}
!18 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!19 = !DILocation(line: 1, column: 1, scope: !18)
!20 = !{i64 7836136338989000179, i64 2086297234818959397, i64 9104920896622678256, i64 -5500076929185963531, i64 -7706347147353131307, i64 -5500076929185963531, i64 2520082831483217415}
!21 = !{i64 -1775879249564624540, i64 9713354}
!22 = !{!20, !"cold", !21}
!23 = !{i64 7836136338989000179, i64 2086297234818959397, i64 9104920896622678256, i64 -5500076929185963531, i64 -7706347147353131307, i64 -5500076929185963531, i64 -7706347147353131307}
!24 = !{i64 3455927511910087000, i64 13850810}
!25 = !{!23, !"notcold", !24}
!26 = !{!22, !25}
!27 = !{i64 7836136338989000179}
