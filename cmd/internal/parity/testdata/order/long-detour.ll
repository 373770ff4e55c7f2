target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f4_3(ptr %p) !dbg !4 {
  %c1 = call ptr @f2_21(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f3_0(ptr %p) !dbg !7 {
  %c1 = call ptr @f2_21(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f2_21(ptr %p) !dbg !10 {
  %c1 = call ptr @f1_9(ptr %p), !dbg !11, !callsite !12
  ret ptr null
}
define ptr @f1_6(ptr %p) !dbg !13 {
  %c1 = call ptr @f0_18(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @f1_9(ptr %p) !dbg !16 {
  %c1 = call ptr @f0_18(ptr %p), !dbg !17, !callsite !18
  %c2 = call ptr @f2_21(ptr %p), !dbg !19, !callsite !20
  ret ptr null
}
define ptr @f0_18(ptr %p) !dbg !21 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !22, !memprof !33, !callsite !34
  %c2 = call ptr @_Znwm(ptr %p), !dbg !35, !memprof !48, !callsite !49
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
!6 = !{i64 -6042612962724121057}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -1614975142330729255}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 4858101891379676386}
!13 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1, column: 1, scope: !13)
!15 = !{i64 3908743162055949039}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 -8312849451017194591}
!19 = !DILocation(line: 2, column: 1, scope: !16)
!20 = !{i64 -6611838978979509537}
!21 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 1, column: 1, scope: !21)
!23 = !{i64 2602613295886389203, i64 -8312849451017194591, i64 4858101891379676386, i64 -6611838978979509537, i64 4858101891379676386, i64 -6042612962724121057}
!24 = !{i64 6899088615522863246, i64 4082106}
!25 = !{i64 2546778558537407044, i64 830293}
!26 = !{!23, !"notcold", !24, !25}
!27 = !{i64 2602613295886389203, i64 -8312849451017194591, i64 4858101891379676386, i64 -6611838978979509537, i64 4858101891379676386, i64 -1614975142330729255}
!28 = !{i64 -8288078081009037109, i64 2131010}
!29 = !{!27, !"cold", !28}
!30 = !{i64 2602613295886389203, i64 -8312849451017194591, i64 4858101891379676386, i64 -6042612962724121057}
!31 = !{i64 6821112133071599405, i64 10423034}
!32 = !{!30, !"cold", !31}
!33 = !{!26, !29, !32}
!34 = !{i64 2602613295886389203}
!35 = !DILocation(line: 2, column: 1, scope: !21)
!36 = !{i64 -3164216997718962316, i64 3908743162055949039}
!37 = !{i64 6195953524990528624, i64 10145880}
!38 = !{!36, !"cold", !37}
!39 = !{i64 -3164216997718962316, i64 -8312849451017194591}
!40 = !{i64 -6687015873586005253, i64 11797376}
!41 = !{i64 -7499791241751276631, i64 3573829}
!42 = !{i64 6768748824520334349, i64 12052059}
!43 = !{i64 -2955775923113931092, i64 12024548}
!44 = !{i64 319794470336939245, i64 101246}
!45 = !{i64 -4913844242360154154, i64 535502}
!46 = !{i64 9062633481973732436, i64 724575}
!47 = !{!39, !"notcold", !40, !41, !42, !43, !44, !45, !46}
!48 = !{!38, !47}
!49 = !{i64 -3164216997718962316}
