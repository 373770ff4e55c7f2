import { statSync } from "node:fs";
import { expect, SHOP, test } from "./app";

test("the page says which file of how many it is reading", async ({ app, page }) => {
  await app.visit();
  // Small files are read too fast to look for their progress from outside.
  await page.evaluate(() => {
    const seen: [string, number][] = [];
    Object.assign(window, { seen });
    new MutationObserver(() => {
      const bar = document.querySelector<HTMLProgressElement>("[aria-label=Progress] progress[max]");
      if (bar) seen.push([bar.previousElementSibling?.textContent ?? "", bar.max]);
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await app.choose("Choose files", [...SHOP]);
  await app.drawn();
  const allBytes = SHOP.reduce((sum, file) => sum + statSync(file).size, 0);
  expect(await page.evaluate("seen")).toContainEqual([
    "Reading shop.memprofdata.zst (file 1 of 2)…",
    allBytes,
  ]);
  await expect(page.getByRole("complementary", { name: "Progress" })).toHaveCount(0);
});
