// Windows of other sizes.

import { pathToFileURL } from "node:url";
import { overflowing } from "../scripts/browser.mjs";
import { expect, test, upload } from "./app";
import { manyCallers } from "./inputs";

// The last is 1280 by 800 at 200% zoom.
for (const [width, height] of [
  [390, 800],
  [1024, 640],
  [640, 400],
] as const) {
  test(`the page and the report fit ${width} by ${height}`, async ({ app, page }, info) => {
    await page.setViewportSize({ width, height });
    await app.visit();
    expect(await page.evaluate(overflowing)).toEqual([]);
    const tour = [
      [app.button(/^A web shop/), app.headline],
      [app.button(/^Thresholds/), page.locator(".plot svg")],
      [app.button("What if this were resolved?"), app.region("What if").getByText("+4.9 MB")],
      [app.button("Show the whole page with it resolved"), app.button("Back to the real result")],
      [app.button(/^Contexts/), app.rows("Contexts").first()],
      [app.rows("Contexts").first(), app.region("Context").getByText(/ in \d+ context/)],
      [app.region("Context").getByRole("button", { name: "Close" }), app.title],
      [app.button("Step through"), page.getByRole("slider", { name: "Step" })],
      [app.button("Legend"), page.locator(".popover .legend-list")],
      [app.button("Legend"), app.button("Legend")],
      [app.button(/function clones$/), app.button(/function clones$/)],
      [app.rows("Functions").first(), app.title],
      [app.button(/^shop/), app.button("Close all")],
      [app.button(/^shop/), app.headline],
      [app.button("Icicle"), page.getByRole("tree")],
      [app.button("Source"), app.region("Source").locator("mark").first()],
      [app.button("Help"), page.getByRole("dialog")],
    ] as const;
    for (const [control, answer] of tour) {
      await control.click();
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      await expect(answer).toBeVisible();
      for (const panel of await page.locator(".inspector, :popover-open").all())
        await expect(panel).toBeInViewport({ ratio: 0.99 });
      expect(await page.evaluate(overflowing), `after ${control}`).toEqual([]);
    }
    await page.keyboard.press("Escape");

    await (await app.startDownload("Save report")).saveAs(info.outputPath("report.html"));
    await page.goto(pathToFileURL(info.outputPath("report.html")).href);
    expect(await page.evaluate(overflowing)).toEqual([]);
  });
}

test("a low window has the drawings whole and in view, under the headline and the band", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await app.openExample("shop-joined");
  await expect(app.after).toBeInViewport({ ratio: 1 });
  expect((await page.getByRole("banner").boundingBox())?.height).toBeLessThan(45);
});

test("one key gives the drawings the whole window, and they show more in it", async ({ app, page }) => {
  await page.setViewportSize({ width: 1100, height: 640 });
  await app.openExample("shop");
  const boxes = app.before.locator(".node:not(.more)");
  const few = await boxes.count();
  await page.keyboard.press("w");
  await expect
    .poll(() => app.region("Drawings").boundingBox())
    .toEqual({ x: 0, y: 0, width: 1100, height: 640 });
  await expect(app.region("Drawings")).toContainText(/allocateBytes.*Forecast/s);
  await expect.poll(() => boxes.count()).toBeGreaterThan(few);
  await app.button("Whole window").click();
  await expect(app.headline).toBeVisible();
});

test("a link to a box or a step shows the same in a smaller window", async ({ app, page }) => {
  const file = upload("callers.ll", manyCallers(60));
  const reopenIn = async (width: number, height: number) => {
    await page.setViewportSize({ width, height });
    await page.reload();
    await app.choose("Open the link’s files…", file);
  };
  await app.open(file);
  const names = await app.boxes(app.after, /^user/).locator("text:first-of-type").allTextContents();
  const lightest = `user${Math.max(...names.map((name) => Number(name.slice(4))))}`;
  await app.boxes(app.after, lightest).click();
  await reopenIn(900, 600);
  await expect(app.region("Details")).toContainText(lightest);
  await expect(app.boxes(app.after, lightest)).toBeInViewport();

  await page.keyboard.press("Escape");
  await app.button("Step through").click();
  await app.button("cloned").click();
  await app.button("Next step").click();
  const step = await app.region("Timeline").textContent();
  await reopenIn(1440, 900);
  await expect(app.region("Timeline")).toHaveText(step ?? "");
});
