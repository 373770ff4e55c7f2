; A library under the system's headers allocates for two callers, and reaches the allocation through a pointer.
; Only its path says that a function is the library's. The page's tests open this file too.
define void @node() !dbg !1 {
  call ptr @_Znwm(i64 8), !dbg !DILocation(line: 7, scope: !1), !callsite !{i64 1}, !memprof !{!6, !7}
  ret void
}
define void @copy(ptr %f) !dbg !2 {
  call void %f(), !dbg !DILocation(line: 20, scope: !2), !callsite !{i64 2}
  ret void
}
define void @parse() !dbg !3 {
  call void @copy(ptr @node), !dbg !DILocation(line: 30, scope: !3), !callsite !{i64 3}
  ret void
}
define void @settings() !dbg !4 {
  call void @parse(), !dbg !DILocation(line: 4, scope: !4), !callsite !{i64 4}
  ret void
}
define void @request() !dbg !5 {
  call void @parse(), !dbg !DILocation(line: 9, scope: !5), !callsite !{i64 5}
  ret void
}
declare ptr @_Znwm(i64)
!1 = distinct !DISubprogram(name: "node", file: !8)
!2 = distinct !DISubprogram(name: "copy", file: !8)
!3 = distinct !DISubprogram(name: "parse", file: !8)
!4 = distinct !DISubprogram(name: "settings", file: !9)
!5 = distinct !DISubprogram(name: "request", file: !9)
!6 = !{!{i64 1, i64 2, i64 3, i64 4}, !"cold", !{i64 11, i64 900}}
!7 = !{!{i64 1, i64 2, i64 3, i64 5}, !"notcold", !{i64 12, i64 50}}
!8 = !DIFile(filename: "/usr/include/tree/tree.h", directory: "")
!9 = !DIFile(filename: "main.cpp", directory: "/home/jane")
