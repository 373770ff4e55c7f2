; It has no MemProf data, and the function inlined is named only inside the body of idle.
source_filename = "idle.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @_Znwm(i64)

define ptr @idle() !dbg !2 {
  %p = call ptr @_Znwm(i64 8), !dbg !DILocation(line: 21, scope: !3, inlinedAt: !DILocation(line: 11, scope: !2)), !prof !{!"branch_weights", i32 1}
  ret ptr %p
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "idle.c", directory: "")
!2 = distinct !DISubprogram(name: "idle", file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!3 = distinct !DISubprogram(name: "inlined", file: !DIFile(filename: "idle.h", directory: ""), line: 20, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !{i32 2, !"Debug Info Version", i32 3}
