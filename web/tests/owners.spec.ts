// Owners, and the frames of libraries.

import { join } from "node:path";
import { root } from "../scripts/browser.mjs";
import { expect, test } from "./app";

const MODULE = join(root, "ccg/engine/testdata/library.ll");

test("an owner has its figures and its obstacle, and leads to its allocations", async ({ app, page }) => {
  await app.open([MODULE]);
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
  await app.open([MODULE]);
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
