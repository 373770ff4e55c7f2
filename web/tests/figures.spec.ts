// Each outcome has one figure and one word, wherever it is shown.

import { pathToFileURL } from "node:url";
import { type App, expect, test, upload } from "./app";
import { everyOutcome, manyAllocations } from "./inputs";

const OPTIONS = "o.cloning-cold-threshold=90";

function openEveryOutcome(app: App) {
  return app.open(upload("outcomes.ll", everyOutcome()), OPTIONS);
}

test("a figure of the headline lists the allocations that add up to it, each with its part", async ({
  app,
}) => {
  await openEveryOutcome(app);
  for (const [figure, rows] of [
    ["10.2 kB hinted", [/^mostly\s*9.5 kB hinted/, /^second\s*700 B hinted/]],
    ["6.0 kB at risk", [/^first\s*6.0 kB at risk/]],
    ["5.0 kB missed", [/^large\s*3.0 kB missed/, /^small\s*2.0 kB missed/]],
    ["500 B wrongly hinted", [/^mostly\s*500 B wrongly hinted/]],
  ] as const) {
    await app.headline.getByRole("button", { name: figure }).click();
    await expect(app.rows("Allocations")).toHaveText(rows);
  }
});

test("an order goes by the figure that the rows show, and memory at risk is not missed", async ({
  app,
  page,
}) => {
  await openEveryOutcome(app);
  await page.getByRole("combobox", { name: "Order" }).selectOption("Most missed");
  await expect(app.rows("Allocations")).toHaveText([
    /^large\s*3.0 kB missed/,
    /^small\s*2.0 kB missed/,
    ...Array(3).fill(/0 B missed/),
  ]);
});

test("the list, the split, the contexts and the drawing agree on an allocation", async ({ app }) => {
  await openEveryOutcome(app);
  await app
    .rows("Allocations")
    .filter({ hasText: /^first/ })
    .click();
  await expect(app.copies.filter({ hasText: "depends on caller" })).toContainText("6.0 kB at risk");
  await expect(app.boxes(app.after, /^first.*either hint/s)).toContainText("6.0 kB");

  const row = app.rows("Allocations").filter({ hasText: /^second/ });
  await row.click();
  await expect(row).toContainText("2 copies");
  await expect(app.copies).toHaveText([/100 B not cold/, /700 B hinted/]);
  await expect(app.boxes(app.after, /^second/)).toHaveCount(2);
  await expect(app.boxes(app.after, "hint: cold")).toContainText("700 B");
  await app.button("Contexts 2").click();
  await expect(app.rows("Contexts")).toHaveCount(2);
});

test("an obstacle of several allocations says what share the selected one has", async ({ app, page }) => {
  await openEveryOutcome(app);
  await app.button("Obstacles").click();
  const row = app.rows("Obstacles").filter({ hasText: "dispatch" });
  await expect(row).toContainText("5.0 kB missed");
  await row.click();
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText(
    /3.0 kB missed, of 5.0 kB in all.*one of 2 allocations/,
  );
});

test("the report and the JSON have the page's figures", async ({ app, page }, info) => {
  await openEveryOutcome(app);
  const { totals } = JSON.parse(String(await app.download("JSON")));
  expect(totals).toMatchObject({
    hintedColdBytes: 10_200,
    callerDependentColdBytes: 6000,
    missedColdBytes: 5000,
    wronglyHintedBytes: 500,
  });
  await (await app.startDownload("Save report")).saveAs(info.outputPath("report.html"));
  await page.goto(pathToFileURL(info.outputPath("report.html")).href);
  const table = page.locator("section", { has: page.getByRole("heading", { name: /^Allocations/ }) });
  for (const [heading, cells] of Object.entries({
    Hinted: ["9.5 kB", "700 B"],
    "At risk": ["6.0 kB"],
    Missed: ["3.0 kB", "2.0 kB"],
    "Wrongly hinted": ["500 B"],
  })) {
    await expect(table.locator(`[data-label="${heading}"]`).filter({ hasText: "B" })).toHaveText(cells);
  }
  await expect(page.locator(".losses")).toContainText(/Cold 21.2 kB.*Cloning −11.0 kB.*Hinted 10.2 kB/s);
});

test("a report has the selected allocation, however it ranks, and its reasons have lines", async ({
  app,
}) => {
  await app.open(upload("many.ll", manyAllocations(50)));
  await app.rows("Allocations").first().click();
  await app.page.keyboard.press("End");
  await expect(app.title).toHaveText("site49");
  expect(String(await app.download("Save report"))).toMatch(/<h2>site49 /);

  await app.openExample("shop-joined");
  expect(String(await app.download("Save report"))).toMatch(
    /Indirect call<\/b> <small>render format\.cpp:\d+/,
  );
});
