; Its summary does not show that it has MemProf data.
source_filename = "indirect.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @dispatch(ptr %f) {
  call ptr %f(), !callsite !{i64 10}
  ret void
}
