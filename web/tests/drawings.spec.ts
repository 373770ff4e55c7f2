import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { expect, test, upload } from "./app";
import { manyCallers } from "./inputs";

function transformOf(pane: Locator): Promise<string> {
  return pane.locator(".viewport > svg").evaluate((svg) => svg.style.transform);
}

test("hovering marks both drawings, the split and the table", async ({ app }) => {
  await app.openExample("split");
  await app.button(/^Contexts/).click();
  const coldRow = app.rows("Contexts").filter({ hasText: "load_settings" });
  const coldCopy = app.copies.filter({ hasText: ".memprof.1" });
  const subjects = [
    app.boxes(app.before, /^load_settings/),
    coldCopy,
    coldRow,
    app.before.locator(".edge.cold polygon"),
  ];
  for (const subject of subjects) {
    await subject.hover();
    for (const pane of [app.before, app.after]) {
      await expect(app.boxes(pane, /^load_settings/)).toHaveClass(/same|related/);
      await expect(app.boxes(pane, /^handle_request/)).not.toHaveClass(/same|related/);
    }
    await expect(coldCopy).toContainClass("marked");
    await expect(coldRow).toContainClass("marked");
    await app.title.hover();
    await expect(coldRow).not.toContainClass("marked");
  }
});

test("a selected box has details that can be copied", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.openExample("shop-ir");
  await app.boxes(app.before, /^allocateBytes/).click();
  await expect(app.region("Details")).toContainText("allocateBytes(unsigned long)");
  await expect(app.region("Details")).toContainText("memory.cpp:");
  await app.button("Copy: Symbol").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("_Z13allocateBytesm");
});

test("a value is selected if the browser refuses to copy it", async ({ app, page }) => {
  await app.visit();
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("Denied.", "NotAllowedError"));
  });
  await app.button("Copy: Run").click();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("profiled/app");
});

test("a copy narrows the contexts, and a tiny one stays visible by bytes and by count", async ({
  app,
  page,
}) => {
  await app.open(upload("callers.ll", manyCallers(3).replace("i64 2000}", "i64 1}")));
  const thickness = async (kind: string) => {
    const outline = await page.locator(`.ribbon.${kind}`).getAttribute("d");
    const [, top, bottom] = /([\d.]+)V([\d.]+)/.exec(outline ?? "") ?? [];
    return Number(bottom) - Number(top);
  };
  expect(await thickness("notcold")).toBeCloseTo(2);
  await app.button("count").click();
  await expect.poll(async () => (await thickness("cold")) / (await thickness("notcold"))).toBeCloseTo(2);
  await app.copies.filter({ hasText: "original" }).click();
  await expect(app.rows("Contexts")).toHaveText([/user1/]);
});

test("hidden calls are accounted for, expanded on a click and found by search", async ({ app, page }) => {
  await app.open(upload("callers.ll", manyCallers(200)));
  await expect(app.before).toContainText(/\d+ of 201 calls hidden/);
  const users = app.boxes(app.before, /^user/);
  const shown = await users.count();
  await app.before.locator(".node.more").first().click();
  await expect.poll(() => users.count()).toBeGreaterThan(shown);
  await app.before.getByRole("button", { name: "Show less" }).click();
  await expect(users).toHaveCount(shown);

  await page.getByRole("searchbox").fill("user187");
  await expect(app.boxes(app.after, /^user187/)).toBeInViewport();
  await expect(app.rows("Allocations")).toHaveCount(1);
});

test("one context, one function or the whole program is drawn", async ({ app }) => {
  await app.openExample("split");
  await app.button(/^Contexts/).click();
  await app.rows("Contexts").filter({ hasText: "load_settings" }).click();
  await app.button("Draw only this context").click();
  await expect(app.boxes(app.before, /^handle_request/)).toHaveCount(0);
  await expect(app.boxes(app.before, /^load_settings/)).toHaveCount(1);

  await app.openExample("shop-ir");
  await expect(app.boxes(app.before, /^takeOperator/)).toHaveCount(0);
  await app.button("Whole program").click();
  await expect(app.before).toContainText("Series::");
  await app.button("Functions").click();
  await app.rows("Functions").filter({ hasText: "takeOperator" }).click();
  await expect(app.boxes(app.before, /^takeOperator/)).toHaveCount(1);
  await expect(app.button("Function")).toHaveAttribute("aria-pressed", "true");
});

