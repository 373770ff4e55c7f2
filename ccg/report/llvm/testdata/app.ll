source_filename = "app.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @_Znwm(i64)

define void @make() !dbg !3 {
  %p = call ptr @_Znwm(i64 8), !dbg !4, !memprof !5, !callsite !10
  ret void
}

define void @main() {
  call void @make(), !callsite !11
  call void @make(), !callsite !11
  call void @make(), !callsite !12
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "app.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(file: !1, line: 3, scopeLine: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 4, column: 10, scope: !3)
!5 = !{!6, !7, !8, !9}
!6 = !{!{i64 1, i64 2}, !"cold", !{i64 101, i64 10}, !{i64 -102, i64 20}}
!7 = !{!{i64 1, i64 3}, !"notcold", !{i64 103, i64 30}}
!8 = !{!{i64 1, i64 4, i64 5}, !"cold", !{i64 104, i64 900}}
!9 = !{!{i64 1, i64 4, i64 6}, !"notcold", !{i64 105, i64 50}}
!10 = !{i64 1}
!11 = !{i64 2}
!12 = !{i64 3}
