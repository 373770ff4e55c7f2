import { expect, test, upload } from "./app";
import { manyAllocations, manyCallers } from "./inputs";

test("search, filters and order narrow the list", async ({ app, page }) => {
  await app.openExample("shop-ir");
  const rows = app.rows("Allocations");
  await page.getByRole("searchbox").fill("series.cpp");
  await expect(rows.first()).toContainText("Series::");
  await page.getByRole("searchbox").fill("no such name");
  await expect(page.getByText("Nothing matches.")).toBeVisible();
  await page.getByRole("searchbox").clear();

  const filter = page.getByRole("combobox", { name: "Filter" });
  await filter.selectOption("Wrongly hinted");
  await expect(page.getByText("Nothing matches.")).toBeVisible();
  await filter.selectOption("Missed");
  await expect(rows).toHaveText([/allocateBytes/, /takeOperator/]);
  await filter.selectOption("With several copies");
  await expect(rows).toHaveText([/allocateBytes/, /Series::/, /takeOperator/]);
  await page.getByRole("combobox", { name: "Order" }).selectOption("Most missed");
  await expect(rows).toHaveText([/allocateBytes/, /takeOperator/, /Series::/]);
});

test("the view is in the URL, and Back and Forward walk through it", async ({ app, page }) => {
  await app.visit();
  await app.button(/^The same shop, from its code/).click();
  await app.rows("Allocations").filter({ hasText: "takeOperator" }).click();
  await expect(app.title).toHaveText("takeOperator");
  await page.reload();
  await expect(app.title).toHaveText("takeOperator");
  await page.goBack();
  await expect(app.title).toHaveText("allocateBytes");
  await page.goBack();
  await expect(app.button("Choose files")).toBeVisible();
  await page.goForward();
  await expect(app.title).toHaveText("allocateBytes");
});

test("a selection from the link, or from Back, is scrolled into view", async ({ app, page }) => {
  const file = upload("many.ll", manyAllocations(2000));
  const selected = page.getByRole("option", { selected: true }).and(app.rows("Allocations"));
  await app.open(file);
  await page.getByRole("listbox", { name: "Allocations" }).press("End");
  await expect(app.title).toHaveText("site1999");
  await page.keyboard.press("Home");
  await expect(app.title).toHaveText("site0");
  await page.goBack();
  await expect(selected).toContainText("site1999");
  await expect(selected).toBeInViewport();

  await page.reload();
  await app.choose("Choose files", file);
  await expect(selected).toContainText("site1999");
  await expect(selected).toBeInViewport();
  await page.keyboard.press("k");
  await expect(app.title).toHaveText("site1998");
});

test("a context or a function from the link is scrolled into view", async ({ app, page }) => {
  const file = upload("callers.ll", manyCallers(400));
  await app.open(file);
  for (const [tab, list] of [
    [/^Contexts/, "Contexts"],
    ["Functions", "Functions"],
  ] as const) {
    const selected = app.rows(list).and(page.locator("[aria-selected=true]"));
    await app.button(tab).click();
    await expect(app.rows(list).first()).toBeVisible();
    await page.getByRole("listbox", { name: list }).press("End");
    const text = await selected.textContent();
    await page.reload();
    await app.choose("Choose files", file);
    await expect(selected).toHaveText(text ?? "");
    await expect(selected).toBeInViewport();
  }
});

test("a list of 100,000 rows holds only those on screen, and reaches any of them", async ({ app, page }) => {
  await app.open(upload("many.ll", manyAllocations(100_000)));
  const list = page.getByRole("listbox", { name: "Allocations" });
  const rows = app.rows("Allocations");
  await expect(rows.first()).toHaveAttribute("aria-setsize", "100000");

  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await rows.filter({ hasText: "site50003" }).click();
  await expect(app.title).toHaveText("site50003");
  expect(await rows.count()).toBeLessThan(40);
  await list.press("End");
  await expect(app.title).toHaveText("site99999");
  await page.getByRole("searchbox").fill("site77777");
  await expect(rows).toHaveCount(1);
});
