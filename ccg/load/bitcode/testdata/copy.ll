; A second copy of wrap, which does not prevail after app.ll. It is the first to use the stack ids 7 to 9.
source_filename = "copy.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @_Znwm(i64)

define linkonce_odr ptr @wrap() {
  %p = call ptr @_Znwm(i64 8), !memprof !0, !callsite !{i64 1}
  ret ptr %p
}

define ptr @user() {
  %p = call ptr @wrap(), !callsite !{i64 6}
  ret ptr %p
}

!0 = !{!1, !2}
!1 = !{!{i64 1, i64 9, i64 7}, !"cold"}
!2 = !{!{i64 1, i64 8, i64 7}, !"notcold"}
