; An indirect call. Cloning would have to send the call in run_plugin to a clone
; of decode_image, and a call through a pointer cannot be sent anywhere. So the
; context of preload_icons misses its hint, while that of load_fonts gets one.

declare ptr @_Znam(i64)

define ptr @allocate(i64 %size) {
  %bytes = call ptr @_Znam(i64 %size), !callsite !{i64 1}, !memprof !{!0, !1, !2}
  ret ptr %bytes
}

define void @decode_image() {
  call ptr @allocate(i64 50000), !callsite !{i64 2}
  ret void
}

define void @run_plugin(ptr %plugin) {
  call void %plugin(), !callsite !{i64 3}
  ret void
}

define void @preload_icons() {
  call void @run_plugin(ptr @decode_image), !callsite !{i64 4}
  ret void
}

define void @draw_frame() {
  call void @run_plugin(ptr @decode_image), !callsite !{i64 5}
  ret void
}

define void @load_fonts() {
  call ptr @allocate(i64 2000000), !callsite !{i64 6}
  ret void
}

!0 = !{!{i64 1, i64 2, i64 3, i64 4}, !"cold", !{i64 101, i64 3000000}}
!1 = !{!{i64 1, i64 2, i64 3, i64 5}, !"notcold", !{i64 102, i64 5000000}}
!2 = !{!{i64 1, i64 6}, !"cold", !{i64 103, i64 2000000}}
