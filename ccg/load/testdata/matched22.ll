; ModuleID = '-'
source_filename = "-"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@sink = dso_local global ptr null, align 8

; Function Attrs: mustprogress noinline uwtable
define dso_local noundef ptr @_Z4makem(i64 noundef %0) local_unnamed_addr #0 !dbg !12 {
  %2 = call noalias noundef nonnull ptr @_Znam(i64 noundef %0) #5, !dbg !16, !memprof !19, !callsite !26
  store volatile ptr %2, ptr @sink, align 8, !dbg !27, !tbaa !28
  %3 = load volatile ptr, ptr @sink, align 8, !dbg !31, !tbaa !28
  ret ptr %3, !dbg !32
}

; Function Attrs: mustprogress noinline uwtable
define dso_local void @_Z7scratchv() local_unnamed_addr #0 !dbg !33 {
  %1 = call noundef ptr @_Z4makem(i64 noundef 16), !dbg !34, !callsite !35
  store volatile i8 1, ptr %1, align 1, !dbg !36, !tbaa !37
  call void @_ZdaPv(ptr noundef %1) #6, !dbg !38
  ret void, !dbg !40
}

; Function Attrs: nobuiltin nounwind
declare !dbg !41 void @_ZdaPv(ptr noundef) local_unnamed_addr #1

; Function Attrs: mustprogress norecurse uwtable
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !42 {
  %1 = call noundef ptr @_Z4makem(i64 noundef 1000), !dbg !43, !callsite !44
  br label %4, !dbg !45

2:                                                ; preds = %4
  %3 = call i32 @usleep(i32 noundef 1100000), !dbg !47
  ret i32 0, !dbg !48

4:                                                ; preds = %0, %4
  %5 = phi i32 [ 0, %0 ], [ %6, %4 ]
  call void @_Z7scratchv(), !dbg !49, !callsite !50
  %6 = add nuw nsw i32 %5, 1, !dbg !51
  %7 = icmp eq i32 %6, 3, !dbg !53
  br i1 %7, label %2, label %4, !dbg !54, !llvm.loop !55
}

declare !dbg !60 i32 @usleep(i32 noundef) local_unnamed_addr #3

; Function Attrs: nobuiltin allocsize(0)
declare !dbg !61 noundef nonnull ptr @_Znam(i64 noundef) local_unnamed_addr #4

attributes #0 = { mustprogress noinline uwtable "disable-tail-calls"="true" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nobuiltin nounwind "disable-tail-calls"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress norecurse uwtable "disable-tail-calls"="true" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "disable-tail-calls"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nobuiltin allocsize(0) "disable-tail-calls"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { builtin allocsize(0) "memprof"="ambiguous" }
attributes #6 = { builtin nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None)
!1 = !DIFile(filename: "-", directory: ".", checksumkind: CSK_MD5, checksum: "a65f7b4b05306f66d351dd100898baf2")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "make", linkageName: "_Z4makem", scope: !13, file: !13, line: 8, type: !14, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DIFile(filename: "<stdin>", directory: ".", checksumkind: CSK_MD5, checksum: "a65f7b4b05306f66d351dd100898baf2")
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !DILocation(line: 5, column: 10, scope: !17, inlinedAt: !18, atomGroup: 1, atomRank: 2)
!17 = distinct !DISubprogram(name: "grab", linkageName: "_Z4grabm", scope: !13, file: !13, line: 4, type: !14, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!18 = distinct !DILocation(line: 9, column: 17, scope: !12)
!19 = !{!20, !23}
!20 = !{!21, !"cold", !22}
!21 = !{i64 7749034193991732564, i64 -2269397688434474128, i64 5401059281181789382}
!22 = !{i64 1263694453919343830, i64 1000}
!23 = !{!24, !"notcold", !25}
!24 = !{i64 7749034193991732564, i64 -2269397688434474128, i64 -3125104314197528153}
!25 = !{i64 8908123311877500814, i64 48}
!26 = !{i64 7749034193991732564, i64 -2269397688434474128}
!27 = !DILocation(line: 9, column: 15, scope: !12, atomGroup: 2, atomRank: 1)
!28 = !{!29, !29, i64 0}
!29 = !{!"p1 omnipotent char", !30, i64 0}
!30 = !{!"any pointer", !10, i64 0}
!31 = !DILocation(line: 9, column: 15, scope: !12, atomGroup: 1, atomRank: 2)
!32 = !DILocation(line: 9, column: 3, scope: !12, atomGroup: 1, atomRank: 1)
!33 = distinct !DISubprogram(name: "scratch", linkageName: "_Z7scratchv", scope: !13, file: !13, line: 12, type: !14, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!34 = !DILocation(line: 13, column: 17, scope: !33, atomGroup: 1, atomRank: 2)
!35 = !{i64 -3125104314197528153}
!36 = !DILocation(line: 14, column: 27, scope: !33, atomGroup: 2, atomRank: 1)
!37 = !{!10, !10, i64 0}
!38 = !DILocation(line: 15, column: 3, scope: !39)
!39 = !DILexicalBlockFile(scope: !33, file: !13, discriminator: 2)
!40 = !DILocation(line: 16, column: 1, scope: !33, atomGroup: 3, atomRank: 1)
!41 = !DISubprogram(name: "operator delete[]", linkageName: "_ZdaPv", scope: !1, file: !1, type: !14, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!42 = distinct !DISubprogram(name: "main", scope: !13, file: !13, line: 18, type: !14, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!43 = !DILocation(line: 19, column: 3, scope: !42)
!44 = !{i64 5401059281181789382}
!45 = !DILocation(line: 21, column: 3, scope: !46, atomGroup: 8, atomRank: 1)
!46 = !DILexicalBlockFile(scope: !42, file: !13, discriminator: 2)
!47 = !DILocation(line: 23, column: 3, scope: !42)
!48 = !DILocation(line: 24, column: 1, scope: !42, atomGroup: 6, atomRank: 1)
!49 = !DILocation(line: 22, column: 5, scope: !42)
!50 = !{i64 -6435117705372285425}
!51 = !DILocation(line: 21, column: 27, scope: !52, atomGroup: 4, atomRank: 2)
!52 = !DILexicalBlockFile(scope: !42, file: !13, discriminator: 4)
!53 = !DILocation(line: 21, column: 21, scope: !46, atomGroup: 2, atomRank: 1)
!54 = !DILocation(line: 21, column: 3, scope: !46, atomGroup: 3, atomRank: 1)
!55 = distinct !{!55, !56, !57, !58, !59}
!56 = !DILocation(line: 21, column: 3, scope: !42)
!57 = !DILocation(line: 22, column: 13, scope: !42)
!58 = !{!"llvm.loop.mustprogress"}
!59 = !{!"llvm.loop.unroll.disable"}
!60 = !DISubprogram(name: "usleep", scope: !13, file: !13, line: 1, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!61 = !DISubprogram(name: "operator new[]", linkageName: "_Znam", scope: !1, file: !1, type: !14, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
