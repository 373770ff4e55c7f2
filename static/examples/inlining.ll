; Inlining. The profile saw three frames above the `new`, but the compiler has
; inlined reserve (stack id 2) into append (3). The one call that is left has
; both ids, so their two nodes become one before anything is cloned.

declare ptr @_Znam(i64)

define ptr @allocate(i64 %size) {
  %bytes = call ptr @_Znam(i64 %size), !callsite !{i64 1}, !memprof !{!0, !1}
  ret ptr %bytes
}

define void @append(i64 %size) {
  call ptr @allocate(i64 %size), !callsite !{i64 2, i64 3}
  ret void
}

define void @write_audit_log() {
  call void @append(i64 4000), !callsite !{i64 4}
  ret void
}

define void @build_reply() {
  call void @append(i64 200), !callsite !{i64 5}
  ret void
}

!0 = !{!{i64 1, i64 2, i64 3, i64 4}, !"cold", !{i64 101, i64 4000000}}
!1 = !{!{i64 1, i64 2, i64 3, i64 5}, !"notcold", !{i64 102, i64 2000000}}
