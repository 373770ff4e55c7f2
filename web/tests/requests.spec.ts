// What the page asks of the engine, and in which order. The time to a result depends on both.

import type { Page } from "@playwright/test";
import { expect, test } from "./app";

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const asked: string[] = [];
    Object.assign(window, { asked });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.name) asked.push(message.name);
      post.call(this, message, ...rest);
    };
  }),
);

/** The ladder is asked for last, once a result has stood for a moment. */
async function takeRequests(page: Page, { newResult = false } = {}): Promise<string[]> {
  if (newResult) await expect.poll(() => page.evaluate("asked.includes('ladder')")).toBe(true);
  return page.evaluate("asked.splice(0)");
}

test("the drawings are asked for first, and nothing is asked for twice", async ({ app, page }) => {
  const analysis = ["analyse", "allocations", "draw", "draw", "split", "allocations", "ladder"];
  await app.openExample("shop");
  expect(await takeRequests(page, { newResult: true })).toEqual(["settings", "load", ...analysis]);

  await page.keyboard.press("j");
  await expect(app.title).not.toHaveText("allocateBytes");
  await app.drawn();
  expect(await takeRequests(page)).toEqual(["find", "draw", "draw", "split"]);

  await page.keyboard.press("t");
  const threshold = page.getByRole("slider", { name: "Lifetime threshold" });
  await threshold.focus();
  // The panel narrows the drawings, which the page learns of with the next frame.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await app.drawn();
  await takeRequests(page);
  await threshold.press("ArrowLeft");
  await expect(app.headline).toContainText("Previous result");
  await app.drawn();
  expect(await takeRequests(page, { newResult: true })).toEqual(analysis.toSpliced(2, 0, "find"));
});
