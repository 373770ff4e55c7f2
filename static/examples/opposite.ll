; Two allocations with opposite callers. A search reads a table's keys and
; leaves its values cold, and an export does the reverse. Each caller needs a
; copy of make_table that calls one original and one clone.

declare ptr @_Znam(i64)

define ptr @make_keys() {
  %keys = call ptr @_Znam(i64 1000), !callsite !{i64 1}, !memprof !{!0, !1}
  ret ptr %keys
}

define ptr @make_values() {
  %values = call ptr @_Znam(i64 4000), !callsite !{i64 2}, !memprof !{!2, !3}
  ret ptr %values
}

define void @make_table() {
  call ptr @make_keys(), !callsite !{i64 3}
  call ptr @make_values(), !callsite !{i64 4}
  ret void
}

define void @prepare_search() {
  call void @make_table(), !callsite !{i64 5}
  ret void
}

define void @prepare_export() {
  call void @make_table(), !callsite !{i64 6}
  ret void
}

!0 = !{!{i64 1, i64 3, i64 5}, !"notcold", !{i64 101, i64 1000000}}
!1 = !{!{i64 1, i64 3, i64 6}, !"cold", !{i64 102, i64 500000}}
!2 = !{!{i64 2, i64 4, i64 5}, !"cold", !{i64 103, i64 4000000}}
!3 = !{!{i64 2, i64 4, i64 6}, !"notcold", !{i64 104, i64 2000000}}
