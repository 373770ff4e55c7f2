// Nothing passes from one result to the next unasked.

import { exampleFile, expect, SHOP, test, upload } from "./app";
import { manyAllocations } from "./inputs";

const SET_OPTIONS = { name: "Options that are set" };

test("other files start afresh, and Back and a reload keep each view with its files", async ({
  app,
  page,
}) => {
  const many = upload("many.ll", manyAllocations(50));
  await app.open(many, "o.cloning-cold-threshold=10");
  await app.rows("Allocations").filter({ hasText: "site9" }).click();
  await expect(page.getByRole("list", SET_OPTIONS)).toHaveText("cloning-cold-threshold 10");

  await app.openInstead([exampleFile("indirect.ll")]);
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await expect(page.getByRole("list", SET_OPTIONS)).toBeHidden();
  await page.goBack();
  await expect(app.title).toHaveText("site9");
  await expect(page.getByRole("list", SET_OPTIONS)).toBeVisible();

  await page.reload();
  await expect(page.getByRole("status")).toContainText("This link needs many.ll.");
  await app.choose("Choose files", [exampleFile("indirect.ll")]);
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await app.drawn();
  await expect(page.locator(".banner")).toHaveCount(0);
});

test("a link's allocation and context are found under other options, and a file that joins keeps the allocation", async ({
  app,
  page,
}) => {
  await app.open([...SHOP]);
  await app.rows("Allocations").filter({ hasText: "takeOperator" }).click();
  await expect(app.title).toHaveText("takeOperator");
  await app.button(/^Contexts/).click();
  await app.rows("Contexts").first().click();
  const stack = app.region("Context").locator(".stack .call-site");
  await expect(stack.first()).toBeVisible();
  const frames = await stack.allTextContents();
  await expect(page).toHaveURL(/allocation=[0-9a-f]{16}&context=[0-9a-f]{16}/);
  await page.goto(`${page.url()}&o.ave-lifetime-cold-threshold=900`);
  await expect(app.headline).toContainText("Nothing is cold");
  await app.drawn();
  await expect(stack).toHaveText(frames);

  await page.goBack();
  await expect(app.headline).toContainText("can be hinted");
  await app.drop([exampleFile("shop.ll.zst")], { x: 1350, y: 400 });
  await expect(app.headline).toContainText("will be hinted");
  await app.drawn();
  await expect(app.title).toHaveText("takeOperator");
});

test("a link waits while its files are given one by one", async ({ app, page }) => {
  await app.open([...SHOP]);
  await app.rows("Allocations").filter({ hasText: "takeOperator" }).click();
  await page.reload();
  await app.choose("Open the link’s files…", [SHOP[0]]);
  await expect(page.getByText("This link needs shop.names.txt.zst.")).toBeVisible();
  await app.choose("Open the link’s files…", [SHOP[1]]);
  await expect(app.title).toHaveText("takeOperator");
  await expect(page.getByText("This link needs")).toBeHidden();
});

test("names join with a word, any file can be removed, and a dismissed note returns for other files", async ({
  app,
  page,
}) => {
  await app.open([SHOP[0]]);
  await app.button("Dismiss the notes").click();
  await app.paste("allocateBytes");
  await expect(page.getByRole("searchbox")).toHaveValue("allocateBytes");
  await expect(app.button(/^shop.memprofdata.zst\s*1 note$/)).toBeVisible();

  await app.drop([SHOP[1]]);
  await expect(page.getByRole("status").filter({ hasText: "joined" })).toContainText("shop.names.txt.zst");
  await app.button("Remove it again").click();
  await expect(page.getByRole("note")).toContainText("holds no names");

  await app.drop([SHOP[1]]);
  await app.button(/^shop.* \+ shop/).click();
  await app.button("Remove shop.memprofdata.zst").click();
  await expect(page.getByText("no profile was given")).toBeVisible();
  await expect(app.headline).toBeHidden();
});

