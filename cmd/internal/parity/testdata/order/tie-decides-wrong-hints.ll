; A tie decides whether a context that is not cold gets the cold hint.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f3_0(ptr %p) !dbg !4 {
  ret ptr null
}
define ptr @f3_1(ptr %p) !dbg !5 {
  %c1 = call ptr @f1_2(ptr %p), !dbg !6, !callsite !7
  %c2 = call ptr @f2_0(ptr %p), !dbg !8, !callsite !9
  %c3 = call ptr @f2_1(ptr %p), !dbg !10, !callsite !11
  %c4 = call ptr @f2_2(ptr %p), !dbg !12, !callsite !13
  ret ptr null
}
define ptr @f3_2(ptr %p) !dbg !14 {
  %c1 = call ptr @f1_1(ptr %p), !dbg !15, !callsite !16
  %c2 = call ptr @f2_0(ptr %p), !dbg !17, !callsite !18
  %c3 = call ptr @f0_0(ptr %p), !dbg !19, !callsite !20
  %c4 = call ptr @f0_1(ptr %p), !dbg !21, !callsite !22
  %c5 = call ptr @f1_0(ptr %p), !dbg !23, !callsite !24
  ret ptr null
}
define ptr @f2_0(ptr %p) !dbg !25 {
  %c1 = call ptr @f1_0(ptr %p), !dbg !26, !callsite !27
  %c2 = call ptr @f1_2(ptr %p), !dbg !28, !callsite !29
  %c3 = call ptr @f1_2(ptr %p), !dbg !30, !callsite !31
  ret ptr null
}
define ptr @f2_1(ptr %p) !dbg !32 {
  ret ptr null
}
define ptr @f2_2(ptr %p) !dbg !33 {
  %c1 = call ptr @f0_0(ptr %p), !dbg !34, !callsite !35
  %c2 = call ptr @f0_1(ptr %p), !dbg !36, !callsite !37
  %c3 = call ptr @f1_0(ptr %p), !dbg !38, !callsite !39
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !40 {
  %c1 = call ptr @f0_1(ptr %p), !dbg !41, !callsite !42
  %c2 = call ptr @f0_2(ptr %p), !dbg !43, !callsite !44
  ret ptr null
}
define ptr @f1_1(ptr %p) !dbg !45 {
  ret ptr null
}
define ptr @f1_2(ptr %p) !dbg !46 {
  %c1 = call ptr @f3_1(ptr %p), !dbg !47, !callsite !48
  ret ptr null
}
define ptr @f0_0(ptr %p) !dbg !49 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !50, !memprof !67, !callsite !68
  ret ptr null
}
define ptr @f0_1(ptr %p) !dbg !69 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !70, !memprof !92, !callsite !93
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !94 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !95, !memprof !117, !callsite !118
  ret ptr null
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "calls", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 1, column: 1, scope: !5)
!7 = !{i64 -7035161802664126424}
!8 = !DILocation(line: 2, column: 1, scope: !5)
!9 = !{i64 -3136097322337137473}
!10 = !DILocation(line: 3, column: 1, scope: !5)
!11 = !{i64 -6702781752238969735}
!12 = !DILocation(line: 4, column: 1, scope: !5)
!13 = !{i64 -1510019950288953788}
!14 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 1, column: 1, scope: !14)
!16 = !{i64 4047068620609463778}
!17 = !DILocation(line: 2, column: 1, scope: !14)
!18 = !{i64 3883761854879212146}
!19 = !DILocation(line: 3, column: 1, scope: !14)
!20 = !{i64 8319071956077730268, i64 -5277040338750706202}
!21 = !DILocation(line: 4, column: 1, scope: !14)
!22 = !{i64 5090077535777971557, i64 -5277040338750706202}
!23 = !DILocation(line: 5, column: 1, scope: !14)
!24 = !{i64 -190454833424657654, i64 -5277040338750706202}
!25 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 1, column: 1, scope: !25)
!27 = !{i64 -8702464741242495354}
!28 = !DILocation(line: 2, column: 1, scope: !25)
!29 = !{i64 266806414115192244}
!30 = !DILocation(line: 3, column: 1, scope: !25)
!31 = !{i64 964456133485743346}
!32 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!33 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!34 = !DILocation(line: 1, column: 1, scope: !33)
!35 = !{i64 8319071956077730268}
!36 = !DILocation(line: 2, column: 1, scope: !33)
!37 = !{i64 5090077535777971557}
!38 = !DILocation(line: 3, column: 1, scope: !33)
!39 = !{i64 -190454833424657654}
!40 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocation(line: 1, column: 1, scope: !40)
!42 = !{i64 4673194364097561684}
!43 = !DILocation(line: 2, column: 1, scope: !40)
!44 = !{i64 8065503569419389616}
!45 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!46 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 1, column: 1, scope: !46)
!48 = !{i64 -5517545873144583226}
!49 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!50 = !DILocation(line: 1, column: 1, scope: !49)
!51 = !{i64 3011703312716905102, i64 8319071956077730268, i64 -5277040338750706202}
!52 = !{i64 8950525607954462218, i64 2820522}
!53 = !{!51, !"cold", !52}
!54 = !{i64 3011703312716905102, i64 8319071956077730268, i64 -1510019950288953788, i64 -5517545873144583226, i64 266806414115192244}
!55 = !{i64 9198772949122645132, i64 5340678}
!56 = !{i64 -5572649486486123096, i64 9378364}
!57 = !{!54, !"cold", !55, !56}
!58 = !{i64 3011703312716905102, i64 8319071956077730268, i64 -1510019950288953788, i64 -5517545873144583226, i64 -7035161802664126424, i64 -5517545873144583226, i64 266806414115192244}
!59 = !{i64 -8626597713811031353, i64 8502464}
!60 = !{!58, !"cold", !59}
!61 = !{i64 3011703312716905102, i64 8319071956077730268, i64 -1510019950288953788, i64 -5517545873144583226, i64 -7035161802664126424, i64 -5517545873144583226, i64 964456133485743346}
!62 = !{i64 2989005310524531051, i64 1432055}
!63 = !{!61, !"notcold", !62}
!64 = !{i64 3011703312716905102, i64 8319071956077730268, i64 -1510019950288953788, i64 -5517545873144583226, i64 -7035161802664126424, i64 -5517545873144583226, i64 -7035161802664126424}
!65 = !{i64 -1948506907120318811, i64 9789358}
!66 = !{!64, !"notcold", !65}
!67 = !{!53, !57, !60, !63, !66}
!68 = !{i64 3011703312716905102}
!69 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!70 = !DILocation(line: 1, column: 1, scope: !69)
!71 = !{i64 2630266673860513702, i64 4673194364097561684, i64 -8702464741242495354}
!72 = !{i64 2052933406139651409, i64 2214965}
!73 = !{!71, !"notcold", !72}
!74 = !{i64 2630266673860513702, i64 4673194364097561684, i64 -190454833424657654, i64 -5277040338750706202}
!75 = !{i64 7194851362735894566, i64 3179840}
!76 = !{!74, !"cold", !75}
!77 = !{i64 2630266673860513702, i64 4673194364097561684, i64 -190454833424657654, i64 -1510019950288953788, i64 -5517545873144583226, i64 964456133485743346}
!78 = !{i64 6395253886714026995, i64 8681983}
!79 = !{!77, !"notcold", !78}
!80 = !{i64 2630266673860513702, i64 4673194364097561684, i64 -190454833424657654, i64 -1510019950288953788, i64 -5517545873144583226, i64 -7035161802664126424}
!81 = !{i64 -8954409529407451361, i64 1849760}
!82 = !{!80, !"cold", !81}
!83 = !{i64 2630266673860513702, i64 5090077535777971557}
!84 = !{i64 -1583199530796144328, i64 9908866}
!85 = !{i64 2259411797692700621, i64 16361511}
!86 = !{i64 849403271364262903, i64 1607980}
!87 = !{i64 9071663594435494877, i64 7236989}
!88 = !{i64 1421680214802026654, i64 15596820}
!89 = !{i64 6017763165136718725, i64 7850817}
!90 = !{i64 -5858646554385409108, i64 5870604}
!91 = !{!83, !"cold", !84, !85, !86, !87, !88, !89, !90}
!92 = !{!73, !76, !79, !82, !91}
!93 = !{i64 2630266673860513702}
!94 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!95 = !DILocation(line: 1, column: 1, scope: !94)
!96 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -8702464741242495354, i64 3883761854879212146}
!97 = !{i64 -624110663667460920, i64 806847}
!98 = !{!96, !"cold", !97}
!99 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -8702464741242495354, i64 -3136097322337137473, i64 -5517545873144583226, i64 266806414115192244}
!100 = !{i64 -878809734691159826, i64 12315271}
!101 = !{!99, !"cold", !100}
!102 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -8702464741242495354, i64 -3136097322337137473, i64 -5517545873144583226, i64 964456133485743346}
!103 = !{i64 7847885060521226452, i64 5449544}
!104 = !{!102, !"notcold", !103}
!105 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -8702464741242495354, i64 -3136097322337137473, i64 -5517545873144583226, i64 -7035161802664126424}
!106 = !{i64 -2736575295871779242, i64 1493293}
!107 = !{!105, !"notcold", !106}
!108 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -190454833424657654, i64 -5277040338750706202}
!109 = !{i64 1225763128697555900, i64 3159478}
!110 = !{!108, !"notcold", !109}
!111 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -190454833424657654, i64 -1510019950288953788, i64 -5517545873144583226, i64 -7035161802664126424, i64 -5517545873144583226, i64 964456133485743346, i64 3883761854879212146}
!112 = !{i64 7820006102330219975, i64 9507059}
!113 = !{!111, !"notcold", !112}
!114 = !{i64 3072377360387056063, i64 8065503569419389616, i64 -190454833424657654, i64 -1510019950288953788, i64 -5517545873144583226, i64 -7035161802664126424, i64 -5517545873144583226, i64 964456133485743346, i64 -3136097322337137473}
!115 = !{i64 8813153427563475696, i64 11019948}
!116 = !{!114, !"cold", !115}
!117 = !{!98, !101, !104, !107, !110, !113, !116}
!118 = !{i64 3072377360387056063}
