target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f5_5(ptr %p) !dbg !4 {
  %c1 = call ptr @f3_7(ptr %p), !dbg !5, !callsite !6
  ret ptr null
}
define ptr @f4_12(ptr %p) !dbg !7 {
  %c1 = call ptr @f3_7(ptr %p), !dbg !8, !callsite !9
  ret ptr null
}
define ptr @f3_4(ptr %p) !dbg !10 {
  %c1 = call ptr @thunk122(ptr %p), !dbg !11, !callsite !12
  ret ptr null
}
define ptr @f3_5(ptr %p) !dbg !13 {
  %c1 = call ptr @f2_4(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @f3_7(ptr %p) !dbg !16 {
  %c1 = call ptr @thunk122(ptr %p), !dbg !17, !callsite !18
  ret ptr null
}
define ptr @f2_4(ptr %p) !dbg !19 {
  %c1 = call ptr @f1_13(ptr %p), !dbg !20, !callsite !21
  %c2 = call ptr @f3_5(ptr %p), !dbg !22, !callsite !23
  ret ptr null
}
define ptr @f2_13(ptr %p) !dbg !24 {
  %c1 = call ptr @thunk122(ptr %p), !dbg !25, !callsite !26
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !27 {
  %c1 = call ptr @f0_9(ptr %p), !dbg !28, !callsite !29
  ret ptr null
}
define ptr @f1_13(ptr %p) !dbg !30 {
  %c1 = call ptr @thunk121(ptr %p), !dbg !31, !callsite !32
  %c2 = call ptr @f2_4(ptr %p), !dbg !33, !callsite !34
  ret ptr null
}
define ptr @f0_9(ptr %p) !dbg !35 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !36, !memprof !44, !callsite !45
  ret ptr null
}
define ptr @f0_10(ptr %p) !dbg !46 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !47, !memprof !54, !callsite !55
  ret ptr null
}
define ptr @thunk121(ptr %p) !dbg !56 {
  %c1 = tail call ptr @f0_10(ptr %p), !dbg !57
  ret ptr null
}
define ptr @thunk122(ptr %p) !dbg !58 {
  %c1 = tail call ptr @f1_0(ptr %p), !dbg !59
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
!6 = !{i64 5209423470368721035}
!7 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 1, column: 1, scope: !7)
!9 = !{i64 8812648722725651027}
!10 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1, column: 1, scope: !10)
!12 = !{i64 -1899270930758874385, i64 7938914902884286449}
!13 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1, column: 1, scope: !13)
!15 = !{i64 1399825862144283042}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 -1899270930758874385, i64 -4327408560055214437}
!19 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 1, column: 1, scope: !19)
!21 = !{i64 -3030939376496943238}
!22 = !DILocation(line: 2, column: 1, scope: !19)
!23 = !{i64 -7433420688419288578}
!24 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!25 = !DILocation(line: 1, column: 1, scope: !24)
!26 = !{i64 -1899270930758874385}
!27 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!28 = !DILocation(line: 1, column: 1, scope: !27)
!29 = !{i64 -3646047771831555547}
!30 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocation(line: 1, column: 1, scope: !30)
!32 = !{i64 432065978628459029}
!33 = !DILocation(line: 2, column: 1, scope: !30)
!34 = !{i64 5627857547490598046}
!35 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!36 = !DILocation(line: 1, column: 1, scope: !35)
!37 = !{i64 -9022771043066415931, i64 -3646047771831555547, i64 -1899270930758874385, i64 -4327408560055214437, i64 5209423470368721035}
!38 = !{i64 -4421811629792820612, i64 4039503}
!39 = !{i64 4256250910511741676, i64 13844727}
!40 = !{!37, !"notcold", !38, !39}
!41 = !{i64 -9022771043066415931, i64 -3646047771831555547, i64 -1899270930758874385, i64 -4327408560055214437, i64 8812648722725651027}
!42 = !{i64 6540172095506681014, i64 4625450}
!43 = !{!41, !"cold", !42}
!44 = !{!40, !43}
!45 = !{i64 -9022771043066415931}
!46 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 1, column: 1, scope: !46)
!48 = !{i64 -7891488000101948843, i64 432065978628459029, i64 -3030939376496943238, i64 1399825862144283042, i64 -7433420688419288578, i64 1399825862144283042}
!49 = !{i64 5404223903389593969, i64 16083607}
!50 = !{!48, !"notcold", !49}
!51 = !{i64 -7891488000101948843, i64 432065978628459029, i64 -3030939376496943238, i64 1399825862144283042, i64 -7433420688419288578, i64 5627857547490598046}
!52 = !{i64 3572703402186012455, i64 7664748}
!53 = !{!51, !"cold", !52}
!54 = !{!50, !53}
!55 = !{i64 -7891488000101948843}
!56 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!57 = !DILocation(line: 1, column: 1, scope: !56)
!58 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!59 = !DILocation(line: 1, column: 1, scope: !58)
