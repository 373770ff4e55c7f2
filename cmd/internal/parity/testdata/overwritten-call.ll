target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znwm(ptr)
define ptr @f3_0(ptr %p) !dbg !4 {
  %c1 = call ptr @f2_0(ptr %p), !dbg !5, !callsite !6
  %c2 = call ptr @f2_0(ptr %p), !dbg !7, !callsite !8
  %c3 = call ptr @f2_0(ptr %p), !dbg !9, !callsite !10
  ret ptr null
}
define ptr @f2_0(ptr %p) !dbg !11 {
  %c1 = call ptr @f1_0(ptr %p), !dbg !12, !callsite !13
  %c2 = call ptr @f1_0(ptr %p), !dbg !14, !callsite !15
  ret ptr null
}
define ptr @f1_0(ptr %p) !dbg !16 {
  %c1 = call ptr @f0_0(ptr %p), !dbg !17, !callsite !18
  %c2 = call ptr @f0_0(ptr %p), !dbg !19, !callsite !20
  ret ptr null
}
define ptr @f0_0(ptr %p) !dbg !21 {
  %c1 = call ptr @_Znwm(ptr %p), !dbg !22, !memprof !44, !callsite !45
  %c2 = call ptr @_Znwm(ptr %p), !dbg !46, !memprof !53, !callsite !54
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
!6 = !{i64 1}
!7 = !DILocation(line: 2, column: 1, scope: !4)
!8 = !{i64 2}
!9 = !DILocation(line: 3, column: 1, scope: !4)
!10 = !{i64 3}
!11 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 1, column: 1, scope: !11)
!13 = !{i64 4}
!14 = !DILocation(line: 2, column: 1, scope: !11)
!15 = !{i64 5}
!16 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 1, column: 1, scope: !16)
!18 = !{i64 6}
!19 = !DILocation(line: 2, column: 1, scope: !16)
!20 = !{i64 7}
!21 = distinct !DISubprogram(file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 1, column: 1, scope: !21)
!23 = !{i64 8, i64 6, i64 4, i64 3}
!24 = !{i64 101, i64 1000}
!25 = !{!23, !"cold", !24}
!26 = !{i64 8, i64 6, i64 4, i64 2}
!27 = !{i64 102, i64 1000}
!28 = !{!26, !"notcold", !27}
!29 = !{i64 8, i64 6, i64 5, i64 2}
!30 = !{i64 103, i64 1000}
!31 = !{!29, !"notcold", !30}
!32 = !{i64 8, i64 6, i64 5, i64 1}
!33 = !{i64 104, i64 1000}
!34 = !{!32, !"cold", !33}
!35 = !{i64 8, i64 7, i64 4, i64 2}
!36 = !{i64 105, i64 1000}
!37 = !{!35, !"notcold", !36}
!38 = !{i64 8, i64 7, i64 5, i64 3}
!39 = !{i64 106, i64 1000}
!40 = !{!38, !"cold", !39}
!41 = !{i64 8, i64 7, i64 5, i64 1}
!42 = !{i64 107, i64 1000}
!43 = !{!41, !"notcold", !42}
!44 = !{!25, !28, !31, !34, !37, !40, !43}
!45 = !{i64 8}
!46 = !DILocation(line: 2, column: 1, scope: !21)
!47 = !{i64 9, i64 6, i64 4, i64 3}
!48 = !{i64 108, i64 1000}
!49 = !{!47, !"notcold", !48}
!50 = !{i64 9, i64 7, i64 4}
!51 = !{i64 109, i64 1000}
!52 = !{!50, !"cold", !51}
!53 = !{!49, !52}
!54 = !{i64 9}
