// What the page asks of the engine, and in which order. The time to a result depends on both.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./app";

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const asked: string[] = [];
    Object.assign(window, { asked });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.name) asked.push(message.name);
      if (message.name === "load")
        Object.assign(window, { loaded: message.files.map(({ name }: File) => name) });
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

test("the files of a folder are given in the command's order, picked or dropped", async ({
  app,
  page,
}, info) => {
  // The command goes by bytes, and takes a folder's files where the folder's own name stands.
  const inOrder = ["B.o", "a/y.o", "a/z.o", "a-1.o", "a.o", "c10.o", "c9.o"].map((name) => `build/${name}`);
  for (const name of inOrder.toReversed()) {
    const path = join(info.outputDir, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, "");
  }
  await app.visit();
  await app.choose("Choose a folder", info.outputPath("build"));
  await expect.poll(() => page.evaluate("window.loaded")).toEqual(inOrder);
  await page.evaluate("loaded = []");
  await app.drop([info.outputPath("build")]);
  await expect.poll(() => page.evaluate("loaded")).toEqual(inOrder);
});
