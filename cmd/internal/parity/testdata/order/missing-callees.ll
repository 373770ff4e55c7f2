target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f9_3(ptr %p) !dbg !4 {
  %c1 = call ptr @f6_18(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f8_19(ptr %p) !dbg !7 {
  %c1 = call ptr @f6_18(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f7_7(ptr %p) !dbg !10 {
  %c1 = call ptr @f5_8(ptr %p), !dbg !11, !callsite !12
  ret ptr null
}
define ptr @f7_14(ptr %p) !dbg !13 {
  %c1 = call ptr @f8_19(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @f6_18(ptr %p) !dbg !16 {
  %c1 = call ptr @f5_8(ptr %p), !dbg !17, !callsite !18
  ret ptr null
}
define ptr @f5_8(ptr %p) !dbg !19 {
  %c1 = call ptr @f4_4(ptr %p), !dbg !20, !callsite !21
  ret ptr null
}
define ptr @f5_17(ptr %p) !dbg !22 {
  %c1 = call ptr @f4_4(ptr %p), !dbg !23, !callsite !24
  ret ptr null
}
define ptr @f4_4(ptr %p) !dbg !25 {
  %c1 = call ptr @f2_16(ptr %p), !dbg !26, !callsite !27
  %c2 = call ptr @f2_16(ptr %p), !dbg !28, !callsite !29
  %c3 = call ptr @f3_5(ptr %p), !dbg !30, !callsite !31
  ret ptr null
}
define ptr @f3_5(ptr %p) !dbg !32 {
  %c1 = call ptr @f2_3(ptr %p), !dbg !33, !callsite !34
  %c2 = call ptr @f2_5(ptr %p), !dbg !35, !callsite !36
  %c3 = call ptr @f2_15(ptr %p), !dbg !37, !callsite !38
  ret ptr null
}
define ptr @f3_16(ptr %p) !dbg !39 {
  %c1 = call ptr @f1_7(ptr %p), !dbg !40, !callsite !41
  ret ptr null
}
define ptr @f2_3(ptr %p) !dbg !42 {
  %c1 = call ptr @f1_7(ptr %p), !dbg !43, !callsite !44
  ret ptr null
}
define ptr @f2_5(ptr %p) !dbg !45 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !46, !callsite !47
  ret ptr null
}
define ptr @f2_15(ptr %p) !dbg !48 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !49, !callsite !50
  ret ptr null
}
define ptr @f2_16(ptr %p) !dbg !51 {
  %c1 = call ptr @f0_9(ptr %p), !dbg !52, !callsite !53
  %c2 = call ptr @f1_16(ptr %p), !dbg !54, !callsite !55
  ret ptr null
}
define ptr @f1_7(ptr %p) !dbg !56 {
  %c1 = call ptr %p(ptr %p), !dbg !57, !callsite !58
  ret ptr null
}
define ptr @f1_16(ptr %p) !dbg !59 {
  %c1 = call ptr @f0_8(ptr %p), !dbg !60, !callsite !61
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !62 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !63, !memprof !70, !callsite !71
  %c2 = call ptr @_Znwm(ptr %p), !dbg !72, !memprof !79, !callsite !80
  ret ptr null
}
define ptr @f0_8(ptr %p) !dbg !81 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !82, !memprof !95, !callsite !96
  ret ptr null
}
define ptr @f0_9(ptr %p) !dbg !97 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !98, !memprof !109, !callsite !110
  ret ptr null
}
define ptr @f0_19(ptr %p) !dbg !111 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !112, !memprof !116, !callsite !117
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
!6 = !{i64 4168886986730129645, i64 -4961269510916755428}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 4168886986730129645}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 2952405913737260335, i64 3309640673539997470}
!13 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1, column: 1, scope: !13)
!15 = !{i64 -1884006321160522032}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 2952405913737260335}
!19 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 1, column: 1, scope: !19)
!21 = !{i64 -8491591610701869225}
!22 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 1, column: 1, scope: !22)
!24 = !{i64 -2645953419807334751}
!25 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 1, column: 1, scope: !25)
!27 = !{i64 -1450189367344236877}
!28 = !DILocation(line: 2, column: 1, scope: !25)
!29 = !{i64 -2795192592127843703}
!30 = !DILocation(line: 3, column: 1, scope: !25)
!31 = !{i64 -8587192917993425891}
!32 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!33 = !DILocation(line: 1, column: 1, scope: !32)
!34 = !{i64 -6192970436895981946}
!35 = !DILocation(line: 2, column: 1, scope: !32)
!36 = !{i64 -4719683790010466676}
!37 = !DILocation(line: 3, column: 1, scope: !32)
!38 = !{i64 6921165709209921605}
!39 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!40 = !DILocation(line: 1, column: 1, scope: !39)
!41 = !{i64 -8986510362467659950, i64 -2107031376168499116}
!42 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!43 = !DILocation(line: 1, column: 1, scope: !42)
!44 = !{i64 -8986510362467659950}
!45 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!46 = !DILocation(line: 1, column: 1, scope: !45)
!47 = !{i64 6232928160041115635}
!48 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!49 = !DILocation(line: 1, column: 1, scope: !48)
!50 = !{i64 -144602740255069476}
!51 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!52 = !DILocation(line: 1, column: 1, scope: !51)
!53 = !{i64 -2258014771438040391}
!54 = !DILocation(line: 2, column: 1, scope: !51)
!55 = !{i64 1883340800931444056}
!56 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!57 = !DILocation(line: 1, column: 1, scope: !56)
!58 = !{i64 -2625536842175388317}
!59 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!60 = !DILocation(line: 1, column: 1, scope: !59)
!61 = !{i64 3126917709478753846}
!62 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!63 = !DILocation(line: 1, column: 1, scope: !62)
!64 = !{i64 775477713379980312, i64 6232928160041115635}
!65 = !{i64 -6303476313883545281, i64 233603}
!66 = !{!64, !"notcold", !65}
!67 = !{i64 775477713379980312, i64 -144602740255069476, i64 6921165709209921605, i64 -8587192917993425891, i64 -2645953419807334751}
!68 = !{i64 -3076647003516058324, i64 5471389}
!69 = !{!67, !"cold", !68}
!70 = !{!66, !69}
!71 = !{i64 775477713379980312}
!72 = !DILocation(line: 2, column: 1, scope: !62)
!73 = !{i64 -4720075870548024844, i64 6232928160041115635, i64 -4719683790010466676, i64 -8587192917993425891, i64 -8491591610701869225, i64 2952405913737260335, i64 4168886986730129645, i64 -4961269510916755428}
!74 = !{i64 -6106070709192975776, i64 14431603}
!75 = !{!73, !"notcold", !74}
!76 = !{i64 -4720075870548024844, i64 6232928160041115635, i64 -4719683790010466676, i64 -8587192917993425891, i64 -8491591610701869225, i64 2952405913737260335, i64 4168886986730129645, i64 -1884006321160522032}
!77 = !{i64 4045914174911477300, i64 4309253}
!78 = !{!76, !"cold", !77}
!79 = !{!75, !78}
!80 = !{i64 -4720075870548024844}
!81 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!82 = !DILocation(line: 1, column: 1, scope: !81)
!83 = !{i64 1605215679416298504, i64 3126917709478753846, i64 1883340800931444056, i64 -2795192592127843703, i64 -8491591610701869225}
!84 = !{i64 -5066661123278400945, i64 13764915}
!85 = !{i64 -2437692698274003561, i64 12622684}
!86 = !{!83, !"cold", !84, !85}
!87 = !{i64 1605215679416298504, i64 3126917709478753846, i64 1883340800931444056, i64 -2795192592127843703, i64 -2645953419807334751}
!88 = !{i64 -8716414088803165743, i64 10842843}
!89 = !{i64 -8037056114879280974, i64 2149803}
!90 = !{i64 -3856866392446429323, i64 6037783}
!91 = !{!87, !"notcold", !88, !89, !90}
!92 = !{i64 1605215679416298504, i64 3126917709478753846, i64 1883340800931444056, i64 -1450189367344236877, i64 -8491591610701869225}
!93 = !{i64 1585450399907264982, i64 2217481}
!94 = !{!92, !"cold", !93}
!95 = !{!86, !91, !94}
!96 = !{i64 1605215679416298504}
!97 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!98 = !DILocation(line: 1, column: 1, scope: !97)
!99 = !{i64 8778019150147115322, i64 -2258014771438040391, i64 -2795192592127843703, i64 -8491591610701869225, i64 2952405913737260335}
!100 = !{i64 8722882950648086369, i64 4497430}
!101 = !{!99, !"cold", !100}
!102 = !{i64 8778019150147115322, i64 -2258014771438040391, i64 -1450189367344236877, i64 -8491591610701869225, i64 2952405913737260335}
!103 = !{i64 -7321815818570600941, i64 7799488}
!104 = !{i64 -1726166247569659093, i64 10953332}
!105 = !{!102, !"cold", !103, !104}
!106 = !{i64 8778019150147115322, i64 -2258014771438040391, i64 -1450189367344236877, i64 -2645953419807334751}
!107 = !{i64 -5841101128499886441, i64 15129742}
!108 = !{!106, !"notcold", !107}
!109 = !{!101, !105, !108}
!110 = !{i64 8778019150147115322}
!111 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!112 = !DILocation(line: 1, column: 1, scope: !111)
!113 = !{i64 -8001369238680637251, i64 -2625536842175388317, i64 -8986510362467659950, i64 -6192970436895981946, i64 -8587192917993425891, i64 -2645953419807334751}
!114 = !{i64 -5983741409132085185, i64 3791407}
!115 = !{!113, !"cold", !114}
!116 = !{!115}
!117 = !{i64 -8001369238680637251}
