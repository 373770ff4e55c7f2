; Recursion. parse_value and parse_list call each other, and only the caller
; outside that cycle tells cold from not cold. The whole cycle is cloned, so
; that a cold context stays among the clones however deep it goes.

declare ptr @_Znwm(i64)

define ptr @make_node() {
  %node = call ptr @_Znwm(i64 64), !callsite !{i64 1}, !memprof !{!0, !1, !2, !3}
  ret ptr %node
}

define void @parse_value(i1 %is_list) {
  br i1 %is_list, label %list, label %leaf
list:
  call void @parse_list(), !callsite !{i64 4}
  ret void
leaf:
  call ptr @make_node(), !callsite !{i64 2}
  ret void
}

define void @parse_list() {
  call void @parse_value(i1 false), !callsite !{i64 3}
  ret void
}

define void @read_config(i1 %is_list) {
  call void @parse_value(i1 %is_list), !callsite !{i64 5}
  ret void
}

define void @read_message(i1 %is_list) {
  call void @parse_value(i1 %is_list), !callsite !{i64 6}
  ret void
}

!0 = !{!{i64 1, i64 2, i64 5}, !"cold", !{i64 101, i64 640000}}
!1 = !{!{i64 1, i64 2, i64 3, i64 4, i64 5}, !"cold", !{i64 102, i64 1280000}}
!2 = !{!{i64 1, i64 2, i64 6}, !"notcold", !{i64 103, i64 960000}}
!3 = !{!{i64 1, i64 2, i64 3, i64 4, i64 6}, !"notcold", !{i64 104, i64 1920000}}
