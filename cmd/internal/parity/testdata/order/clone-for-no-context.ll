target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f4_6(ptr %p) !dbg !4 {
  %c1 = call ptr @f2_4(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f3_6(ptr %p) !dbg !7 {
  %c1 = call ptr @f2_2(ptr %p), !dbg !8, !callsite !9
  %c2 = call ptr @f2_4(ptr %p), !dbg !10, !callsite !11
  %c3 = call ptr @f2_8(ptr %p), !dbg !12, !callsite !13
  ret ptr null
}
define ptr @f3_9(ptr %p) !dbg !14 {
  %c1 = call ptr @f3_6(ptr %p), !dbg !15, !callsite !16
  ret ptr null
}
define ptr @f2_2(ptr %p) !dbg !17 {
  %c1 = call ptr @thunk124(ptr %p), !dbg !18, !callsite !19
  ret ptr null
}
define ptr @f2_4(ptr %p) !dbg !20 {
  %c1 = call ptr @f3_6(ptr %p), !dbg !21, !callsite !22
  ret ptr null
}
define ptr @f2_8(ptr %p) !dbg !23 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !24, !callsite !25
  ret ptr null
}
define ptr @f1_9(ptr %p) !dbg !26 {
  %c1 = call ptr @f0_9(ptr %p), !dbg !27, !callsite !28
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !29 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !30, !memprof !39, !callsite !40
  ret ptr null
}
define ptr @f0_9(ptr %p) !dbg !41 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !42, !memprof !47, !callsite !48
  ret ptr null
}
define ptr @thunk124(ptr %p) !dbg !49 {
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
!6 = !{i64 8167979645936554507, i64 -8898207239604035323}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 6744920561832943866}
!10 = !DILocation(line: 2, column: 1, scope: !7)
!11 = !{i64 7075512694223854890}
!12 = !DILocation(line: 3, column: 1, scope: !7)
!13 = !{i64 3555936732106403199}
!14 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 1, column: 1, scope: !14)
!16 = !{i64 7190067367391243625, i64 8167979645936554507}
!17 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!18 = !DILocation(line: 1, column: 1, scope: !17)
!19 = !{i64 -6218983931663205179}
!20 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 1, column: 1, scope: !20)
!22 = !{i64 7190067367391243625}
!23 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!24 = !DILocation(line: 1, column: 1, scope: !23)
!25 = !{i64 -6562507815323630461}
!26 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!27 = !DILocation(line: 1, column: 1, scope: !26)
!28 = !{i64 8248306046153325667}
!29 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!30 = !DILocation(line: 1, column: 1, scope: !29)
!31 = !{i64 8818572200174540260, i64 -6562507815323630461, i64 3555936732106403199, i64 7190067367391243625, i64 7075512694223854890, i64 7190067367391243625, i64 8167979645936554507}
!32 = !{i64 4189799384361383579, i64 15578209}
!33 = !{!31, !"cold", !32}
!34 = !{i64 8818572200174540260, i64 -6562507815323630461, i64 3555936732106403199, i64 7190067367391243625, i64 8167979645936554507, i64 -8898207239604035323}
!35 = !{i64 -2549030571734689079, i64 5439151}
!36 = !{i64 7075658915031324065, i64 15663349}
!37 = !{i64 2608686028582547529, i64 6084620}
!38 = !{!34, !"notcold", !35, !36, !37}
!39 = !{!33, !38}
!40 = !{i64 8818572200174540260}
!41 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!42 = !DILocation(line: 1, column: 1, scope: !41)
!43 = !{i64 6420274623722979516, i64 8248306046153325667, i64 -6218983931663205179, i64 6744920561832943866, i64 7190067367391243625, i64 7075512694223854890, i64 7190067367391243625}
!44 = !{i64 -7814321831552665050, i64 3635233}
!45 = !{i64 9161535056399865298, i64 10731064}
!46 = !{!43, !"notcold", !44, !45}
!47 = !{!46}
!48 = !{i64 6420274623722979516}
!49 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
