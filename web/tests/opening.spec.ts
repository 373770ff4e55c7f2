import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exampleFile, expect, profileFixture, SHOP, test, upload } from "./app";
import { deepProfile } from "./inputs";

test("the empty page explains itself, and an example gives a split and two legible drawings", async ({
  app,
  page,
}) => {
  await app.visit();
  await expect(page.getByText("your files stay on your machine")).toBeVisible();
  await expect(page.locator(".welcome")).toContainText("ccgview instrument -o runs");
  await page.getByText("If you do not have the ccgview command").click();
  await expect(page.getByText("-fmemory-profile")).toBeVisible();
  await app.button(/^A web shop/).click();
  await app.drawn();

  await expect(app.headline).toContainText(/\d+% of [\d.]+ MB of cold memory will be hinted/);
  await expect(page.getByText("Profile and code")).toBeVisible();
  await expect(app.copies.filter({ hasText: ".memprof.1" })).toContainText("cold hint");
  await expect(app.boxes(app.before, ".memprof.1")).toHaveCount(0);
  await expect(app.boxes(app.after, ".memprof.1").first()).toBeInViewport();
  const heights = await page
    .locator(".viewport .node text")
    .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().height));
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(8);
});

test("each teaching example opens from the menu", async ({ app, page }) => {
  await app.openExample("shop-ir");
  await expect(page.getByText("Forecast")).toBeHidden();
  const files = {
    "A basic split": "split",
    Inlining: "inlining",
    "Opposite callers": "opposite",
    "An indirect call": "indirect",
    Recursion: "recursion",
  };
  for (const [title, file] of Object.entries(files)) {
    await app.button("Open").click();
    await app.button(title).click();
    await expect(app.button(`${file}.ll`)).toBeVisible();
    await app.drawn();
    await expect(app.boxes(app.after, ".memprof.").first()).toBeVisible();
  }
});

test("names that are dropped later name the profile", async ({ app }) => {
  await app.visit();
  await app.drop([SHOP[0]]);
  await expect(app.title).toContainText("0x");
  await expect(app.page.getByRole("note")).toContainText("binary");
  await app.drop([SHOP[1]]);
  await expect(app.rows("Allocations").filter({ hasText: "allocateBytes" })).toHaveCount(1);
});

test("IR that is dropped on the adding side joins the profile, and can be preferred", async ({
  app,
  page,
}) => {
  await app.open([SHOP[0]]);
  await app.drop([exampleFile("shop.ll.zst")], { x: 1350, y: 400 });
  await expect(app.button(/^shop.* \+ shop/)).toBeVisible();
  await expect(page.getByText("Profile and code", { exact: true })).toBeVisible();
  await app.button(/^Thresholds/).click();
  await page.getByRole("checkbox", { name: /^prefer-code/ }).check();
  await expect(page.getByText("Code alone", { exact: true })).toBeVisible();
});

for (const way of ["dropped", "picked"]) {
  test(`a ${way} folder is searched, and its other files are skipped`, async ({ app }, info) => {
    const folder = info.outputPath("run");
    await mkdir(join(folder, "inner"), { recursive: true });
    await copyFile(SHOP[0], join(folder, "profile"));
    await copyFile(SHOP[1], join(folder, "inner/names"));
    await writeFile(join(folder, "picture.png"), Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0]));
    await app.visit();
    if (way === "dropped") await app.drop([folder]);
    else await app.choose("Choose a folder", folder);
    await expect(app.rows("Allocations").filter({ hasText: "allocateBytes" })).toHaveCount(1);
  });
}

test("text is pasted into the dialog, or anywhere", async ({ app, page }) => {
  await app.visit();
  await app.button("Paste IR or YAML").click();
  await page.getByRole("textbox").fill(await readFile(exampleFile("split.ll"), "utf8"));
  await app.button("Open the text").click();
  await expect(app.headline).toContainText("100% of 3.0 MB");

  await app.paste(deepProfile(3));
  await expect(app.headline).toContainText("At most 100% of 4.0 kB of cold memory can be hinted");
});

test("a raw profile waits for its binary, outlasts a wrong one, and is offered thresholds", async ({
  app,
  page,
}) => {
  await app.openExample("split");
  await app.drop([profileFixture("tiny.profraw")]);
  await expect(page.getByRole("status").filter({ hasText: "binary" })).toBeVisible();
  await expect(app.headline).toContainText("100% of 3.0 MB");

  await app.choose("Add the missing file…", [profileFixture("histogram.debug")]);
  await expect(page.locator(".banner").filter({ hasText: /[0-9a-f]{16}.*[0-9a-f]{16}/ })).toBeVisible();
  await app.choose("Add the missing file…", [profileFixture("tiny.debug")]);
  await expect(app.headline).toContainText("Nothing is cold");
  await expect(page.locator(".banner").filter({ hasText: "200 s" })).toBeVisible();

  // Only the 1,000 bytes that main keeps for a second are long-lived.
  await app.button(/^Use thresholds that suit this profile/).click();
  await expect(app.headline).toContainText("At most 100% of 1.0 kB of cold memory can be hinted");
});

test("the wait for a binary can be given up, or ended by other files", async ({ app }) => {
  await app.openExample("split");
  await app.drop([profileFixture("tiny.profraw")]);
  await app.button("Close these files").click();
  await app.boxes(app.before, /^make_buffer/).click();
  await expect(app.region("Details")).toContainText("make_buffer");

  await app.drop([profileFixture("tiny.profraw")]);
  await expect(app.button("Close these files")).toBeVisible();
  await app.drop([exampleFile("indirect.ll")]);
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await expect(app.button("Close these files")).toBeHidden();
});

test("bad input names the file and leaves the last result working", async ({ app, page }) => {
  await app.openExample("split");
  const whole = await readFile(profileFixture("v3.memprofdata"));
  for (const file of [
    upload("cut.memprofdata", whole.subarray(0, 300)),
    upload("empty.ll", ""),
    upload("plain.ll", "define void @f() {\n  ret void\n}\n"),
  ]) {
    await app.openInstead(file);
    await expect(page.locator(".banner")).toContainText(file.name);
    await expect(app.headline).toContainText("100% of 3.0 MB");
  }

  await app.boxes(app.before, "make_buffer").click();
  await expect(app.region("Details")).toContainText("make_buffer");
});

for (const [option, complaint] of [
  ["no-such-option=1", "no-such-option"],
  ["cloning-cold-threshold=6O", /cloning-cold-threshold must be .*, not 6O/i],
  ["cloning-cold-threshold=", /cloning-cold-threshold must be/i],
] as const) {
  test(`a link with the option ${option} says what is wrong and opens with the defaults`, async ({
    app,
    page,
  }) => {
    await app.visit(`example=split&o.${option}`);
    await expect(page.getByRole("alert")).toContainText(complaint);
    await app.button("Dismiss").click();
    await expect(page.getByRole("alert")).toBeHidden();
    await expect(app.headline).toContainText("100% of 3.0 MB");
  });
}

test("a link with an unknown example lists the known ones", async ({ app, page }) => {
  await app.visit("example=spilt");
  await expect(page.getByRole("alert")).toContainText(/"spilt".*split/);
  await expect(app.button("Choose files")).toBeVisible();
});
