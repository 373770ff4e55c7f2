; ModuleID = 'app.o.4.opt.bc'
source_filename = "app.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%"struct.std::nothrow_t" = type { i8 }

@sink = internal global ptr null, align 8
@coldHint = internal global i8 1, align 1
@_ZSt7nothrow = external global %"struct.std::nothrow_t", align 1
@pointer = internal global ptr @_Z6behindm, align 8

; Function Attrs: mustprogress nofree noinline norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc void @_Z4keepPv(ptr noundef %0) unnamed_addr #0 !dbg !14 {
  store volatile ptr %0, ptr @sink, align 8, !dbg !17, !tbaa !18
  ret void, !dbg !20
}

; Function Attrs: mustprogress nofree noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable
define internal fastcc void @_Z3usePv(ptr noundef %0) unnamed_addr #1 !dbg !21 {
  br label %3, !dbg !22

2:                                                ; preds = %3
  ret void, !dbg !24

3:                                                ; preds = %3, %1
  %4 = phi i32 [ 0, %1 ], [ %24, %3 ]
  %5 = and i32 %4, 31, !dbg !25
  %6 = zext nneg i32 %5 to i64, !dbg !27
  %7 = getelementptr inbounds nuw i8, ptr %0, i64 %6, !dbg !27
  store volatile i8 1, ptr %7, align 1, !dbg !28, !tbaa !29
  %8 = add nuw nsw i32 %4, 1, !dbg !30
  %9 = and i32 %8, 31, !dbg !25
  %10 = zext nneg i32 %9 to i64, !dbg !27
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 %10, !dbg !27
  store volatile i8 1, ptr %11, align 1, !dbg !32, !tbaa !29
  %12 = add nuw nsw i32 %4, 2, !dbg !33
  %13 = and i32 %12, 31, !dbg !25
  %14 = zext nneg i32 %13 to i64, !dbg !27
  %15 = getelementptr inbounds nuw i8, ptr %0, i64 %14, !dbg !27
  store volatile i8 1, ptr %15, align 1, !dbg !34, !tbaa !29
  %16 = add nuw nsw i32 %4, 3, !dbg !35
  %17 = and i32 %16, 31, !dbg !25
  %18 = zext nneg i32 %17 to i64, !dbg !27
  %19 = getelementptr inbounds nuw i8, ptr %0, i64 %18, !dbg !27
  store volatile i8 1, ptr %19, align 1, !dbg !36, !tbaa !29
  %20 = add nuw nsw i32 %4, 4, !dbg !37
  %21 = and i32 %20, 31, !dbg !25
  %22 = zext nneg i32 %21 to i64, !dbg !27
  %23 = getelementptr inbounds nuw i8, ptr %0, i64 %22, !dbg !27
  store volatile i8 1, ptr %23, align 1, !dbg !38, !tbaa !29
  %24 = add nuw nsw i32 %4, 5, !dbg !39
  %25 = icmp eq i32 %24, 6400, !dbg !40
  br i1 %25, label %2, label %3, !dbg !42, !llvm.loop !43
}

; Function Attrs: mustprogress nofree noinline norecurse uwtable
define internal fastcc noalias noundef nonnull ptr @_Z4makem() unnamed_addr #2 !dbg !47 {
  %_Znam12__hot_cold_t = tail call dereferenceable_or_null(20000) ptr @_Znam12__hot_cold_t(i64 20000, i8 -128), !dbg !49
  ret ptr %_Znam12__hot_cold_t, !dbg !50
}

; Function Attrs: mustprogress nofree noinline norecurse uwtable
define internal fastcc noalias noundef nonnull ptr @_Z4loadm() unnamed_addr #2 !dbg !51 {
  %1 = tail call fastcc noundef ptr @_Z4makem(), !dbg !52
  ret ptr %1, !dbg !53
}

; Function Attrs: mustprogress nofree noinline norecurse nounwind uwtable
define internal fastcc noalias noundef ptr @_Z5quietm() unnamed_addr #3 !dbg !54 {
  %_ZnamRKSt9nothrow_t12__hot_cold_t = tail call dereferenceable_or_null(300) ptr @_ZnamRKSt9nothrow_t12__hot_cold_t(i64 300, ptr nonnull @_ZSt7nothrow, i8 1) #9, !dbg !55
  ret ptr %_ZnamRKSt9nothrow_t12__hot_cold_t, !dbg !56
}

