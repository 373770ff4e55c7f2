; Allocations that were hinted at matching, in the order in which LLVM prints a module.
declare ptr @_Znwm(i64)

define i32 @main() !dbg !3 {
  %a = call ptr @_Znwm(i64 8) #0, !dbg !6
    #dbg_value(ptr %a, !13, !DIExpression(), !12)
  %b = call ptr @_Znwm(i64 8) #0, !dbg !14
  ret i32 0
}

define void @nameless() !dbg !15 {
  %a = call ptr @_Znwm(i64 8) #0, !dbg !16
  ret void, !dbg !17
}

attributes #0 = { "memprof"="cold" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "app.cpp", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 20, type: !4, scopeLine: 21, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 3, column: 9, scope: !7, inlinedAt: !12)
!7 = !DILexicalBlockFile(scope: !9, file: !8, discriminator: 0)
!8 = !DIFile(filename: "lib/make.inc", directory: "src")
!9 = distinct !DILexicalBlock(scope: !10, file: !11, line: 11, column: 3)
!10 = distinct !DISubprogram(name: "make", linkageName: "_Z4makev", scope: null, file: !11, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DIFile(filename: "lib/make.h", directory: "src", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!12 = distinct !DILocation(line: 22, column: 5, scope: !3, atomGroup: 1, atomRank: 1)
!13 = !DILocalVariable(name: "line: 7", scope: !3, file: !1, line: 22)
!14 = !DILocation(scope: !3, column: 13, line: 21)
!15 = distinct !DISubprogram(file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!16 = !DILocation(line: 2, scope: !15)
!17 = !DILocation(line: 3, scope: !15)
