target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f6_8(ptr %p) !dbg !4 {
  %c1 = call ptr @f4_3(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f5_4(ptr %p) !dbg !7 {
  %c1 = call ptr @f4_3(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f5_6(ptr %p) !dbg !10 {
  %c1 = call ptr @thunk130(ptr %p), !dbg !11, !callsite !12
  ret ptr null
}
define ptr @f4_3(ptr %p) !dbg !13 {
  %c1 = call ptr @thunk130(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @f4_5(ptr %p) !dbg !16 {
  %c1 = call ptr @f3_11(ptr %p), !dbg !17, !callsite !18
  ret ptr null
}
define ptr @f3_11(ptr %p) !dbg !19 {
  %c1 = call ptr @f1_0(ptr %p), !dbg !20, !callsite !21
  ret ptr null
}
define ptr @f2_0(ptr %p) !dbg !22 {
  %c1 = call ptr @f1_0(ptr %p), !dbg !23, !callsite !24
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !25 {
  %c1 = call ptr @f0_2(ptr %p), !dbg !26, !callsite !27
  %c2 = call ptr @f0_10(ptr %p), !dbg !28, !callsite !29
  %c3 = call ptr @f0_11(ptr %p), !dbg !30, !callsite !31
  ret ptr null
}
define ptr @f0_2(ptr %p) !dbg !32 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !33, !memprof !44, !callsite !45
  ret ptr null
}
define ptr @f0_10(ptr %p) !dbg !46 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !47, !memprof !54, !callsite !55
  ret ptr null
}
define ptr @f0_11(ptr %p) !dbg !56 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !57, !memprof !61, !callsite !62
  ret ptr null
}
define ptr @thunk130(ptr %p) !dbg !63 {
  %c1 = tail call ptr @f3_11(ptr %p), !dbg !64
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
!6 = !{i64 -8107994430828979092}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 8829701811132899488}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 -6567054506611427633, i64 1632671356454209896}
!13 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1, column: 1, scope: !13)
!15 = !{i64 -6567054506611427633}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 4092783744637331521}
!19 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 1, column: 1, scope: !19)
!21 = !{i64 -8492849179558723421, i64 2842537217524844914}
!22 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 1, column: 1, scope: !22)
!24 = !{i64 -8492849179558723421}
!25 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 1, column: 1, scope: !25)
!27 = !{i64 4484531668839854519}
!28 = !DILocation(line: 2, column: 1, scope: !25)
!29 = !{i64 -2690124578808088975}
!30 = !DILocation(line: 3, column: 1, scope: !25)
!31 = !{i64 1376730020676937114}
!32 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!33 = !DILocation(line: 1, column: 1, scope: !32)
!34 = !{i64 6124317111407182041, i64 4484531668839854519, i64 -8492849179558723421, i64 -8492849179558723421, i64 2842537217524844914, i64 -6567054506611427633}
!35 = !{i64 1922662697760375433, i64 14840700}
!36 = !{i64 4287777391872765563, i64 5677785}
!37 = !{i64 -5062356169395607646, i64 6938366}
!38 = !{i64 -8896809910449320163, i64 7762800}
!39 = !{i64 -6005244612041488930, i64 15851265}
!40 = !{!34, !"notcold", !35, !36, !37, !38, !39}
!41 = !{i64 6124317111407182041, i64 4484531668839854519, i64 -8492849179558723421, i64 2842537217524844914, i64 -6567054506611427633, i64 8829701811132899488}
!42 = !{i64 -433190357782138572, i64 11265473}
!43 = !{!41, !"cold", !42}
!44 = !{!40, !43}
!45 = !{i64 6124317111407182041}
!46 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 1, column: 1, scope: !46)
!48 = !{i64 3581701351917437910, i64 -2690124578808088975, i64 -8492849179558723421, i64 2842537217524844914, i64 4092783744637331521, i64 -8492849179558723421}
!49 = !{i64 -1319595849037010153, i64 201408}
!50 = !{!48, !"notcold", !49}
!51 = !{i64 3581701351917437910, i64 -2690124578808088975, i64 -8492849179558723421, i64 2842537217524844914, i64 -6567054506611427633, i64 -8107994430828979092}
!52 = !{i64 421821921206223627, i64 1686245}
!53 = !{!51, !"notcold", !52}
!54 = !{!50, !53}
!55 = !{i64 3581701351917437910}
!56 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!57 = !DILocation(line: 1, column: 1, scope: !56)
!58 = !{i64 -1776636387055195913, i64 1376730020676937114, i64 -8492849179558723421, i64 2842537217524844914, i64 4092783744637331521}
!59 = !{i64 -1653915344224991484, i64 14254962}
!60 = !{!58, !"notcold", !59}
!61 = !{!60}
!62 = !{i64 -1776636387055195913}
!63 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!64 = !DILocation(line: 1, column: 1, scope: !63)
