target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f8_0(ptr %p) !dbg !4 {
  %c1 = call ptr @f7_0(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f8_4(ptr %p) !dbg !7 {
  %c1 = call ptr @f7_0(ptr %p), !dbg !8, !callsite !9
  %c2 = call ptr @f7_0(ptr %p), !dbg !10, !callsite !11
  ret ptr null
}
define ptr @f7_0(ptr %p) !dbg !12 {
  %c1 = call ptr @f6_5(ptr %p), !dbg !13, !callsite !14
  ret ptr null
}
define ptr @f6_5(ptr %p) !dbg !15 {
  %c1 = call ptr @f4_2(ptr %p), !dbg !16, !callsite !17
  ret ptr null
}
define ptr @f5_1(ptr %p) !dbg !18 {
  %c1 = call ptr @f4_2(ptr %p), !dbg !19, !callsite !20
  ret ptr null
}
define ptr @f4_2(ptr %p) !dbg !21 {
  %c1 = call ptr @f2_1(ptr %p), !dbg !22, !callsite !23
  ret ptr null
}
define ptr @f2_1(ptr %p) !dbg !24 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !25, !callsite !26
  %c2 = call ptr @f0_2(ptr %p), !dbg !27, !callsite !28
  %c3 = call ptr @f0_5(ptr %p), !dbg !29, !callsite !30
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !31 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !32, !callsite !33
  %c2 = call ptr @f0_2(ptr %p), !dbg !34, !callsite !35
  %c3 = call ptr @f0_5(ptr %p), !dbg !36, !callsite !37
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !38 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !39, !memprof !49, !callsite !50
  ret ptr null
}
define ptr @f0_5(ptr %p) !dbg !51 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !52, !memprof !66, !callsite !67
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
!6 = !{i64 -2850762692604928382}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -2951846643494246379}
!10 = !DILocation(line: 2, column: 1, scope: !7)
!11 = !{i64 -3169047392993339771}
!12 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!13 = !DILocation(line: 1, column: 1, scope: !12)
!14 = !{i64 5523359551832382831}
!15 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocation(line: 1, column: 1, scope: !15)
!17 = !{i64 42483289718489836}
!18 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!19 = !DILocation(line: 1, column: 1, scope: !18)
!20 = !{i64 6075907335672067113}
!21 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 1, column: 1, scope: !21)
!23 = !{i64 -6033469718414885536}
!24 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!25 = !DILocation(line: 1, column: 1, scope: !24)
!26 = !{i64 3684449764837728244, i64 2741256811631482787}
!27 = !DILocation(line: 2, column: 1, scope: !24)
!28 = !{i64 -1311669250552876208, i64 2741256811631482787}
!29 = !DILocation(line: 3, column: 1, scope: !24)
!30 = !{i64 -4461171978231024425, i64 2741256811631482787}
!31 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!32 = !DILocation(line: 1, column: 1, scope: !31)
!33 = !{i64 3684449764837728244}
!34 = !DILocation(line: 2, column: 1, scope: !31)
!35 = !{i64 -1311669250552876208}
!36 = !DILocation(line: 3, column: 1, scope: !31)
!37 = !{i64 -4461171978231024425}
!38 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!39 = !DILocation(line: 1, column: 1, scope: !38)
!40 = !{i64 2726368183781502889, i64 3684449764837728244, i64 2741256811631482787, i64 -6033469718414885536, i64 42483289718489836, i64 5523359551832382831, i64 -3169047392993339771}
!41 = !{i64 -4711317511230572536, i64 6921785}
!42 = !{!40, !"notcold", !41}
!43 = !{i64 2726368183781502889, i64 3684449764837728244, i64 2741256811631482787, i64 -6033469718414885536, i64 42483289718489836, i64 5523359551832382831, i64 -2850762692604928382}
!44 = !{i64 6043858807106242671, i64 15572773}
!45 = !{!43, !"cold", !44}
!46 = !{i64 2726368183781502889, i64 -1311669250552876208, i64 2741256811631482787, i64 -6033469718414885536, i64 6075907335672067113}
!47 = !{i64 5485489565943486367, i64 14452583}
!48 = !{!46, !"cold", !47}
!49 = !{!42, !45, !48}
!50 = !{i64 2726368183781502889}
!51 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!52 = !DILocation(line: 1, column: 1, scope: !51)
!53 = !{i64 -6575599833372354291, i64 -4461171978231024425, i64 2741256811631482787, i64 -6033469718414885536, i64 42483289718489836, i64 5523359551832382831, i64 -3169047392993339771}
!54 = !{i64 -7029871005091511243, i64 7332924}
!55 = !{!53, !"cold", !54}
!56 = !{i64 -6575599833372354291, i64 -4461171978231024425, i64 2741256811631482787, i64 -6033469718414885536, i64 42483289718489836, i64 5523359551832382831, i64 -2951846643494246379}
!57 = !{i64 -3116733642711306127, i64 11747835}
!58 = !{!56, !"notcold", !57}
!59 = !{i64 -6575599833372354291, i64 -4461171978231024425, i64 2741256811631482787, i64 -6033469718414885536, i64 42483289718489836, i64 5523359551832382831, i64 -2850762692604928382}
!60 = !{i64 7337602952608709755, i64 3171994}
!61 = !{!59, !"notcold", !60}
!62 = !{i64 -6575599833372354291, i64 -4461171978231024425, i64 2741256811631482787, i64 -6033469718414885536, i64 6075907335672067113}
!63 = !{i64 -1369304154946733942, i64 8214164}
!64 = !{i64 3670841048493369835, i64 3657535}
!65 = !{!62, !"notcold", !63, !64}
!66 = !{!55, !58, !61, !65}
!67 = !{i64 -6575599833372354291}