test("pan and zoom are linked until they are unlinked, and Fit undoes them", async ({ app, page }) => {
  await app.openExample("split");
  const home = await transformOf(app.after);
  await app.before.getByRole("application").hover({ position: { x: 20, y: 20 } });
  await page.mouse.wheel(0, -300);
  await expect.poll(() => transformOf(app.after)).not.toBe(home);
  await app.button("Fit").click();
  await expect.poll(() => transformOf(app.after)).toBe(home);

  await app.button("Link pan and zoom").click();
  const unmoved = await transformOf(app.before);
  const surface = app.before.getByRole("application");
  await surface.dragTo(surface, { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 90, y: 60 } });
  await expect.poll(() => transformOf(app.before)).not.toBe(unmoved);
  expect(await transformOf(app.after)).toBe(home);
});

test("drawings and results are downloaded", async ({ app }) => {
  await app.openExample("split");
  const saved = async (format: string) => {
    await app.button("Download a drawing").click();
    return app.download(`After as ${format}`);
  };
  expect(String(await saved("SVG"))).toMatch(/<svg.*memprof\.1/s);
  expect(String(await saved("DOT"))).toMatch(/^digraph.*memprof\.1/s);
  expect((await saved("PNG")).toString("latin1", 1, 4)).toBe("PNG");
  const { totals } = JSON.parse(String(await app.download("JSON")));
  expect(totals).toMatchObject({ contexts: 2, hintedColdBytes: 3_000_000, functionClones: 2 });
});

test("an exported drawing is named after its subject, and says what is assumed, predicted and hidden", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1100, height: 640 });
  await app.openExample("shop");
  await app.button("What if this were resolved?").click();
  await app.button("Show the whole page with it resolved").click();
  await expect(app.button("Back to the real result")).toBeVisible();
  await app.drawn();
  const [hidden] = /\d+ of \d+ calls hidden/.exec(await app.after.innerText()) ?? ["a count of hidden calls"];
  await app.button("Download a drawing").click();
  const saved = await app.startDownload("After as SVG");
  expect(saved.suggestedFilename()).toBe("shop-what-if-allocateBytes-after.svg");
  expect(await readFile(await saved.path(), "utf8")).toMatch(
    new RegExp(`>What if: .*>Prediction: .*>${hidden}`, "s"),
  );
});

test("hidden calls return at the same zoom, some or all of them", async ({ app, page }) => {
  await app.open(upload("callers.ll", manyCallers(60)));
  const scale = async () => /scale\(.*\)/.exec(await transformOf(app.after))?.[0];
  const first = await scale();
  await page.keyboard.press("+");
  const zoomed = await scale();
  expect(zoomed).not.toBe(first);
  const users = app.boxes(app.after, /^user/);
  const shown = await users.count();
  await app.after.getByRole("button", { name: "Show more" }).click();
  await expect.poll(() => users.count()).toBeGreaterThan(shown);
  expect(await scale()).toBe(zoomed);
  await app.after.getByRole("button", { name: "Show all" }).click();
  await expect(users).toHaveCount(60);
  await expect(app.after).not.toContainText("hidden");
  expect(await scale()).toBe(zoomed);
});

test("labels stay inside their boxes, in whatever font the machine has", async ({ app }) => {
  await app.openExample("shop");
  const overflows = await app.after.locator(".node").evaluateAll((boxes) =>
    boxes.flatMap((box) => {
      const right = box.querySelector("path, polygon").getBoundingClientRect().right;
      return [...box.querySelectorAll("text")].map((line) => line.getBoundingClientRect().right - right);
    }),
  );
  expect(overflows.length).toBeGreaterThan(10);
  expect(Math.max(...overflows)).toBeLessThan(0);
});
