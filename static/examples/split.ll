; A basic split. One `new` serves a cold caller and a busy one, so both functions
; between them and the `new` are cloned, and the clone's `new` is hinted cold.
;
; !callsite gives a call its stack id. !memprof lists an allocation's contexts:
; the stack ids from the allocation outward, the kind, and a hash with its bytes.

declare ptr @_Znam(i64)

define ptr @allocate(i64 %size) {
  %bytes = call ptr @_Znam(i64 %size), !callsite !{i64 1}, !memprof !{!0, !1}
  ret ptr %bytes
}

define ptr @make_buffer(i64 %size) {
  %bytes = call ptr @allocate(i64 %size), !callsite !{i64 2}
  ret ptr %bytes
}

define void @load_settings() {
  call ptr @make_buffer(i64 3000000), !callsite !{i64 3}
  ret void
}

define void @handle_request() {
  call ptr @make_buffer(i64 1000), !callsite !{i64 4}
  ret void
}

!0 = !{!{i64 1, i64 2, i64 3}, !"cold", !{i64 101, i64 3000000}}
!1 = !{!{i64 1, i64 2, i64 4}, !"notcold", !{i64 102, i64 1000000}}
