import type { Locator, Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./app";

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${target}`);
}

test("the main path works by keyboard alone", async ({ app, page }) => {
  const { keyboard } = page;
  await app.visit();
  await tabTo(page, app.button(/^The same shop, from its code/));
  await keyboard.press("Enter");
  await app.drawn();
  const list = page.getByRole("listbox", { name: "Allocations" });
  await expect(list).toBeFocused();

  await keyboard.press("j");
  await expect(app.title).toContainText("Series::");
  await keyboard.press("k");
  await expect(app.title).toHaveText("allocateBytes");
  await keyboard.press("/");
  await keyboard.type("takeOperator");
  await keyboard.press("Enter");
  await expect(app.title).toHaveText("takeOperator");
  await keyboard.press("/");
  await keyboard.press("Backspace");
  await keyboard.press("Enter");
  await expect(app.title).toHaveText("allocateBytes");

  await tabTo(page, app.button("What if this were resolved?"));
  await keyboard.press("Enter");
  await expect(app.region("What if")).toContainText("+4.9 MB");
  await keyboard.press("Escape");
  await expect(app.button("What if this were resolved?")).toBeFocused();
  await keyboard.press("Enter");
  await expect(app.button("Show the whole page with it resolved")).toBeVisible();
  await keyboard.press("Tab");
  await expect(app.button("Show the whole page with it resolved")).toBeFocused();
  await keyboard.press("Enter");
  await expect(app.button("Back to the real result")).toBeFocused();
  await keyboard.press("Enter");
  await expect(list).toBeFocused();
  await expect(app.button("Back to the real result")).toBeHidden();
  await app.drawn();

  await tabTo(page, app.before.getByRole("application"));
  await keyboard.press("ArrowLeft");
  await keyboard.press("Enter");
  await expect(app.region("Details")).toContainText("_Z13allocateBytesm");
  const drawing = app.before.locator(".viewport > svg");
  await keyboard.press("f");
  const fitted = (await drawing.getAttribute("style")) ?? "";
  await keyboard.press("+");
  await expect(drawing).not.toHaveAttribute("style", fitted);
  await keyboard.press("f");
  await expect(drawing).toHaveAttribute("style", fitted);

  await keyboard.press("s");
  await expect(app.region("Timeline")).toContainText(/1 of \d+/);
  await expect(page.getByRole("slider", { name: "Step" })).toBeFocused();
  await keyboard.press("]");
  await expect(app.region("Timeline")).toContainText(/2 of \d+/);
  await app.button("Previous step").press("Enter");
  await expect(app.button("Previous step")).toBeDisabled();
  await expect(app.button("Previous step")).toBeFocused();
  await keyboard.press("Escape");
  await expect(app.region("Timeline")).toBeHidden();
  await expect(app.region("Drawings")).toBeFocused();
  await keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("recursive cycle");
  await keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a threshold moves by keyboard", async ({ app, page }) => {
  await app.openExample("shop");
  await page.keyboard.press("t");
  await tabTo(page, page.getByRole("slider", { name: "Lifetime threshold" }));
  await page.keyboard.press("ArrowRight");
  await expect(app.headline).toContainText("Nothing is cold");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    const audit = async (ready: Locator) => {
      await expect(ready).toBeVisible();
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      const { violations }: axe.AxeResults = await page.evaluate("axe.run()");
      const serious = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) =>
          nodes.map(({ target, failureSummary }) => `${id}: ${target}: ${failureSummary}`),
        );
      expect.soft(serious).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await app.visit();
    await page.evaluate(axe.source);
    await audit(app.button("Choose files"));

    const tour: [Locator, Locator][] = [
      [app.button(/^A web shop/), app.after.getByRole("application")],
      [app.button("What if this were resolved?"), app.button("Show the whole page with it resolved")],
      [app.button(/^Contexts/), app.rows("Contexts").first()],
      [app.rows("Contexts").first(), app.button("Copy: Stack")],
      [app.button("Step through"), app.region("Step by step").getByRole("application")],
      [app.button("Functions"), app.rows("Functions").first()],
      [app.rows("Functions").first(), page.getByText("Called by")],
      [app.button(/^Thresholds/), page.locator(".curve")],
      [app.button("Legend"), page.locator(".popover .legend-list")],
      [app.button("Help"), page.getByRole("dialog")],
    ];
    for (const [control, ready] of tour) {
      await control.click();
      await audit(ready);
    }
  });
}
