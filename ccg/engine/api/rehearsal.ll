; A little of all that real programs have: opposite callers, an inlined call, an indirect one, and debug info.

declare ptr @_Znwm(i64)

define ptr @_ZNSt6vectorIiSaIiEE4growEv() {
  %a = call ptr @_Znwm(i64 8), !callsite !{i64 1}, !memprof !{!0, !1, !2, !3}, !dbg !DILocation(line: 2, scope: !6)
  ret ptr %a
}

define ptr @_ZN5Table6valuesEv() {
  %b = call ptr @_Znwm(i64 8), !callsite !{i64 2}, !memprof !{!4, !5}
  ret ptr %b
}

define void @_ZN5Table4fillEv() {
  call ptr @_ZNSt6vectorIiSaIiEE4growEv(), !callsite !{i64 3, i64 4}
  call ptr @_ZN5Table6valuesEv(), !callsite !{i64 5}
  ret void
}

define void @_Z5applyPFvvE(ptr %action) {
  call void %action(), !callsite !{i64 8}
  ret void
}

define void @main() {
  call void @_ZN5Table4fillEv(), !callsite !{i64 6}
  call void @_ZN5Table4fillEv(), !callsite !{i64 7}
  call void @_Z5applyPFvvE(ptr null), !callsite !{i64 9}
  call void @_Z5applyPFvvE(ptr null), !callsite !{i64 10}
  ret void
}

!0 = !{!{i64 1, i64 3, i64 4, i64 6}, !"notcold", !{i64 101, i64 1000}}
!1 = !{!{i64 1, i64 3, i64 4, i64 7}, !"cold", !{i64 102, i64 5000}}
!2 = !{!{i64 1, i64 3, i64 4, i64 8, i64 9}, !"cold", !{i64 103, i64 3000}}
!3 = !{!{i64 1, i64 3, i64 4, i64 8, i64 10}, !"notcold", !{i64 104, i64 2000}}
!4 = !{!{i64 2, i64 5, i64 6}, !"cold", !{i64 105, i64 4000}}
!5 = !{!{i64 2, i64 5, i64 7}, !"notcold", !{i64 106, i64 2000}}
!6 = distinct !DISubprogram(name: "grow", linkageName: "_ZNSt6vectorIiSaIiEE4growEv", file: !DIFile(filename: "vector", directory: ""), line: 1)
