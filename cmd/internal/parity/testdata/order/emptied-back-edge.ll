target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f4_1(ptr %p) !dbg !4 {
  %c1 = call ptr @f3_0(ptr %p), !dbg !5, !callsite !6
  %c2 = call ptr @f3_4(ptr %p), !dbg !7, !callsite !8
  ret ptr null
}
define ptr @f4_4(ptr %p) !dbg !9 {
  %c1 = call ptr @f1_4(ptr %p), !dbg !10, !callsite !11
  %c2 = call ptr @thunk63(ptr %p), !dbg !12, !callsite !13
  ret ptr null
}
define ptr @f3_0(ptr %p) !dbg !14 {
  %c1 = call ptr @f1_4(ptr %p), !dbg !15, !callsite !16
  %c2 = call ptr @thunk63(ptr %p), !dbg !17, !callsite !18
  ret ptr null
}
define ptr @f3_4(ptr %p) !dbg !19 {
  %c1 = call ptr @f2_10(ptr %p), !dbg !20, !callsite !21
  ret ptr null
}
define ptr @f2_10(ptr %p) !dbg !22 {
  %c1 = call ptr @f0_11(ptr %p), !dbg !23, !callsite !24
  ret ptr null
}
define ptr @f1_4(ptr %p) !dbg !25 {
  %c1 = call ptr @f0_10(ptr %p), !dbg !26, !callsite !27
  ret ptr null
}
define ptr @f0_10(ptr %p) !dbg !28 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !29, !memprof !36, !callsite !37
  ret ptr null
}
define ptr @f0_11(ptr %p) !dbg !38 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !39, !memprof !48, !callsite !49
  ret ptr null
}
define ptr @thunk63(ptr %p) !dbg !50 {
  %c1 = tail call ptr @f4_1(ptr %p), !dbg !51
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
!6 = !{i64 7727168401782165749}
!7 = !DILocation(line: 2, column: 1, scope: !4)
!8 = !{i64 396536899018091949}
!9 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 1, column: 1, scope: !9)
!11 = !{i64 -6728592336250674215, i64 1816896309171731992}
!12 = !DILocation(line: 2, column: 1, scope: !9)
!13 = !{i64 -5886541784261966528, i64 1816896309171731992}
!14 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 1, column: 1, scope: !14)
!16 = !{i64 -6728592336250674215}
!17 = !DILocation(line: 2, column: 1, scope: !14)
!18 = !{i64 -5886541784261966528}
!19 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 1, column: 1, scope: !19)
!21 = !{i64 8393141950762908980}
!22 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 1, column: 1, scope: !22)
!24 = !{i64 -7460547788413344209}
!25 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 1, column: 1, scope: !25)
!27 = !{i64 6422243789149360986}
!28 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!29 = !DILocation(line: 1, column: 1, scope: !28)
!30 = !{i64 -5601614935385643670, i64 6422243789149360986, i64 -6728592336250674215, i64 7727168401782165749, i64 -5886541784261966528, i64 7727168401782165749, i64 -5886541784261966528, i64 1816896309171731992}
!31 = !{i64 8828589916085735045, i64 6977588}
!32 = !{!30, !"cold", !31}
!33 = !{i64 -5601614935385643670, i64 6422243789149360986, i64 -6728592336250674215, i64 7727168401782165749, i64 -5886541784261966528, i64 7727168401782165749, i64 -5886541784261966528, i64 7727168401782165749}
!34 = !{i64 -2777573932196117759, i64 6185900}
!35 = !{!33, !"notcold", !34}
!36 = !{!32, !35}
!37 = !{i64 -5601614935385643670}
!38 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!39 = !DILocation(line: 1, column: 1, scope: !38)
!40 = !{i64 7602801827477290374, i64 -7460547788413344209, i64 8393141950762908980, i64 396536899018091949, i64 -5886541784261966528, i64 1816896309171731992}
!41 = !{i64 3658060095013960053, i64 7424968}
!42 = !{!40, !"notcold", !41}
!43 = !{i64 7602801827477290374, i64 -7460547788413344209, i64 8393141950762908980, i64 396536899018091949, i64 -5886541784261966528, i64 7727168401782165749}
!44 = !{i64 -1092064107382883814, i64 14085144}
!45 = !{i64 3443459029664646366, i64 13978490}
!46 = !{i64 -5597714638848088639, i64 9815774}
!47 = !{!43, !"cold", !44, !45, !46}
!48 = !{!42, !47}
!49 = !{i64 7602801827477290374}
!50 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocation(line: 1, column: 1, scope: !50)
