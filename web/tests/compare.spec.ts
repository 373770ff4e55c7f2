// Comparing the open files with others.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { overflowing, root } from "../scripts/browser.mjs";
import { type App, exampleFile, expect, profileFixture, SHOP, test, type Upload, upload } from "./app";

const ccgview = join(root, "bin/ccgview");
const SPLIT = exampleFile("split.ll");

/** The same program with a call through a pointer, which keeps its 3 MB from their hint. */
const BLOCKED = upload(
  "blocked.ll",
  readFileSync(SPLIT, "utf8")
    .replace("@make_buffer(i64 %size)", "@make_buffer(i64 %size, ptr %how)")
    .replace("call ptr @allocate", "call ptr %how"),
);

async function compareWith(app: App, files: string[] | Upload) {
  await app.button("Compare with…").click();
  await app.choose("Older files…", files);
}

test("an allocation shows both splits and both drawings, and the sides can be swapped", async ({
  app,
  page,
}) => {
  const [strip, old, now] = [app.region("Comparison"), app.region("Old side"), app.region("New side")];
  await app.open([SPLIT]);
  await compareWith(app, BLOCKED);
  await expect(strip).toContainText(/rose by 3.0 MB.*Old: blocked.ll.*New: split.ll/);
  await expect(app.rows("Allocations")).toHaveText([/allocate.*\+3.0 MB hinted/]);
  await expect(old.locator(".copy")).toHaveCount(1);
  await expect(now.locator(".copy")).toHaveCount(2);
  await expect(old).toContainText("Indirect call");
  await app.drawn();
  await expect(app.boxes(old, "make_buffer")).toHaveCount(1);
  await expect(app.boxes(now, "make_buffer")).toHaveCount(2);

  await app.button("Obstacles").click();
  await expect(app.rows("Obstacles")).toHaveText([/−3.0 MB.*old side only.*Indirect call/]);
  await app.rows("Obstacles").click();
  await app.button("Source").click();
  await expect(page.getByText("there is no obstacle")).toHaveCount(0);
  await app.button("Functions").click();
  await expect(app.rows("Functions").first()).toContainText("+1");

  await app.button("Swap sides").click();
  await expect(strip).toContainText("fell by 3.0 MB (100%)");
  await expect(app.headline).toContainText("0% of 3.0 MB");
  await app.button("Stop comparing").click();
  await expect(app.headline).toContainText("100% of 3.0 MB");
  await expect(strip).toHaveCount(0);
  await page.goBack();
  await expect(strip).toContainText("fell by");
});

test("the lists sort by change, and hold what only the old side has", async ({ app, page }) => {
  await app.open([SPLIT]);
  await app.drop([exampleFile("shop.ll.zst")], { x: 1000, y: 400 });
  const rows = app.rows("Allocations");
  await expect(rows.nth(0)).toHaveText(/allocateBytes.*−12.6 MB hinted.*old side only/);
  await expect(app.region("New side")).toContainText("no such allocation");
  await expect(app.boxes(app.region("Old side"), "allocateBytes").first()).toBeVisible();
  await rows.filter({ hasText: "new side only" }).click();
  await expect(app.region("Old side")).toContainText("no such allocation");
  await page.getByRole("combobox", { name: "Order" }).selectOption("Most at stake");
  await expect(rows).toHaveCount(1);
});

test("a build borrows the open profile, and the downloads are those of the command", async ({
  app,
}, info) => {
  const objects = exampleFile("shop.a.zst");
  await app.open([...SHOP]);
  await compareWith(app, [objects]);
  await expect(app.region("Comparison")).toContainText(
    /Old: shop.a.zst \(Profile and code\).*evidence differs/,
  );
  const saved = JSON.parse(String(await app.download("JSON")));
  const printed = JSON.parse(String(execFileSync(ccgview, ["diff", ...SHOP, "--old", objects, "--json"])));
  expect(saved).toEqual(printed);
  const report = info.outputPath("diff.html");
  writeFileSync(report, await app.download("Save report"));
  await app.page.setViewportSize({ width: 390, height: 800 });
  expect(await app.page.evaluate(overflowing)).toEqual([]);
  await app.page.goto(pathToFileURL(report).href);
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText(printed.headline.slice(0, -1));
  expect(await app.page.evaluate(overflowing)).toEqual([]);
});

test("a demo keeps both sides, from the command and from the page", async ({ app, page, context }, info) => {
  const [blocked, written, saved] = ["blocked.ll", "written.html", "saved.html"].map((name) =>
    info.outputPath(name),
  ) as [string, string, string];
  writeFileSync(blocked, BLOCKED.buffer);
  execFileSync(ccgview, ["page", "--old", blocked, "--new", SPLIT, "-o", written]);
  await context.setOffline(true);
  await page.goto(pathToFileURL(written).href);
  await expect(app.region("Comparison")).toContainText("rose by 3.0 MB");
  await app.button("Swap sides").click();
  await expect(app.region("Comparison")).toContainText("fell by 3.0 MB");
  writeFileSync(saved, await app.download("Save demo"));
  await page.goto(pathToFileURL(saved).href);
  await expect(app.region("Comparison")).toContainText(/fell by 3.0 MB.*Old: split.ll/);
  await expect(app.boxes(app.region("Old side"), "make_buffer")).toHaveCount(2);
});

test("what a demo of the first release holds can be opened and compared", async ({ app }) => {
  const fixture = (name: string) => join(root, "ccg/load/testdata", name);
  await app.visit("o.ave-lifetime-cold-threshold=1");
  await app.choose("Choose files", [fixture("released-module.ccgview")]);
  await compareWith(app, [fixture("matched22.ll")]);
  await expect(app.region("Comparison")).toContainText("stays at 1.0 kB");
});

test("files that cannot be compared leave the result, and a link asks for them", async ({ app, page }) => {
  await app.openExample("indirect");
  await compareWith(app, [profileFixture("tiny.profraw")]);
  await expect(page.getByRole("alert")).toContainText(/tiny.profraw.*Choose them together/);
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await compareWith(app, [SPLIT]);
  await expect(app.region("Comparison")).toContainText("fell by 1.0 MB");
  await page.reload();
  await app.choose("Choose the other files…", [SPLIT]);
  await expect(app.region("Comparison")).toContainText("fell by 1.0 MB");
});

test("the other files can be the new side, and sides of one name are told apart", async ({ app }) => {
  await app.open(upload("app.ll", BLOCKED.buffer));
  await app.button("Compare with…").click();
  await app.choose("Newer files…", upload("app.ll", readFileSync(SPLIT)));
  await expect(app.region("Comparison")).toContainText(
    /rose by 3.0 MB.*Old: app.ll, [\d.,]+ k?B.*opened first.*New: app.ll, [\d.,]+ k?B.*opened for the comparison/,
  );
});

test("a link to swapped sides names the other file, and keeps the sides and the selection", async ({
  app,
  page,
}) => {
  const other = [exampleFile("shop.ll.zst")];
  await app.openExample("split");
  await compareWith(app, other);
  await app.button("Swap sides").click();
  await expect(app.region("Comparison")).toContainText("rose by");
  await app.rows("Allocations").filter({ hasText: "new side only" }).nth(1).click();
  const selected = app.rows("Allocations").and(page.locator("[aria-selected=true]"));
  const row = await selected.textContent();
  await page.reload();
  await expect(page.getByText("This link compares with shop.ll.zst.")).toBeVisible();
  await app.drawn();
  await app.choose("Choose the other files…", other);
  await expect(app.region("Comparison")).toContainText("rose by");
  await expect(selected).toHaveText(row ?? "");
});
