target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f8_3(ptr %p) !dbg !4 {
  %c1 = call ptr @f6_8(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f7_7(ptr %p) !dbg !7 {
  %c1 = call ptr @f6_8(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f6_8(ptr %p) !dbg !10 {
  %c1 = call ptr @f5_3(ptr %p), !dbg !11, !callsite !12
  %c2 = call ptr @f5_4(ptr %p), !dbg !13, !callsite !14
  ret ptr null
}
define ptr @f5_3(ptr %p) !dbg !15 {
  %c1 = call ptr @f4_7(ptr %p), !dbg !16, !callsite !17
  ret ptr null
}
define ptr @f5_4(ptr %p) !dbg !18 {
  %c1 = call ptr @f4_7(ptr %p), !dbg !19, !callsite !20
  ret ptr null
}
define ptr @f5_11(ptr %p) !dbg !21 {
  %c1 = call ptr @f4_7(ptr %p), !dbg !22, !callsite !23
  ret ptr null
}
define ptr @f4_7(ptr %p) !dbg !24 {
  %c1 = call ptr @f3_4(ptr %p), !dbg !25, !callsite !26
  %c2 = call ptr @f3_6(ptr %p), !dbg !27, !callsite !28
  ret ptr null
}
define ptr @f3_4(ptr %p) !dbg !29 {
  %c1 = call ptr @f2_2(ptr %p), !dbg !30, !callsite !31
  %c2 = call ptr @f4_7(ptr %p), !dbg !32, !callsite !33
  ret ptr null
}
define ptr @f3_6(ptr %p) !dbg !34 {
  %c1 = call ptr @f2_11(ptr %p), !dbg !35, !callsite !36
  ret ptr null
}
define ptr @f2_2(ptr %p) !dbg !37 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !38, !callsite !39
  %c2 = call ptr @f0_10(ptr %p), !dbg !40, !callsite !41
  ret ptr null
}
define ptr @f2_11(ptr %p) !dbg !42 {
  %c1 = call ptr @f0_6(ptr %p), !dbg !43, !callsite !44
  %c2 = call ptr @f1_11(ptr %p), !dbg !45, !callsite !46
  ret ptr null
}
define ptr @f1_11(ptr %p) !dbg !47 {
  %c1 = call ptr @f0_5(ptr %p), !dbg !48, !callsite !49
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !50 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !51, !memprof !58, !callsite !59
  ret ptr null
}
define ptr @f0_5(ptr %p) !dbg !60 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !61, !memprof !68, !callsite !69
  ret ptr null
}
define ptr @f0_6(ptr %p) !dbg !70 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !71, !memprof !81, !callsite !82
  ret ptr null
}
define ptr @f0_10(ptr %p) !dbg !83 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !84, !memprof !88, !callsite !89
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
!6 = !{i64 8954135867136130795}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 8178555910711420237}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 4780681047541266918}
!13 = !DILocation(line: 2, column: 1, scope: !10)
!14 = !{i64 -6789592324651544508}
!15 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocation(line: 1, column: 1, scope: !15)
!17 = !{i64 6291256043734357668}
!18 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!19 = !DILocation(line: 1, column: 1, scope: !18)
!20 = !{i64 8748913423157942234}
!21 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 1, column: 1, scope: !21)
!23 = !{i64 -5649534097138220590}
!24 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!25 = !DILocation(line: 1, column: 1, scope: !24)
!26 = !{i64 -1122954788666614429}
!27 = !DILocation(line: 2, column: 1, scope: !24)
!28 = !{i64 -4835901493433100893}
!29 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!30 = !DILocation(line: 1, column: 1, scope: !29)
!31 = !{i64 9090390689708279162}
!32 = !DILocation(line: 2, column: 1, scope: !29)
!33 = !{i64 8555767157731128620}
!34 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!35 = !DILocation(line: 1, column: 1, scope: !34)
!36 = !{i64 -4912304135787395521}
!37 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!38 = !DILocation(line: 1, column: 1, scope: !37)
!39 = !{i64 7262973830218242592}
!40 = !DILocation(line: 2, column: 1, scope: !37)
!41 = !{i64 3391613836534107025}
!42 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!43 = !DILocation(line: 1, column: 1, scope: !42)
!44 = !{i64 -1679826428999245499}
!45 = !DILocation(line: 2, column: 1, scope: !42)
!46 = !{i64 2039481440646768755}
!47 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!48 = !DILocation(line: 1, column: 1, scope: !47)
!49 = !{i64 4805175463238310500}
!50 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocation(line: 1, column: 1, scope: !50)
!52 = !{i64 -4108782353424896119, i64 7262973830218242592, i64 9090390689708279162, i64 -1122954788666614429, i64 8748913423157942234, i64 -6789592324651544508, i64 8178555910711420237}
!53 = !{i64 -8877774202592520763, i64 5209948}
!54 = !{!52, !"cold", !53}
!55 = !{i64 -4108782353424896119, i64 7262973830218242592, i64 9090390689708279162, i64 -1122954788666614429, i64 -5649534097138220590}
!56 = !{i64 5147238064484213756, i64 10240538}
!57 = !{!55, !"notcold", !56}
!58 = !{!54, !57}
!59 = !{i64 -4108782353424896119}
!60 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!61 = !DILocation(line: 1, column: 1, scope: !60)
!62 = !{i64 978092870637769583, i64 4805175463238310500, i64 2039481440646768755, i64 -4912304135787395521, i64 -4835901493433100893, i64 8748913423157942234}
!63 = !{i64 4750529366085907676, i64 9717425}
!64 = !{!62, !"cold", !63}
!65 = !{i64 978092870637769583, i64 4805175463238310500, i64 2039481440646768755, i64 -4912304135787395521, i64 -4835901493433100893, i64 -5649534097138220590}
!66 = !{i64 -5329536456610922022, i64 16529326}
!67 = !{!65, !"notcold", !66}
!68 = !{!64, !67}
!69 = !{i64 978092870637769583}
!70 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!71 = !DILocation(line: 1, column: 1, scope: !70)
!72 = !{i64 -7807433920068475239, i64 -1679826428999245499, i64 -4912304135787395521, i64 -4835901493433100893, i64 8555767157731128620, i64 -1122954788666614429, i64 8555767157731128620, i64 -1122954788666614429, i64 6291256043734357668, i64 4780681047541266918, i64 8178555910711420237}
!73 = !{i64 5657046977978957659, i64 6617144}
!74 = !{!72, !"notcold", !73}
!75 = !{i64 -7807433920068475239, i64 -1679826428999245499, i64 -4912304135787395521, i64 -4835901493433100893, i64 8555767157731128620, i64 -1122954788666614429, i64 8555767157731128620, i64 -1122954788666614429, i64 6291256043734357668, i64 4780681047541266918, i64 8954135867136130795}
!76 = !{i64 6881034487614432291, i64 652871}
!77 = !{!75, !"cold", !76}
!78 = !{i64 -7807433920068475239, i64 -1679826428999245499, i64 -4912304135787395521, i64 -4835901493433100893, i64 8748913423157942234, i64 -6789592324651544508, i64 8178555910711420237}
!79 = !{i64 6723489249797760457, i64 12108540}
!80 = !{!78, !"cold", !79}
!81 = !{!74, !77, !80}
!82 = !{i64 -7807433920068475239}
!83 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!84 = !DILocation(line: 1, column: 1, scope: !83)
!85 = !{i64 5994497045609883847, i64 3391613836534107025, i64 9090390689708279162, i64 -1122954788666614429, i64 8748913423157942234, i64 -6789592324651544508, i64 8954135867136130795}
!86 = !{i64 -9074011305627328367, i64 6396115}
!87 = !{!85, !"notcold", !86}
!88 = !{!87}
!89 = !{i64 5994497045609883847}
