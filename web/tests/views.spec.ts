// The losses, the icicle and the source.

import { cp, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { overflowing } from "../scripts/browser.mjs";
import { type App, exampleFile, expect, test, upload } from "./app";
import { manyAllocations } from "./inputs";

const SHOP_CODE = exampleFile("shop.ll.zst");
const LOSSES = "Where the cold memory goes";

function box(app: App, name: string | RegExp) {
  return app.page.getByRole("treeitem", { name });
}

test("the losses end at the headline, and a click lists a step's obstacles", async ({ app }) => {
  await app.openExample("indirect");
  await expect(app.region(LOSSES).getByRole("listitem")).toHaveText([
    /Cold 5.0 MB/,
    /Matching not visible/,
    /Inlining not visible/,
    /Cloning −3.0 MB 1 obstacle/,
    /Backend no loss/,
    /Hinted 2.0 MB/,
  ]);
  await app.region(LOSSES).getByRole("button").click();
  await expect(app.rows("Obstacles")).toHaveText([/run_plugin/]);
  await expect(app.page.getByLabel("Filter")).toHaveValue("cloning");
  await app.page.getByLabel("Filter").selectOption("backend");
  await expect(app.rows("Obstacles")).toHaveCount(0);
});

test("the icicle zooms and selects, by pointer, keys and link", async ({ app, page }) => {
  await app.visit("example=indirect&main=icicle&from=allocation");
  await expect(box(app, "All contexts")).toHaveAccessibleName(
    /2.0 MB hinted, 3.0 MB missed, 5.0 MB not cold/,
  );
  const width = async (name: string) => (await box(app, name).boundingBox())?.width ?? 0;
  expect((await width("load_fonts")) / (await width("All contexts"))).toBeCloseTo(0.2, 2);

  await box(app, "preload_icons").click();
  await expect(app.region("Context")).toContainText("3.0 MB");
  await expect(box(app, "load_fonts")).toHaveCount(0);
  await page.reload();
  await expect(app.region("Box")).toContainText(/preload_icons.*30% of all/);
  await page.goBack();
  await expect(box(app, "load_fonts")).toBeVisible();
  await expect(app.region("Context")).toHaveCount(0);

  await page.getByRole("tree").focus();
  await page.mouse.move(0, 0);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(app.region("Box")).toContainText("load_fonts");
  await page.keyboard.press("Enter");
  await expect(box(app, "preload_icons")).toHaveCount(0);
  await page.keyboard.press("Home");
  await app.button("Cold only").click();
  await expect(box(app, "All cold contexts")).toHaveAccessibleName(/2.0 MB hinted, 3.0 MB missed$/);
});

test("the icicle shows what it cuts off, in any window", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.visit("example=shop&main=icicle&from=allocation");
  // A box without room for a label is an item of the tree only while the pointer or the keyboard is at it.
  const merged = box(app, "narrow boxes");
  await page.getByRole("tree").press("ArrowDown");
  await expect(async () => {
    await page.keyboard.press("ArrowRight");
    await expect(merged).toHaveCount(1, { timeout: 200 });
  }).toPass({ intervals: [0] });
  const id = Number.parseInt((await merged.getAttribute("aria-label")) ?? "", 10);
  expect(id).toBeGreaterThan(1);
  expect(await page.evaluate(overflowing)).toEqual([]);
  await merged.click();
  await expect(app.region("Box")).toContainText(`${id} narrow boxes`);
  await expect(page.getByRole("treeitem").last()).not.toHaveAccessibleName(new RegExp(`^${id} narrow`));
});

test("the icicle of 40,000 contexts holds no more boxes than can be seen", async ({ app, page }) => {
  await app.visit("main=icicle&from=allocation");
  await app.choose("Choose files", upload("many.ll", manyAllocations(20_000)));
  await expect(app.region("Box")).toContainText("40,000 contexts");
  expect(await page.getByRole("treeitem").count()).toBeLessThan(1000);
  await box(app, "narrow boxes").first().click();
  await expect(app.region("Box")).toContainText("narrow boxes");
  expect(await page.getByRole("treeitem").count()).toBeLessThan(1000);
});

test("a source folder joins what is open, and its text stays text", async ({ app, page }, info) => {
  const folder = info.outputPath("project");
  await cp(exampleFile("shop"), folder, { recursive: true });
  await writeFile(`${folder}/README.md`, "# The shop\n\nIt sells things.\n");
  await writeFile(`${folder}/VERSION`, "unreleased\n");
  const memory = await readFile(`${folder}/memory.cpp`, "utf8");
  const markup = "</script><img src=x>";
  await writeFile(`${folder}/memory.cpp`, memory.replace(/new char.*/, `$& // ${markup}`));
  await writeFile(`${folder}/format.cpp`, `\n\n${await readFile(`${folder}/format.cpp`, "utf8")}`);

  await app.open([SHOP_CODE]);
  await app.button("Source").click();
  await expect(app.region("Source")).toContainText("Drop the folder");
  await app.drop([folder]);
  const call = app.region("Source").locator(".source-line.call").first();
  await expect(call).toContainText(markup);
  await expect(call).toContainText("12.6 MB hinted");
  await expect(call.locator("mark .token-keyword")).toHaveText("new");
  await expect(app.headline).toContainText("22.9 MB");
  await expect(app.region("Selection")).toContainText("format.cpp looks changed");
  await expect(page.locator(".banner.harm")).toHaveCount(0);

  // Other files get none of these sources.
  await app.openInstead([exampleFile("indirect.ll")]);
  await expect(app.headline).toContainText("5.0 MB");
  await expect(page.getByLabel("with source")).toHaveCount(0);
});

test("a project folder gives inputs and sources, and a missing file is named", async ({
  app,
  page,
}, info) => {
  const folder = info.outputPath("project");
  await cp(exampleFile("shop"), `${folder}/src`, {
    recursive: true,
    filter: (path) => !path.endsWith("format.cpp"),
  });
  await cp(SHOP_CODE, `${folder}/build/shop.ll.zst`);
  await app.visit("main=source");
  await app.drop([folder]);
  await expect(app.region("Source").locator("mark").first()).toHaveText("new");
  await expect(app.region("Selection")).toContainText("format.cpp is not among the sources");
  await expect(page.locator("body")).not.toContainText("Skipped");
});

test("saved files have source only with the tick, and then only the lines shown", async ({
  app,
  page,
}, info) => {
  await app.openExample("shop-ir");
  const [shown, other] = ["char[", "memory.h"];
  const sourcesIn = async () => {
    const demo = String(await app.download("Save demo"));
    const kept: { name: string; text: string }[] = JSON.parse(
      demo.match(/id="preload">(.*?)<\/script>/)?.[1] ?? "",
    ).sources;
    return {
      demo,
      report: String(await app.download("Save report")),
      memory: kept.find(({ name }) => name === "memory.cpp"),
      kept,
    };
  };
  const without = await sourcesIn();
  expect(without.kept).toEqual([]);
  expect(without.report).not.toContain(shown);

  await page.getByLabel("with source").check();
  const { demo, report, memory } = await sourcesIn();
  expect(report).toContain(shown);
  expect(memory?.text).toContain(shown);
  expect(memory?.text).not.toContain(other);
  await writeFile(info.outputPath("demo.html"), demo);
  await page.goto(`${pathToFileURL(info.outputPath("demo.html"))}#main=source`);
  await expect(app.region("Source").locator("mark").first()).toHaveText("new");
  await expect(page.getByLabel("with source")).not.toBeChecked();
  await expect(page.locator(".source-warning")).toHaveCount(0);
});