test("a cancelled file never returns, and a second Escape leaves the result", async ({ app, page }) => {
  await app.open([exampleFile("split.ll")]);
  const release = await app.holdAnalyses();
  await app.openInstead([exampleFile("indirect.ll")]);
  await expect.poll(() => page.evaluate("held.length")).toBe(1);
  await page.keyboard.press("Escape");
  // The second is the analysis that restores the result.
  await expect.poll(() => page.evaluate("held.length")).toBe(2);
  await page.keyboard.press("Escape");
  await release();
  await app.boxes(app.before, /^make_buffer/).click();
  await expect(app.region("Details")).toContainText("make_buffer");

  await app.button("Open").click();
  await app.button("Recursion").click();
  await expect(app.button("recursion.ll")).toBeVisible();
  await page.goBack();
  await expect(app.button("split.ll")).toBeVisible();
});

test("the thresholds keep what is typed, and send what is set", async ({ app, page }) => {
  await app.openExample("shop");
  await page.keyboard.press("t");
  const set = app.button(/^Thresholds/).locator("b");
  const lifetime = page.getByRole("textbox", { name: /^ave-lifetime/ });
  const density = page.getByRole("textbox", { name: /^lifetime-access-density/ });
  await page.locator(".plot svg").click({ button: "right" });
  await expect(lifetime).toHaveValue("200");

  const release = await app.holdAnalyses();
  await lifetime.fill("10");
  await density.fill("15");
  await expect.poll(() => page.evaluate("held.length")).toBe(1);
  await release();
  await expect(app.headline).toContainText("Previous result");
  await page.keyboard.type("0\n");
  await lifetime.fill("200");
  await lifetime.press("Enter");
  await expect(set).toHaveText(["≥ 200 s", "< 150"]);
  await expect(page).toHaveURL(/o\.ave-lifetime-cold-threshold=200/);

  // One value is refused by the engine, and one by its field.
  await lifetime.fill("5000000000");
  await density.fill("-1");
  await density.press("Enter");
  await expect(page.getByRole("alert")).toHaveCount(2);
  await app.button("Reset").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(density).toHaveValue("0.05");
  await expect(set).toHaveCount(0);
});

test("the plot's caption gives the headline's figure", async ({ app, page }) => {
  await app.visit("example=shop&thresholds=1");
  const caption = page.locator(".plot figcaption");
  const cold = /% of (.*) of cold/.exec(await app.headline.getByRole("heading").innerText())?.[1];
  await expect(caption).toContainText(`: ${cold} in `);
  // The run took a little over 200 s, so this is within the plot's cell of its longest lifetimes.
  await page.getByRole("textbox", { name: /^ave-lifetime/ }).fill("215");
  await page.keyboard.press("Enter");
  await expect(app.headline).toContainText("Nothing is cold");
  await expect(caption).toContainText(": nothing.");
});

test("a what-if names what the real result names", async ({ app }) => {
  await app.openExample("shop");
  await app.button("What if this were resolved?").click();
  await app.button("Show the whole page with it resolved").click();
  await expect(app.button("Back to the real result")).toBeVisible();
  await app.drawn();
  await expect(app.boxes(app.after, /^render.*\.memprof\.1/s)).toHaveCount(1);
  await app.button("Functions").click();
  await expect(app.rows("Functions").filter({ hasText: /^render/ })).toContainText("1 clone");
  await expect(app.page.getByRole("main")).not.toContainText(/0x[0-9a-f]{4}|[0-9a-f]{12}/);
});

test("nothing of a what-if is left after it, and a selection that the result lacks is let go", async ({
  app,
  page,
}) => {
  await app.openExample("indirect");
  const real = await app.headline.textContent();
  await app.button("What if this were resolved?").click();
  await app.button("Show the whole page with it resolved").click();
  await expect(app.headline).toContainText("Previous result");
  await app.button("Back to the real result").click();
  await expect(app.headline).toHaveText(real ?? "");

  await app.visit("example=indirect&scope=function&func=0123456789abcdef");
  await expect(page.getByRole("status").filter({ hasText: "selected" })).toContainText("not in this result");
  await app.drawn();
  await expect(app.copies).toHaveCount(2);
});
