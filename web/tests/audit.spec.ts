// The audit of a linked program. When it runs, it passes the cold hint for 1,000 and 300 bytes, and for 50 from a variable.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { overflowing, root } from "../scripts/browser.mjs";
import { expect, test } from "./app";

const files = (...names: string[]) => names.map((name) => join(root, "ccg/load/testdata/audit", name));

test("a dropped program is audited, and its demo and report say the same", async ({ app, page }, info) => {
  const claim = /65% of 2.0 kB of cold memory is hinted/;
  await app.visit("o.ave-lifetime-cold-threshold=0");
  await app.choose("Choose files", files("app.memprofdata"));
  await expect(app.headline).toContainText("can be hinted");
  await app.drop(files("app"));
  await expect(app.headline).toContainText(claim);
  await expect(app.headline).toContainText("50 B unknown");
  await app.rows("Allocations").filter({ hasText: "make" }).click();
  await expect(app.copies).toHaveText([/not-cold hint/, /cold hint.*1.0 kB/]);
  await expect(app.boxes(app.after, "load")).toHaveCount(2);
  await expect(app.button("Step through")).toBeDisabled();

  const [demo, report] = [info.outputPath("demo.html"), info.outputPath("report.html")];
  writeFileSync(report, await app.download("Save report"));
  writeFileSync(demo, await app.download("Save demo"));
  await page.goto(pathToFileURL(demo).href);
  await expect(app.headline).toContainText(claim);
  await expect(app.boxes(app.after, "load")).toHaveCount(2);
  await app.button("Icicle").click();
  await expect(app.region("Icicle")).toContainText("load");
  await page.goto(pathToFileURL(report).href);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(claim);
});

test("with its objects, a build lists what is not as predicted", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.open(files("app.memprofdata", "app.o", "unhinted"));
  await expect(page.getByRole("note")).toContainText("has no hint from MemProf at all");
  await page.getByText("Only the prediction gives a cold hint to 1.3 kB").click();
  const rows = page.getByRole("list", { name: "Not as predicted" }).getByRole("button");
  await expect(rows).toHaveText([/1.0 kB.*make.*predicted cold hint built no hint/, /300 B.*quiet/]);
  expect(await page.evaluate(overflowing)).toEqual([]);
  await rows.last().click();
  await expect(app.title).toHaveText("quiet");
});