; Function Attrs: mustprogress nofree noinline uwtable
define internal noalias noundef nonnull ptr @_Z6behindm(i64 noundef %0) #4 !dbg !57 {
  %2 = and i64 %0, -64, !dbg !58
  %_ZnamSt11align_val_t12__hot_cold_t = tail call align 64 ptr @_ZnamSt11align_val_t12__hot_cold_t(i64 %2, i64 64, i8 -34), !dbg !59
  ret ptr %_ZnamSt11align_val_t12__hot_cold_t, !dbg !60
}

; Function Attrs: mustprogress noinline norecurse uwtable
define internal fastcc noundef ptr @_Z7throughm(i64 noundef range(i64 640, 6401) %0) unnamed_addr #5 !dbg !61 {
  %2 = load volatile ptr, ptr @pointer, align 8, !dbg !62, !tbaa !18
  %3 = tail call noundef ptr %2(i64 noundef %0), !dbg !63
  ret ptr %3, !dbg !64
}

; Function Attrs: mustprogress noinline norecurse uwtable
define internal fastcc noalias noundef nonnull ptr @_Z6byHandv() unnamed_addr #5 !dbg !65 {
  %1 = load volatile i8, ptr @coldHint, align 1, !dbg !66, !tbaa !29
  %2 = tail call noalias noundef nonnull dereferenceable(50) ptr @_Znwm12__hot_cold_t(i64 noundef 50, i8 noundef zeroext %1) #10, !dbg !67
  ret ptr %2, !dbg !68
}

; Function Attrs: nobuiltin allocsize(0)
declare !dbg !69 noundef nonnull ptr @_Znwm12__hot_cold_t(i64 noundef, i8 noundef zeroext) local_unnamed_addr #6

; Function Attrs: mustprogress norecurse uwtable
define dso_local noundef i32 @main() local_unnamed_addr #7 !dbg !70 {
  %1 = tail call fastcc noundef ptr @_Z4loadm.memprof.1(), !dbg !71
  tail call fastcc void @_Z4keepPv(ptr noundef nonnull %1), !dbg !72
  %2 = tail call fastcc noundef ptr @_Z4loadm(), !dbg !74
  tail call fastcc void @_Z3usePv(ptr noundef nonnull %2), !dbg !75
  %3 = tail call fastcc noundef ptr @_Z5quietm(), !dbg !76
  tail call fastcc void @_Z4keepPv(ptr noundef %3), !dbg !77
  %4 = tail call fastcc noundef ptr @_Z7throughm(i64 noundef 640), !dbg !78
  tail call fastcc void @_Z4keepPv(ptr noundef %4), !dbg !79
  %5 = tail call fastcc noundef ptr @_Z7throughm(i64 noundef 6400), !dbg !80
  tail call fastcc void @_Z3usePv(ptr noundef %5), !dbg !81
  %6 = tail call fastcc noundef ptr @_Z6byHandv(), !dbg !82
  tail call fastcc void @_Z4keepPv(ptr noundef nonnull %6), !dbg !83
  ret i32 0, !dbg !84
}

; Function Attrs: mustprogress nofree noinline norecurse uwtable
define internal fastcc noalias noundef nonnull ptr @_Z4makem.memprof.1() unnamed_addr #2 !dbg !85 {
  %_Znam12__hot_cold_t = tail call dereferenceable_or_null(1000) ptr @_Znam12__hot_cold_t(i64 1000, i8 1), !dbg !86
  ret ptr %_Znam12__hot_cold_t, !dbg !87
}

; Function Attrs: mustprogress nofree noinline norecurse uwtable
define internal fastcc noalias noundef nonnull ptr @_Z4loadm.memprof.1() unnamed_addr #2 !dbg !88 {
  %1 = tail call fastcc noundef ptr @_Z4makem.memprof.1(), !dbg !89
  ret ptr %1, !dbg !90
}

; Function Attrs: nofree
declare ptr @_Znam12__hot_cold_t(i64, i8) local_unnamed_addr #8

