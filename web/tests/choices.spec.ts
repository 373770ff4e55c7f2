// State that must stay with its files, and controls that must stay usable.

import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/browser.mjs";
import { exampleFile, expect, profileFixture, SHOP, test, upload } from "./app";
import { everyOutcome, manyCallers } from "./inputs";

const audit = (name: string) => join(root, "ccg/load/testdata/audit", name);

test("a threshold that is typed and not confirmed does not reach the next files", async ({ app, page }) => {
  await app.openExample("shop");
  await app.button(/^Thresholds/).click();
  await page.getByRole("textbox", { name: /^ave-lifetime/ }).fill("77");
  await app.drop([audit("app.memprofdata")]);
  await expect(app.headline).toContainText("Nothing is cold");
  await expect(app.button(/^Thresholds/)).toContainText("200 s");
  expect(page.url()).not.toContain("=77");
});

test("a binary that is given over an example serves the raw profile that follows", async ({ app, page }) => {
  await app.openExample("shop");
  await app.drop([profileFixture("tiny.debug")]);
  await expect(page.locator(".banner").filter({ hasText: "tiny.debug" }).first()).toBeVisible();
  await app.drop([profileFixture("tiny.profraw")]);
  await expect(app.headline).toContainText("Nothing is cold");
  await expect(app.button(/^tiny.profraw \+ tiny.debug/)).toBeVisible();
  await expect(app.button("Close these files")).toBeHidden();
});

test("an example that is clicked while files load is shown after them", async ({ app, page }) => {
  await app.visit();
  const release = await app.holdAnalyses();
  await app.choose("Choose files", [exampleFile("split.ll")]);
  await expect.poll(() => page.evaluate("held.length")).toBe(1);
  await app.button(/^A web shop/).click();
  await release();
  await expect(app.headline).toContainText("22.9 MB");
});

test("the result stays if a file cannot be removed because another has changed", async ({
  app,
  page,
}, info) => {
  const profile = info.outputPath("profile");
  copyFileSync(SHOP[0], profile);
  await app.open([profile, SHOP[1]]);
  writeFileSync(profile, "changed");
  await app.button(/^profile/).click();
  await app.button("Remove shop.names.txt.zst").click();
  await expect(page.getByRole("alert")).toContainText("profile");
  await page.keyboard.press("Escape");
  await app.rows("Allocations").nth(1).click();
  await expect(app.title).not.toHaveText("allocateBytes");
  await expect(app.headline).toContainText("22.9 MB");
});

test("a file that was added twice goes with one removal", async ({ app, page }) => {
  await app.open([...SHOP]);
  await app.drop([SHOP[1]], { x: 1350, y: 400 });
  await expect(page.getByText("the open files already hold all of this")).toBeVisible();
  await app.drop([SHOP[1], exampleFile("shop.a.zst")], { x: 1350, y: 400 });
  await app.button(/^shop.*1 more/).click();
  await app.button("Remove shop.names.txt.zst").click();
  await expect(app.button(/^shop.memprofdata.zst \+ shop.a.zst$/)).toBeVisible();
});

test("a program that joins a profile is said to make the result an audit", async ({ app, page }) => {
  await app.open([audit("app.memprofdata")], "o.ave-lifetime-cold-threshold=0");
  await app.drop([audit("app")]);
  await expect(page.getByText(/^app joined the open files.*“Forecast” to “Audit”/)).toBeVisible();
});

test("Source follows the outcome, the function and the icicle's box that were chosen", async ({
  app,
  page,
}) => {
  const frames = page.getByRole("list", { name: "Frames" }).locator(".stop-head");
  const render = frames.filter({ hasText: "format.cpp:33" });
  await app.visit("example=shop-joined&main=source");
  await expect(frames.first()).toContainText("allocateBytes");
  await expect(render).toHaveCount(0);
  await app
    .button(/ missed$/)
    .first()
    .click();
  await expect(app.region("Source")).toContainText("The largest context that is missed");
  await expect(render).toHaveCount(1);

  await app.button("Functions").click();
  for (const index of [0, 1, 2]) {
    const row = app.rows("Functions").nth(index);
    await row.click();
    const name = await row.locator(".name").first().innerText();
    await expect(app.region("Source")).toContainText(`through ${name}`);
    await expect(frames.filter({ hasText: name }).first()).toBeVisible();
  }

  await app.button("Icicle").click();
  await page
    .getByRole("treeitem", { name: /^render/ })
    .first()
    .click();
  await app.button("Source").click();
  await expect(render).toHaveCount(1);
});

