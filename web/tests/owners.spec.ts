// Owners, and the frames of libraries.

import { expect, test, upload } from "./app";

/** A library under the system's headers allocates for two callers, and reaches the allocation through a pointer. */
const MODULE = `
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
`;

test("an owner has its figures and its obstacle, and leads to its allocations", async ({ app, page }) => {
  await app.open(upload("tree.ll", MODULE));
  await app.button("Owners").click();
  await expect(app.rows("Owners")).toHaveText([/^settings900 B cold.*900 B missed.*Indirect call: copy$/]);
  await app.rows("Owners").click();
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText(
    "copy tree.h:20, called from settings (main.cpp:4)",
  );
  await app.button("List the 1 allocation of settings").click();
  await expect(app.rows("Allocations")).toHaveText([/^settings/]);
  await expect(page.getByLabel("Filter")).toHaveValue(/^owner:/);
});

test("the frames of a library are folded until the switch is pressed", async ({ app, page }) => {
  await app.open(upload("tree.ll", MODULE));
  await app.button("Icicle").click();
  await app.button("Cold only").click();
  await expect(page.getByRole("treeitem")).toHaveText([/All cold/, /settings/, /parse/, /node/]);
  await app.button("Library frames").click();
  await expect(page.getByRole("treeitem")).toHaveText([/All cold/, /settings/, /parse/, /copy/, /node/]);
  await page.getByRole("treeitem", { name: "node" }).click();
  const frames = app.region("Context").locator(".stack > li");
  await expect(frames).toHaveText([/^node/, /^copy.*obstacle/, /^parse/, /^settings/]);
  await app.region("Context").getByRole("button", { name: "Library frames" }).click();
  await expect(frames).toHaveText([/^1 frame in a library/, /^copy/, /^1 frame in a library/, /^settings/]);
});
