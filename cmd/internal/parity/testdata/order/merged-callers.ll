target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f5_23(ptr %p) !dbg !4 {
  %c1 = call ptr @f2_3(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f4_2(ptr %p) !dbg !7 {
  %c1 = call ptr @f2_3(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f4_7(ptr %p) !dbg !10 {
  %c1 = call ptr @f3_13(ptr %p), !dbg !11, !callsite !12
  ret ptr null
}
define ptr @f4_10(ptr %p) !dbg !13 {
  %c1 = call ptr @f3_13(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @f3_13(ptr %p) !dbg !16 {
  %c1 = call ptr @f2_3(ptr %p), !dbg !17, !callsite !18
  ret ptr null
}
define ptr @f2_3(ptr %p) !dbg !19 {
  %c1 = call ptr @f0_12(ptr %p), !dbg !20, !callsite !21
  ret ptr null
}
define ptr @f0_12(ptr %p) !dbg !22 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !23, !memprof !33, !callsite !34
  %c2 = call ptr @_Znwm(ptr %p), !dbg !35, !memprof !45, !callsite !46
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
!6 = !{i64 -1640262798490769510, i64 3833569776116274942}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -1640262798490769510}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 -5810412332829086491}
!13 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1, column: 1, scope: !13)
!15 = !{i64 -5361891929849908347}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 -4515340338003313216}
!19 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 1, column: 1, scope: !19)
!21 = !{i64 -2246424929503194975}
!22 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 1, column: 1, scope: !22)
!24 = !{i64 -286944832069126984, i64 -2246424929503194975, i64 -4515340338003313216, i64 -5810412332829086491}
!25 = !{i64 7955454284477781369, i64 11334914}
!26 = !{!24, !"notcold", !25}
!27 = !{i64 -286944832069126984, i64 -2246424929503194975, i64 -4515340338003313216, i64 -5361891929849908347}
!28 = !{i64 -8175230799731806609, i64 4007091}
!29 = !{!27, !"cold", !28}
!30 = !{i64 -286944832069126984, i64 -2246424929503194975, i64 -1640262798490769510}
!31 = !{i64 -1511351882793821272, i64 4438237}
!32 = !{!30, !"cold", !31}
!33 = !{!26, !29, !32}
!34 = !{i64 -286944832069126984}
!35 = !DILocation(line: 2, column: 1, scope: !22)
!36 = !{i64 5360240169233565215, i64 -2246424929503194975, i64 -4515340338003313216, i64 -5810412332829086491}
!37 = !{i64 -95171227279252769, i64 15307870}
!38 = !{!36, !"cold", !37}
!39 = !{i64 5360240169233565215, i64 -2246424929503194975, i64 -4515340338003313216, i64 -5361891929849908347}
!40 = !{i64 -8268002815872590816, i64 10218159}
!41 = !{!39, !"notcold", !40}
!42 = !{i64 5360240169233565215, i64 -2246424929503194975, i64 -1640262798490769510}
!43 = !{i64 2224274764112882411, i64 212490}
!44 = !{!42, !"notcold", !43}
!45 = !{!38, !41, !44}
!46 = !{i64 5360240169233565215}
