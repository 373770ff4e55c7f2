target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f7_3(ptr %p) !dbg !4 {
  %c1 = call ptr @f6_14(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f7_9(ptr %p) !dbg !7 {
  %c1 = call ptr @f6_14(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f6_6(ptr %p) !dbg !10 {
  %c1 = call ptr @f4_7(ptr %p), !dbg !11, !callsite !12
  %c2 = call ptr @f4_9(ptr %p), !dbg !13, !callsite !14
  ret ptr null
}
define ptr @f6_12(ptr %p) !dbg !15 {
  %c1 = call ptr @f4_7(ptr %p), !dbg !16, !callsite !17
  %c2 = call ptr @f4_9(ptr %p), !dbg !18, !callsite !19
  ret ptr null
}
define ptr @f6_14(ptr %p) !dbg !20 {
  %c1 = call ptr %p(ptr %p), !dbg !21, !callsite !22
  %c2 = call ptr @f3_0(ptr %p), !dbg !23, !callsite !24
  ret ptr null
}
define ptr @f5_1(ptr %p) !dbg !25 {
  %c1 = call ptr @f3_0(ptr %p), !dbg !26, !callsite !27
  ret ptr null
}
define ptr @f5_4(ptr %p) !dbg !28 {
  %c1 = call ptr @f4_7(ptr %p), !dbg !29, !callsite !30
  %c2 = call ptr @f3_7(ptr %p), !dbg !31, !callsite !32
  ret ptr null
}
define ptr @f4_7(ptr %p) !dbg !33 {
  %c1 = call ptr @f3_1(ptr %p), !dbg !34, !callsite !35
  ret ptr null
}
define ptr @f4_9(ptr %p) !dbg !36 {
  %c1 = call ptr @f3_7(ptr %p), !dbg !37, !callsite !38
  ret ptr null
}
define ptr @f3_0(ptr %p) !dbg !39 {
  %c1 = call ptr @f0_13(ptr %p), !dbg !40, !callsite !41
  ret ptr null
}
define ptr @f3_1(ptr %p) !dbg !42 {
  %c1 = call ptr @f1_15(ptr %p), !dbg !43, !callsite !44
  ret ptr null
}
define ptr @f3_7(ptr %p) !dbg !45 {
  %c1 = call ptr %p(ptr %p), !dbg !46, !callsite !47
  ret ptr null
}
define ptr @f3_13(ptr %p) !dbg !48 {
  %c1 = call ptr @f2_13(ptr %p), !dbg !49, !callsite !50
  ret ptr null
}
define ptr @f2_13(ptr %p) !dbg !51 {
  %c1 = call ptr @f1_0(ptr %p), !dbg !52, !callsite !53
  %c2 = call ptr @f1_9(ptr %p), !dbg !54, !callsite !55
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !56 {
  %c1 = call ptr @f0_7(ptr %p), !dbg !57, !callsite !58
  ret ptr null
}
define ptr @f1_4(ptr %p) !dbg !59 {
  %c1 = call ptr @f0_13(ptr %p), !dbg !60, !callsite !61
  ret ptr null
}
define ptr @f1_9(ptr %p) !dbg !62 {
  %c1 = call ptr @f0_14(ptr %p), !dbg !63, !callsite !64
  ret ptr null
}
define ptr @f1_15(ptr %p) !dbg !65 {
  %c1 = call ptr @f0_12(ptr %p), !dbg !66, !callsite !67
  ret ptr null
}
define ptr @f0_7(ptr %p) !dbg !68 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !69, !memprof !84, !callsite !85
  %c2 = call ptr @_Znwm(ptr %p), !dbg !86, !memprof !97, !callsite !98
  ret ptr null
}
define ptr @f0_12(ptr %p) !dbg !99 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !100, !memprof !104, !callsite !105
  ret ptr null
}
define ptr @f0_13(ptr %p) !dbg !106 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !107, !memprof !114, !callsite !115
  ret ptr null
}
define ptr @f0_14(ptr %p) !dbg !116 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !117, !memprof !122, !callsite !123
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
!6 = !{i64 3117377487117363667}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -6672944725918410275}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 -1246970318443306817, i64 7139949367184959951}
!13 = !DILocation(line: 2, column: 1, scope: !10)
!14 = !{i64 2332635694262873973, i64 7139949367184959951}
!15 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocation(line: 1, column: 1, scope: !15)
!17 = !{i64 -1246970318443306817, i64 -606175271791642179}
!18 = !DILocation(line: 2, column: 1, scope: !15)
!19 = !{i64 2332635694262873973, i64 -606175271791642179}
!20 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 1, column: 1, scope: !20)
!22 = !{i64 834624493565501719}
!23 = !DILocation(line: 2, column: 1, scope: !20)
!24 = !{i64 3227713803699283792, i64 8299956220815399788}
!25 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 1, column: 1, scope: !25)
!27 = !{i64 3227713803699283792}
!28 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!29 = !DILocation(line: 1, column: 1, scope: !28)
!30 = !{i64 -1246970318443306817}
!31 = !DILocation(line: 2, column: 1, scope: !28)
!32 = !{i64 -6103192857160766035, i64 2332635694262873973}
!33 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!34 = !DILocation(line: 1, column: 1, scope: !33)
!35 = !{i64 5174927923132759756}
!36 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!37 = !DILocation(line: 1, column: 1, scope: !36)
!38 = !{i64 -6103192857160766035}
!39 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!40 = !DILocation(line: 1, column: 1, scope: !39)
!41 = !{i64 4910059949826400839, i64 -4262351099437673813}
!42 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!43 = !DILocation(line: 1, column: 1, scope: !42)
!44 = !{i64 8122048251382546859}
!45 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!46 = !DILocation(line: 1, column: 1, scope: !45)
!47 = !{i64 -6271312846821380583}
!48 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!49 = !DILocation(line: 1, column: 1, scope: !48)
!50 = !{i64 -515839413102330023}
!51 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!52 = !DILocation(line: 1, column: 1, scope: !51)
!53 = !{i64 -3333297875320271820}
!54 = !DILocation(line: 2, column: 1, scope: !51)
!55 = !{i64 4176402814007125419}
!56 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!57 = !DILocation(line: 1, column: 1, scope: !56)
!58 = !{i64 -4643751179719085805}
!59 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!60 = !DILocation(line: 1, column: 1, scope: !59)
!61 = !{i64 4910059949826400839}
!62 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!63 = !DILocation(line: 1, column: 1, scope: !62)
!64 = !{i64 -1454537082972112098}
!65 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!66 = !DILocation(line: 1, column: 1, scope: !65)
!67 = !{i64 -5729686278995096349}
!68 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!69 = !DILocation(line: 1, column: 1, scope: !68)
!70 = !{i64 -4513233585513613832, i64 6754459617482620979}
!71 = !{i64 6490500202349725819, i64 15269158}
!72 = !{!70, !"notcold", !71}
!73 = !{i64 -4513233585513613832, i64 -4643751179719085805, i64 -3333297875320271820, i64 -6271312846821380583, i64 -4643751179719085805}
!74 = !{i64 5215107708315514302, i64 9465304}
!75 = !{i64 -3198171206745160901, i64 15430228}
!76 = !{i64 1734306776571019412, i64 13023497}
!77 = !{i64 -2281207211015651775, i64 7551983}
!78 = !{!73, !"notcold", !74, !75, !76, !77}
!79 = !{i64 -4513233585513613832, i64 -4643751179719085805, i64 -3333297875320271820, i64 -3333297875320271820, i64 -515839413102330023}
!80 = !{i64 1565485248944673174, i64 15948817}
!81 = !{i64 -3449587057451657750, i64 9558595}
!82 = !{i64 8808648075841257246, i64 9435035}
!83 = !{!79, !"cold", !80, !81, !82}
!84 = !{!72, !78, !83}
!85 = !{i64 -4513233585513613832}
!86 = !DILocation(line: 2, column: 1, scope: !68)
!87 = !{i64 -1634290520695590725, i64 6754459617482620979, i64 4176402814007125419}
!88 = !{i64 3156711673496658775, i64 14017959}
!89 = !{i64 3854926799629478363, i64 10822432}
!90 = !{i64 -7336807914309079449, i64 16154043}
!91 = !{!87, !"notcold", !88, !89, !90}
!92 = !{i64 -1634290520695590725, i64 -4643751179719085805, i64 -3333297875320271820}
!93 = !{i64 8410414243893571601, i64 16465038}
!94 = !{i64 -3155065309350997482, i64 8704182}
!95 = !{i64 -2076341691588585605, i64 13453331}
!96 = !{!92, !"notcold", !93, !94, !95}
!97 = !{!91, !96}
!98 = !{i64 -1634290520695590725}
!99 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!100 = !DILocation(line: 1, column: 1, scope: !99)
!101 = !{i64 1184140242202016051, i64 -5729686278995096349, i64 8122048251382546859, i64 5174927923132759756, i64 -1246970318443306817, i64 834624493565501719, i64 3117377487117363667}
!102 = !{i64 -1256733168571353858, i64 2809924}
!103 = !{!101, !"notcold", !102}
!104 = !{!103}
!105 = !{i64 1184140242202016051}
!106 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!107 = !DILocation(line: 1, column: 1, scope: !106)
!108 = !{i64 5347144323356477664, i64 4910059949826400839, i64 -4262351099437673813, i64 3227713803699283792, i64 8299956220815399788, i64 3117377487117363667}
!109 = !{i64 6981919921290773748, i64 5903617}
!110 = !{!108, !"notcold", !109}
!111 = !{i64 5347144323356477664, i64 4910059949826400839, i64 -4262351099437673813, i64 3227713803699283792, i64 8299956220815399788, i64 -6672944725918410275}
!112 = !{i64 1273828847800816895, i64 9496158}
!113 = !{!111, !"cold", !112}
!114 = !{!110, !113}
!115 = !{i64 5347144323356477664}
!116 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!117 = !DILocation(line: 1, column: 1, scope: !116)
!118 = !{i64 2216474403859359083, i64 -1454537082972112098, i64 4176402814007125419, i64 -6271312846821380583, i64 -6103192857160766035, i64 2332635694262873973, i64 834624493565501719}
!119 = !{i64 -1173793086361669463, i64 16151091}
!120 = !{i64 -2043176105251027995, i64 14256457}
!121 = !{!118, !"notcold", !119, !120}
!122 = !{!121}
!123 = !{i64 2216474403859359083}
