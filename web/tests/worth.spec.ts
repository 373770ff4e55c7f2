import { join } from "node:path";
import { root } from "../scripts/browser.mjs";
import { expect, test } from "./app";

const SHOP = ["shop.memprofdata.zst", "shop.a.zst"].map((name) => join(root, "static/examples", name));

test("the headline leads with live memory, and the switch leaves it alone", async ({ app, page }) => {
  await app.open(SHOP);
  await expect(app.headline).toContainText(/Hints move [\d.]+ MB, \d+% of the average heap, to cold pages/);
  const list = app.region("Lists");
  await expect(list).toContainText("MB");
  const allocated = await list.innerText();
  await app.headline.getByRole("button", { name: "Live", exact: true }).click();
  await expect(app.headline).toContainText("show live bytes");
  await expect(app.headline).toContainText("By allocated bytes: 77% of 22.9 MB");
  await expect.poll(() => list.innerText()).not.toBe(allocated);
  expect(page.url()).toContain("live");
});

test("picking a point of the curve sets its thresholds", async ({ app, page }) => {
  await app.open(SHOP);
  await app.button(/^Thresholds/).click();
  const last = page.locator(".curve .point").last();
  const figures = await last.getAttribute("aria-label");
  await expect(app.headline).not.toContainText(figures ?? "");
  await last.click();
  await expect(app.headline).toContainText(figures ?? "no figures");
});
