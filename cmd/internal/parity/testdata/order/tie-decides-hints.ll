; A tie decides whether nearly a third of the cold bytes get their hint.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f3_0(ptr %p) !dbg !4 {
  %c1 = call ptr @f1_1(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f3_1(ptr %p) !dbg !7 {
  %c1 = call ptr @f1_1(ptr %p), !dbg !8, !callsite !9
  %c2 = call ptr @thunk12(ptr %p), !dbg !10, !callsite !11
  %c3 = call ptr @f1_0(ptr %p), !dbg !12, !callsite !13
  %c4 = call ptr @thunk12(ptr %p), !dbg !14, !callsite !15
  %c5 = call ptr @f1_0(ptr %p), !dbg !16, !callsite !17
  ret ptr null
}
define ptr @f3_2(ptr %p) !dbg !18 {
  %c1 = call ptr @f2_0(ptr %p), !dbg !19, !callsite !20
  %c2 = call ptr @f2_1(ptr %p), !dbg !21, !callsite !22
  %c3 = call ptr @f2_1(ptr %p), !dbg !23, !callsite !24
  ret ptr null
}
define ptr @f2_0(ptr %p) !dbg !25 {
  %c1 = call ptr @f1_0(ptr %p), !dbg !26, !callsite !27
  %c2 = call ptr @f1_2(ptr %p), !dbg !28, !callsite !29
  ret ptr null
}
define ptr @f2_1(ptr %p) !dbg !30 {
  ret ptr null
}
define ptr @f2_2(ptr %p) !dbg !31 {
  %c1 = call ptr @thunk12(ptr %p), !dbg !32, !callsite !33
  %c2 = call ptr @f1_0(ptr %p), !dbg !34, !callsite !35
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !36 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !37, !callsite !38
  ret ptr null
}
define ptr @f1_1(ptr %p) !dbg !39 {
  %c1 = call ptr @f0_0(ptr %p), !dbg !40, !callsite !41
  %c2 = call ptr @f0_1(ptr %p), !dbg !42, !callsite !43
  %c3 = call ptr @f0_1(ptr %p), !dbg !44, !callsite !45
  %c4 = call ptr @f3_1(ptr %p), !dbg !46, !callsite !47
  ret ptr null
}
define ptr @f1_2(ptr %p) !dbg !48 {
  ret ptr null
}
define ptr @f0_0(ptr %p) !dbg !49 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !50, !memprof !58, !callsite !59
  %c2 = call ptr @_Znwm(ptr %p), !dbg !60, !memprof !67, !callsite !68
  ret ptr null
}
define ptr @f0_1(ptr %p) !dbg !69 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !70, !memprof !88, !callsite !89
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !90 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !91, !memprof !110, !callsite !111
  ret ptr null
}
define ptr @thunk12(ptr %p) !dbg !112 {
  %c1 = tail call ptr @f0_1(ptr %p), !dbg !113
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
!6 = !{i64 -388959716366417288}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 -7217066738605091680}
!10 = !DILocation(line: 2, column: 1, scope: !7)
!11 = !{i64 -290388025920759269, i64 -6121825881843833442}
!12 = !DILocation(line: 3, column: 1, scope: !7)
!13 = !{i64 -3564587646212320879, i64 -6121825881843833442}
!14 = !DILocation(line: 4, column: 1, scope: !7)
!15 = !{i64 -290388025920759269, i64 -9050733044999797860}
!16 = !DILocation(line: 5, column: 1, scope: !7)
!17 = !{i64 -3564587646212320879, i64 -9050733044999797860}
!18 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!19 = !DILocation(line: 1, column: 1, scope: !18)
!20 = !{i64 8885519410720868041}
!21 = !DILocation(line: 2, column: 1, scope: !18)
!22 = !{i64 -678296559019087887}
!23 = !DILocation(line: 3, column: 1, scope: !18)
!24 = !{i64 6129490050800876833}
!25 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 1, column: 1, scope: !25)
!27 = !{i64 4267725679177323633}
!28 = !DILocation(line: 2, column: 1, scope: !25)
!29 = !{i64 6225491230451373571}
!30 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!32 = !DILocation(line: 1, column: 1, scope: !31)
!33 = !{i64 -290388025920759269}
!34 = !DILocation(line: 2, column: 1, scope: !31)
!35 = !{i64 -3564587646212320879}
!36 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!37 = !DILocation(line: 1, column: 1, scope: !36)
!38 = !{i64 -7817353161507338488}
!39 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!40 = !DILocation(line: 1, column: 1, scope: !39)
!41 = !{i64 4886729153439469119}
!42 = !DILocation(line: 2, column: 1, scope: !39)
!43 = !{i64 7098505557386742049}
!44 = !DILocation(line: 3, column: 1, scope: !39)
!45 = !{i64 -8478629936852545956}
!46 = !DILocation(line: 4, column: 1, scope: !39)
!47 = !{i64 7418888179618196204}
!48 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!49 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!50 = !DILocation(line: 1, column: 1, scope: !49)
!51 = !{i64 5458118695209221089, i64 4886729153439469119, i64 -7217066738605091680}
!52 = !{i64 2486887271367107065, i64 4814233}
!53 = !{i64 114829733915167367, i64 2092178}
!54 = !{!51, !"cold", !52, !53}
!55 = !{i64 5458118695209221089, i64 4886729153439469119, i64 -388959716366417288}
!56 = !{i64 -297241704243052172, i64 1748539}
!57 = !{!55, !"notcold", !56}
!58 = !{!54, !57}
!59 = !{i64 5458118695209221089}
!60 = !DILocation(line: 2, column: 1, scope: !49)
!61 = !{i64 -3713770961477695042, i64 4886729153439469119}
!62 = !{i64 8428129879453918864, i64 15757216}
!63 = !{i64 -384775107527638183, i64 6120242}
!64 = !{i64 6300301998409936320, i64 9206108}
!65 = !{i64 -4681588992340737818, i64 13183969}
!66 = !{!61, !"notcold", !62, !63, !64, !65}
!67 = !{!66}
!68 = !{i64 -3713770961477695042}
!69 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!70 = !DILocation(line: 1, column: 1, scope: !69)
!71 = !{i64 7418011041137543427, i64 7098505557386742049, i64 -7217066738605091680, i64 7418888179618196204, i64 -7217066738605091680}
!72 = !{i64 4544742647873422100, i64 1778579}
!73 = !{!71, !"notcold", !72}
!74 = !{i64 7418011041137543427, i64 7098505557386742049, i64 -7217066738605091680, i64 7418888179618196204, i64 -388959716366417288}
!75 = !{i64 5755609033932037969, i64 5796969}
!76 = !{!74, !"cold", !75}
!77 = !{i64 7418011041137543427, i64 7098505557386742049, i64 -388959716366417288}
!78 = !{i64 -2117858725688788471, i64 14824156}
!79 = !{!77, !"cold", !78}
!80 = !{i64 7418011041137543427, i64 -8478629936852545956}
!81 = !{i64 4809338770666226901, i64 7138791}
!82 = !{i64 5780248514568204347, i64 14023268}
!83 = !{i64 -4548278790326734789, i64 9594004}
!84 = !{!80, !"cold", !81, !82, !83}
!85 = !{i64 7418011041137543427, i64 -290388025920759269}
!86 = !{i64 -4126419545819266338, i64 8640469}
!87 = !{!85, !"cold", !86}
!88 = !{!73, !76, !79, !84, !87}
!89 = !{i64 7418011041137543427}
!90 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!91 = !DILocation(line: 1, column: 1, scope: !90)
!92 = !{i64 5482676273463365515, i64 -7817353161507338488, i64 4267725679177323633}
!93 = !{i64 1300861962325441457, i64 10313294}
!94 = !{!92, !"notcold", !93}
!95 = !{i64 5482676273463365515, i64 -7817353161507338488, i64 -3564587646212320879, i64 -9050733044999797860, i64 7418888179618196204, i64 -7217066738605091680}
!96 = !{i64 -9113150809783441643, i64 2151460}
!97 = !{!95, !"cold", !96}
!98 = !{i64 5482676273463365515, i64 -7817353161507338488, i64 -3564587646212320879, i64 -9050733044999797860, i64 7418888179618196204, i64 -388959716366417288}
!99 = !{i64 7307060198366203425, i64 7824074}
!100 = !{!98, !"notcold", !99}
!101 = !{i64 5482676273463365515, i64 -7817353161507338488, i64 -3564587646212320879, i64 -6121825881843833442, i64 7418888179618196204, i64 -7217066738605091680, i64 7418888179618196204, i64 -7217066738605091680, i64 7418888179618196204, i64 -7217066738605091680}
!102 = !{i64 187099877241827381, i64 3023235}
!103 = !{!101, !"notcold", !102}
!104 = !{i64 5482676273463365515, i64 -7817353161507338488, i64 -3564587646212320879, i64 -6121825881843833442, i64 7418888179618196204, i64 -7217066738605091680, i64 7418888179618196204, i64 -7217066738605091680, i64 7418888179618196204, i64 -388959716366417288}
!105 = !{i64 -7906706337528229975, i64 14669453}
!106 = !{!104, !"cold", !105}
!107 = !{i64 5482676273463365515, i64 -7817353161507338488, i64 -3564587646212320879, i64 -6121825881843833442, i64 7418888179618196204, i64 -388959716366417288}
!108 = !{i64 -740733662486152201, i64 8173572}
!109 = !{!107, !"cold", !108}
!110 = !{!94, !97, !100, !103, !106, !109}
!111 = !{i64 5482676273463365515}
!112 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!113 = !DILocation(line: 1, column: 1, scope: !112)
