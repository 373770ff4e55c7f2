; ModuleID = '-'
source_filename = "-"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@sink = dso_local global ptr null, align 8

; Function Attrs: mustprogress noinline uwtable
define dso_local noundef ptr @_Z4makem(i64 noundef %0) local_unnamed_addr #0 !dbg !8 {
  %2 = call noalias noundef nonnull ptr @_Znam(i64 noundef %0) #5, !dbg !12, !memprof !15, !callsite !20
  store volatile ptr %2, ptr @sink, align 8, !dbg !21, !tbaa !22
  %3 = load volatile ptr, ptr @sink, align 8, !dbg !21, !tbaa !22
  ret ptr %3, !dbg !26
}

; Function Attrs: mustprogress noinline uwtable
define dso_local void @_Z7scratchv() local_unnamed_addr #0 !dbg !27 {
  %1 = call noundef ptr @_Z4makem(i64 noundef 16), !dbg !28, !callsite !29
  store volatile i8 1, ptr %1, align 1, !dbg !30, !tbaa !31
  call void @_ZdaPv(ptr noundef %1) #6, !dbg !32
  ret void, !dbg !34
}

; Function Attrs: nobuiltin nounwind
declare void @_ZdaPv(ptr noundef) local_unnamed_addr #1

; Function Attrs: mustprogress norecurse uwtable
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !35 {
  %1 = call noundef ptr @_Z4makem(i64 noundef 1000), !dbg !36, !callsite !37
  br label %4, !dbg !38

2:                                                ; preds = %4
  %3 = call i32 @usleep(i32 noundef 1100000), !dbg !40
  ret i32 0, !dbg !41

4:                                                ; preds = %0, %4
  %5 = phi i32 [ 0, %0 ], [ %6, %4 ]
  call void @_Z7scratchv(), !dbg !42, !callsite !43
  %6 = add nuw nsw i32 %5, 1, !dbg !44
  %7 = icmp eq i32 %6, 3, !dbg !46
  br i1 %7, label %2, label %4, !dbg !38, !llvm.loop !47
}

declare !dbg !52 i32 @usleep(i32 noundef) local_unnamed_addr #3

; Function Attrs: nobuiltin allocsize(0)
declare noundef nonnull ptr @_Znam(i64 noundef) local_unnamed_addr #4

attributes #0 = { mustprogress noinline uwtable "disable-tail-calls"="true" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nobuiltin nounwind "disable-tail-calls"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress norecurse uwtable "disable-tail-calls"="true" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "disable-tail-calls"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nobuiltin allocsize(0) "disable-tail-calls"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { builtin allocsize(0) }
attributes #6 = { builtin nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None)
!1 = !DIFile(filename: "-", directory: ".", checksumkind: CSK_MD5, checksum: "a65f7b4b05306f66d351dd100898baf2")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = distinct !DISubprogram(name: "make", linkageName: "_Z4makem", scope: !9, file: !9, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!9 = !DIFile(filename: "<stdin>", directory: ".", checksumkind: CSK_MD5, checksum: "a65f7b4b05306f66d351dd100898baf2")
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 5, column: 10, scope: !13, inlinedAt: !14)
!13 = distinct !DISubprogram(name: "grab", linkageName: "_Z4grabm", scope: !9, file: !9, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = distinct !DILocation(line: 9, column: 17, scope: !8)
!15 = !{!16, !18}
!16 = !{!17, !"cold", i64 1000}
!17 = !{i64 7749034193991732564, i64 -2269397688434474128, i64 5401059281181789382}
!18 = !{!19, !"notcold", i64 48}
!19 = !{i64 7749034193991732564, i64 -2269397688434474128, i64 -3125104314197528153}
!20 = !{i64 7749034193991732564, i64 -2269397688434474128}
!21 = !DILocation(line: 9, column: 15, scope: !8)
!22 = !{!23, !23, i64 0}
!23 = !{!"any pointer", !24, i64 0}
!24 = !{!"omnipotent char", !25, i64 0}
!25 = !{!"Simple C++ TBAA"}
!26 = !DILocation(line: 9, column: 3, scope: !8)
!27 = distinct !DISubprogram(name: "scratch", linkageName: "_Z7scratchv", scope: !9, file: !9, line: 12, type: !10, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!28 = !DILocation(line: 13, column: 17, scope: !27)
!29 = !{i64 -3125104314197528153}
!30 = !DILocation(line: 14, column: 27, scope: !27)
!31 = !{!24, !24, i64 0}
!32 = !DILocation(line: 15, column: 3, scope: !33)
!33 = !DILexicalBlockFile(scope: !27, file: !9, discriminator: 2)
!34 = !DILocation(line: 16, column: 1, scope: !27)
!35 = distinct !DISubprogram(name: "main", scope: !9, file: !9, line: 18, type: !10, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!36 = !DILocation(line: 19, column: 3, scope: !35)
!37 = !{i64 5401059281181789382}
!38 = !DILocation(line: 21, column: 3, scope: !39)
!39 = !DILexicalBlockFile(scope: !35, file: !9, discriminator: 2)
!40 = !DILocation(line: 23, column: 3, scope: !35)
!41 = !DILocation(line: 24, column: 1, scope: !35)
!42 = !DILocation(line: 22, column: 5, scope: !35)
!43 = !{i64 -6435117705372285425}
!44 = !DILocation(line: 21, column: 27, scope: !45)
!45 = !DILexicalBlockFile(scope: !35, file: !9, discriminator: 4)
!46 = !DILocation(line: 21, column: 21, scope: !39)
!47 = distinct !{!47, !48, !49, !50, !51}
!48 = !DILocation(line: 21, column: 3, scope: !35)
!49 = !DILocation(line: 22, column: 13, scope: !35)
!50 = !{!"llvm.loop.mustprogress"}
!51 = !{!"llvm.loop.unroll.disable"}
!52 = !DISubprogram(name: "usleep", scope: !9, file: !9, line: 1, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
