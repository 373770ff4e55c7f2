source_filename = "app.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@table = constant ptr @wrap
@other = alias ptr (), ptr @wrap

declare ptr @_Znwm(i64)
declare extern_weak void @hook()

define internal ptr @make() {
  %p = call ptr @_Znwm(i64 8), !memprof !0, !callsite !{i64 1}
  ret ptr %p
}

define linkonce_odr ptr @wrap() {
  %p = tail call ptr @make(), !callsite !{i64 2, i64 -3}
  ret ptr %p
}

define void @main(ptr %f) {
  call ptr @other(), !callsite !{i64 4}
  call ptr %f(), !prof !{!"VP", i32 0, i64 9, i64 77, i64 9}, !callsite !{i64 5}
  call void @hook()
  ret void
}

!0 = !{!1, !2}
!1 = !{!{i64 1, i64 2, i64 -3, i64 4}, !"cold", !{i64 11, i64 100}}
!2 = !{!{i64 1, i64 2, i64 -3, i64 5}, !"hot", !{i64 12, i64 200}}