test("a filter for an outcome puts the most of it first", async ({ app, page }) => {
  await app.open(upload("all.ll", everyOutcome()));
  const filter = page.getByRole("combobox", { name: "Filter" });
  await filter.selectOption("Missed");
  await expect(app.rows("Allocations")).toHaveText([
    /mostly.*9.5 kB missed/,
    /3.0 kB missed/,
    /2.0 kB missed/,
  ]);
  await expect(page.getByRole("combobox", { name: "Order" })).toHaveValue("missed");
  await filter.selectOption("All");
  await expect(page).not.toHaveURL(/sort=/);
});

test("the best plan has no steps to offer, by button, key or link", async ({ app, page }) => {
  await app.visit("example=shop-joined&o.best-plan=true&step=0");
  await app.drawn();
  await expect(app.button("Step through")).toBeDisabled();
  await page.keyboard.press("s");
  await expect(app.after).toBeVisible();
});

test("a drawing that is folded again is legible, however small all of it was", async ({ app }) => {
  await app.open(upload("callers.ll", manyCallers(60)));
  const width = async () => (await app.boxes(app.after, "grab").first().boundingBox())?.width ?? 0;
  const first = await width();
  await app.after.getByRole("button", { name: "Show all" }).click();
  await expect(app.boxes(app.after, /^user/)).toHaveCount(60);
  await app.button("Fit").click();
  expect(await width()).toBeLessThan(first / 2);
  await app.after.getByRole("button", { name: "Show less" }).click();
  await expect.poll(width).toBeCloseTo(first, 0);
});

test("a low window has whole drawings with a remedy ticked", async ({ app, page }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await app.visit("example=shop-joined&assume=callees");
  await app.drawn();
  for (const box of await app.boxes(app.region("Drawings")).all())
    await expect(box).toBeInViewport({ ratio: 0.99 });
});

test("a narrow window keeps the count of each copy, and flags whole", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await app.open(upload("all.ll", everyOutcome()));
  await app.rows("Allocations").filter({ hasText: "first" }).click();
  const count = app.copies.filter({ hasText: "either hint" }).locator(".copy-count");
  await count.scrollIntoViewIfNeeded();
  await expect(count).toBeInViewport({ ratio: 0.99 });
  expect((await count.boundingBox())?.width).toBeGreaterThan(6);

  await app.visit("example=shop-joined");
  const name = app.copies.getByText(".memprof.1");
  expect(await name.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);

  await app.button("Fixes").click();
  const flag = page.getByText("-disable-preinline", { exact: true }).first();
  await expect(flag).toBeVisible();
  expect((await flag.boundingBox())?.height).toBeLessThan(22);
});

test("the help says what a hint does, and has Fixes and Compare", async ({ app, page }) => {
  await app.visit();
  await app.button("Help").click();
  for (const name of ["What a hint does", "Fixes", "Compare"])
    await expect(page.getByRole("dialog").getByRole("heading", { name })).toBeVisible();
});

test("the list of remedies stays still, and one that needs another brings it", async ({ app, page }) => {
  await app.open(
    ["memprofdata", "o"].map((ending) => join(root, `ccg/engine/testdata/virtual-local.${ending}`)),
  );
  await app.button("Fixes").click();
  const rows = page.getByRole("list", { name: "Remedies" }).getByRole("listitem");
  const needing = rows.filter({ hasText: "That also takes: name the targets" }).getByRole("checkbox");
  const needed = page.getByRole("checkbox", { name: "Name the targets of indirect calls" });
  await expect(rows.filter({ has: needed })).toContainText("It gains only together with");
  const texts = await rows.allTextContents();

  await needing.check();
  await expect(needed).toBeChecked();
  await expect(app.headline).toContainText("100% of 1.0 kB");
  await expect(rows).toHaveText(texts);
  await needing.uncheck();
  await expect(page.getByText("What if the build had this remedy")).toBeVisible();
  await expect(rows).toHaveText(texts);
  await expect(needed).toBeChecked();

  await app.button("Untick all").click();
  await expect(app.button("Back to the real result")).toBeHidden();
  await expect(app.button("Untick all")).toBeFocused();
});
