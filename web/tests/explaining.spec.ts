// In indirect.ll, 2.0 MB are hinted through one clone, and 3.0 MB are blocked by the call in run_plugin.

import { expect, test } from "./app";

test("a missed context has a reason, and its place is marked", async ({ app, page }) => {
  await app.openExample("indirect");
  await expect(app.headline).toContainText(
    "40% of 5.0 MB of cold memory that survived compiling will be hinted",
  );
  await expect(app.headline).toContainText("3.0 MB missed");
  await app.button("Obstacles").click();
  await app.rows("Obstacles").filter({ hasText: "run_plugin" }).click();
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText(
    /Indirect call.*run_plugin.*3.0 MB.*pointer/,
  );
  for (const pane of [app.before, app.after])
    await expect(app.boxes(pane, /^run_plugin/)).toContainClass("same");

  await app.button("Show its contexts").click();
  await expect(app.rows("Contexts")).toHaveText([/cold, missed.*3.0 MB.*preload_icons/]);
  await app.rows("Contexts").click();
  await expect(app.region("Context").getByRole("listitem").filter({ hasText: "obstacle" })).toContainText(
    "run_plugin",
  );
});

test("a what-if shows the gain, and its result can be explored and left", async ({ app }) => {
  await app.openExample("indirect");
  await app.button("What if this were resolved?").click();
  // decode_image and run_plugin get a clone each.
  await expect(app.region("What if")).toContainText(/\+3.0 MB hinted\s*\+2 clones/);
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await app.button("Show the whole page with it resolved").click();
  await expect(app.headline.getByRole("heading")).toContainText("100% of 5.0 MB");
  await app.button("Back to the real result").click();
  await expect(app.headline.getByRole("heading")).toContainText("40% of 5.0 MB");
});

test("a clone says why it exists, and its function lists callers and allocations", async ({ app }) => {
  await app.openExample("split");
  await app.button(/^Clones/).click();
  const clone = app
    .region("Selection")
    .getByRole("listitem")
    .filter({ has: app.button("make_buffer.memprof.1") });
  await expect(clone).toContainText("load_settings");
  await app.button("make_buffer.memprof.1").click();
  await expect(app.title).toHaveText("make_buffer");
  await expect(clone.getByRole("list", { name: "Called by" })).toHaveText("load_settings");
  await expect(clone.getByRole("list", { name: "Leads to" })).toContainText(/allocate\s*3.0 MB cold/);
});

test("the timeline adds the clones move by move, and holds positions and the selection", async ({ app }) => {
  await app.openExample("split");
  await app.boxes(app.before, /^load_settings/).click();
  await app.button("Step through").click();
  const pane = app.region("Step by step");
  const sentence = app.region("Timeline").locator("p");
  const selected = app.boxes(pane, /^load_settings/);
  await expect(app.boxes(pane)).toHaveCount(4);
  const position = await selected.locator("text").first().boundingBox();

  await app.button("cloned").click();
  await expect(sentence).toContainText("load_settings");
  await expect(app.boxes(pane)).toHaveCount(5);
  await expect(pane.locator(".edge.same")).not.toHaveCount(0);
  await app.button("Next step").click();
  await expect(app.boxes(pane)).toHaveCount(6);
  await expect(selected).toContainClass("same");
  await expect(app.region("Details")).toContainText("load_settings");
  expect(await selected.locator("text").first().boundingBox()).toEqual(position);
  await app.button("Previous step").click();
  await expect(app.boxes(pane)).toHaveCount(5);
});

test("a dragged threshold runs again, and shows the change and the flags", async ({ app, page }) => {
  await app.openExample("shop");
  const first = await app.headline.getByRole("heading").innerText();
  await app.button(/^Thresholds/).click();
  const line = page.getByRole("slider", { name: "Lifetime threshold" });
  await line.locator("circle").hover();
  await page.mouse.down();
  await page.mouse.move(1000, 300, { steps: 5 });
  await expect(line).toHaveAttribute("aria-valuenow", "1000");
  await page.mouse.up();

  // The run took a little over 200 s.
  await expect(app.headline).toContainText("Nothing is cold");
  await expect(app.headline).toContainText(`Previous result: ${/\d+% of \S+ MB/.exec(first)?.[0]}`);
  await expect(app.region("Thresholds")).toContainText("-mllvm -memprof-ave-lifetime-cold-threshold=1000");
  await page.goBack();
  await expect(line).toHaveAttribute("aria-valuenow", "200");
  await expect(app.headline.getByRole("heading")).toHaveText(first);
});

test("an option of the pass changes the result", async ({ app, page }) => {
  await app.openExample("indirect");
  await app.button("Options").click();
  // The copy that stays mixed is 3/8 cold.
  await page.getByRole("textbox", { name: /^cloning-cold-threshold/ }).fill("30");
  await page.keyboard.press("Enter");
  await expect(app.headline).toContainText("5.0 MB wrongly hinted");
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText(
    /mostly cold.*5.0 MB wrongly hinted/,
  );
  await app.button("Reset").click();
  await expect(app.headline).toContainText("0 B wrongly hinted");
});
