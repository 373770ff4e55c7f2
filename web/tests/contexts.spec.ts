// Finding a context by any of its frames, and telling it from its neighbours.

import { expect, test, upload } from "./app";
import { manyCallers } from "./inputs";

test("search covers trimmed frames, and takes names as they are printed", async ({ app, page }) => {
  await app.openExample("shop");
  const rows = app.rows("Allocations");
  for (const [text, found] of [
    ["main", 7],
    ["archivePages ", 2],
    ["allocateBytes:+99", 0],
    ["allocateBytes.memprof.1", 1],
    ["no such name", 0],
    ["Blob::copyOf:+2", 1],
  ] as const) {
    await page.getByRole("searchbox").fill(text);
    await app.drawn();
    await expect(rows, text).toHaveCount(found);
  }
  await expect(rows).toContainText("allocateBytes");
});

test("a context has its line, its lifetime and density, its copies and its trimming", async ({ app }) => {
  await app.openExample("shop-joined");
  await app.button(/^Contexts/).click();
  const row = app.rows("Contexts").filter({ hasText: "loadManual" });
  await expect(row).toContainText(/loadManual:\d+/);
  await row.click();
  const panel = app.region("Context");
  await expect(panel).toContainText(/lifetime is 21\d s, and its density [\d.]+ accesses/);
  await expect(panel).toContainText(/Its stack was trimmed: cloning saw the first \d of 6 frames/);
  const frames = panel.locator(".stack li");
  await expect(frames.first()).toHaveText(/^allocateBytes.*\.memprof\.1$/);
  await expect(frames.last()).toHaveText(/^main.*trimmed$/);
});

test("a copy's callers can all be listed, and what tells them apart stays in view", async ({ app, page }) => {
  const stem = "aCallerWithANameThatIsFarTooLongForItsColumnInTheTableOfCopies";
  await app.open(upload("callers.ll", manyCallers(400).replaceAll("@user", `@${stem}`)));
  await app.button(/function clone$/).click();
  await app.rows("Functions").filter({ hasText: "grab" }).click();
  const callers = page.getByRole("list", { name: "Called by" }).last();
  await callers.getByRole("button", { name: /^Show more \(\d+ left\)$/ }).click();
  await expect(callers.getByRole("listitem")).toHaveCount(200);
  await expect(callers.locator(".call-end").first()).toHaveText(/Copies\d+$/);
  await callers.getByRole("listitem").first().scrollIntoViewIfNeeded();
  await expect(callers.locator(".call-end").first()).toBeInViewport({ ratio: 0.99 });
});