; Function Attrs: nofree
declare ptr @_ZnamRKSt9nothrow_t12__hot_cold_t(i64, ptr, i8) local_unnamed_addr #8

; Function Attrs: nofree
declare ptr @_ZnamSt11align_val_t12__hot_cold_t(i64, i64, i8) local_unnamed_addr #8

attributes #0 = { mustprogress nofree noinline norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nofree noinline norecurse uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nofree noinline norecurse nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nofree noinline uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress noinline norecurse uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nobuiltin allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress norecurse uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nofree }
attributes #9 = { nounwind }
attributes #10 = { allocsize(0) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8, !9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None)
!1 = !DIFile(filename: "app.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "0ee18a9e08a672137f2f89b44503b90c")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{i32 1, !"EnableSplitLTOUnit", i32 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C++ TBAA"}
!14 = distinct !DISubprogram(name: "keep", linkageName: "_Z4keepPv", scope: !1, file: !1, line: 9, type: !15, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!15 = !DISubroutineType(types: !16)
!16 = !{}
!17 = !DILocation(line: 9, column: 31, scope: !14, atomGroup: 1, atomRank: 1)
!18 = !{!19, !19, i64 0}
!19 = !{!"any pointer", !12, i64 0}
!20 = !DILocation(line: 9, column: 36, scope: !14, atomGroup: 2, atomRank: 1)
!21 = distinct !DISubprogram(name: "use", linkageName: "_Z3usePv", scope: !1, file: !1, line: 10, type: !15, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!22 = !DILocation(line: 11, column: 3, scope: !23, atomGroup: 9, atomRank: 1)
!23 = !DILexicalBlockFile(scope: !21, file: !1, discriminator: 2)
!24 = !DILocation(line: 12, column: 1, scope: !21, atomGroup: 7, atomRank: 1)
!25 = !DILocation(line: 11, column: 68, scope: !26)
!26 = !DILexicalBlockFile(scope: !21, file: !1, discriminator: 1284)
!27 = !DILocation(line: 11, column: 34, scope: !26)
!28 = !DILocation(line: 11, column: 74, scope: !26, atomGroup: 4, atomRank: 1)
!29 = !{!12, !12, i64 0}
!30 = !DILocation(line: 11, column: 30, scope: !31, atomGroup: 5, atomRank: 2)
!31 = !DILexicalBlockFile(scope: !21, file: !1, discriminator: 1286)
!32 = !DILocation(line: 11, column: 74, scope: !26, atomGroup: 12, atomRank: 1)
!33 = !DILocation(line: 11, column: 30, scope: !31, atomGroup: 13, atomRank: 2)
!34 = !DILocation(line: 11, column: 74, scope: !26, atomGroup: 16, atomRank: 1)
!35 = !DILocation(line: 11, column: 30, scope: !31, atomGroup: 17, atomRank: 2)
!36 = !DILocation(line: 11, column: 74, scope: !26, atomGroup: 20, atomRank: 1)
!37 = !DILocation(line: 11, column: 30, scope: !31, atomGroup: 21, atomRank: 2)
!38 = !DILocation(line: 11, column: 74, scope: !26, atomGroup: 24, atomRank: 1)
!39 = !DILocation(line: 11, column: 30, scope: !31, atomGroup: 25, atomRank: 2)
!40 = !DILocation(line: 11, column: 21, scope: !41, atomGroup: 26, atomRank: 1)
!41 = !DILexicalBlockFile(scope: !21, file: !1, discriminator: 1282)
!42 = !DILocation(line: 11, column: 3, scope: !41, atomGroup: 27, atomRank: 1)
!43 = distinct !{!43, !44, !45, !46}
!44 = !DILocation(line: 11, column: 3, scope: !21)
!45 = !DILocation(line: 11, column: 76, scope: !21)
!46 = !{!"llvm.loop.mustprogress"}
!47 = distinct !DISubprogram(name: "make", linkageName: "_Z4makem", scope: !1, file: !1, line: 14, type: !48, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!48 = !DISubroutineType(cc: DW_CC_nocall, types: !16)
!49 = !DILocation(line: 14, column: 43, scope: !47, atomGroup: 1, atomRank: 2)
!50 = !DILocation(line: 14, column: 36, scope: !47, atomGroup: 1, atomRank: 1)
!51 = distinct !DISubprogram(name: "load", linkageName: "_Z4loadm", scope: !1, file: !1, line: 15, type: !48, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!52 = !DILocation(line: 15, column: 43, scope: !51, atomGroup: 1, atomRank: 2)
!53 = !DILocation(line: 15, column: 36, scope: !51, atomGroup: 1, atomRank: 1)
!54 = distinct !DISubprogram(name: "quiet", linkageName: "_Z5quietm", scope: !1, file: !1, line: 17, type: !48, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!55 = !DILocation(line: 17, column: 44, scope: !54, atomGroup: 1, atomRank: 2)
!56 = !DILocation(line: 17, column: 37, scope: !54, atomGroup: 1, atomRank: 1)
!57 = distinct !DISubprogram(name: "behind", linkageName: "_Z6behindm", scope: !1, file: !1, line: 18, type: !15, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!58 = !DILocation(line: 18, column: 45, scope: !57)
!59 = !DILocation(line: 18, column: 45, scope: !57, atomGroup: 1, atomRank: 2)
!60 = !DILocation(line: 18, column: 38, scope: !57, atomGroup: 1, atomRank: 1)
!61 = distinct !DISubprogram(name: "through", linkageName: "_Z7throughm", scope: !1, file: !1, line: 20, type: !15, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!62 = !DILocation(line: 20, column: 46, scope: !61)
!63 = !DILocation(line: 20, column: 46, scope: !61, atomGroup: 1, atomRank: 2)
!64 = !DILocation(line: 20, column: 39, scope: !61, atomGroup: 1, atomRank: 1)
!65 = distinct !DISubprogram(name: "byHand", linkageName: "_Z6byHandv", scope: !1, file: !1, line: 21, type: !15, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!66 = !DILocation(line: 21, column: 59, scope: !65)
!67 = !DILocation(line: 21, column: 29, scope: !65, atomGroup: 1, atomRank: 2)
!68 = !DILocation(line: 21, column: 22, scope: !65, atomGroup: 1, atomRank: 1)
!69 = !DISubprogram(name: "operator new", linkageName: "_Znwm12__hot_cold_t", scope: !1, file: !1, line: 6, type: !15, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!70 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 23, type: !15, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!71 = !DILocation(line: 24, column: 8, scope: !70)
!72 = !DILocation(line: 24, column: 3, scope: !73)
!73 = !DILexicalBlockFile(scope: !70, file: !1, discriminator: 2)
!74 = !DILocation(line: 25, column: 7, scope: !70)
!75 = !DILocation(line: 25, column: 3, scope: !73)
!76 = !DILocation(line: 26, column: 8, scope: !70)
!77 = !DILocation(line: 26, column: 3, scope: !73)
!78 = !DILocation(line: 27, column: 8, scope: !70)
!79 = !DILocation(line: 27, column: 3, scope: !73)
!80 = !DILocation(line: 28, column: 7, scope: !70)
!81 = !DILocation(line: 28, column: 3, scope: !73)
!82 = !DILocation(line: 29, column: 8, scope: !70)
!83 = !DILocation(line: 29, column: 3, scope: !73)
!84 = !DILocation(line: 30, column: 1, scope: !70, atomGroup: 1, atomRank: 1)
!85 = distinct !DISubprogram(name: "make", linkageName: "_Z4makem.memprof.1", scope: !1, file: !1, line: 14, type: !48, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!86 = !DILocation(line: 14, column: 43, scope: !85, atomGroup: 10, atomRank: 2)
!87 = !DILocation(line: 14, column: 36, scope: !85, atomGroup: 10, atomRank: 1)
!88 = distinct !DISubprogram(name: "load", linkageName: "_Z4loadm.memprof.1", scope: !1, file: !1, line: 15, type: !48, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!89 = !DILocation(line: 15, column: 43, scope: !88, atomGroup: 11, atomRank: 2)
!90 = !DILocation(line: 15, column: 36, scope: !88, atomGroup: 11, atomRank: 1)
