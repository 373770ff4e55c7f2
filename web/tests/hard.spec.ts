import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test, upload } from "./app";
import { deepProfile, manyAllocations, moduleNamed } from "./inputs";

const HOSTILE = `"'><img src=x onerror=alert(1)></script>\\N\\{&amp;}名前`;

for (const [label, name] of Object.entries({
  markup: HOSTILE,
  "20,000 characters": HOSTILE + "x".repeat(20_000),
})) {
  test(`a name with ${label} is text everywhere`, async ({ app, page }, info) => {
    const staysText = async () => {
      await expect(page.locator("img, svg script")).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    };
    await app.open(upload("<img src=x>.ll", moduleNamed(name)));
    await expect(app.button("<img src=x>.ll")).toBeVisible();
    await expect(app.headline).toContainText("75% of 4.0 kB");
    await expect(app.title).toContainText(`"'><img src=x`);
    await expect(app.boxes(app.after).first().locator("text").first()).toContainText(`"'><img`);

    await app.before.locator(".node.allocation").click();
    await expect(app.region("Details").getByText(`${name}0`, { exact: true }).first()).toBeVisible();
    const tour = [
      [app.button("What if this were resolved?"), app.region("What if")],
      [app.button(/^Contexts/), app.rows("Contexts").first()],
      [app.rows("Contexts").first(), app.region("Context")],
      [app.button(/^Clones/), page.getByRole("list", { name: "Clones" })],
      [app.button("Step through"), app.region("Step by step")],
      [app.button("cloned"), app.region("Timeline")],
      [app.button("Obstacles"), app.rows("Obstacles")],
      [app.button("Functions"), app.rows("Functions").first()],
      [app.rows("Functions").first(), page.getByRole("list", { name: "Called by" }).last()],
    ] as const;
    for (const [control, place] of tour) {
      await control.click();
      await expect(place).toContainText("<img");
      await staysText();
    }

    await (await app.startDownload("Save report")).saveAs(info.outputPath("report.html"));
    await page.goto(pathToFileURL(info.outputPath("report.html")).href);
    await expect(page.locator("body")).toContainText(`"'><img src=x`);
    await staysText();
  });
}

test("a context 50,000 frames deep is cloned, drawn and listed", async ({ app }) => {
  await app.open(upload("deep.yaml", deepProfile(50_000)));
  await expect(app.headline).toContainText("At most 100% of 4.0 kB of cold memory can be hinted");
  await expect(app.headline).toContainText("49,999 function clones");
  await expect(app.boxes(app.after, /^keep/)).toBeVisible();
  await app.button(/^Contexts/).click();
  await app.rows("Contexts").first().click();
  await expect(app.region("Context")).toContainText("50,000 frames");
});

test("a load can be cancelled, and the last result goes on working", async ({ app, page }) => {
  await app.openExample("split");
  // Gzip members may be joined, which makes gigabytes of comments from a few megabytes.
  const comments = gzipSync("; nothing\n".repeat(2_000_000));
  const endless = Buffer.concat([gzipSync(manyAllocations(1)), ...Array(150).fill(comments)]);
  await app.openInstead(upload("endless.ll.gz", endless));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Cancel").click();

  await app.boxes(app.before, /^make_buffer/).click();
  await expect(app.region("Details")).toContainText("make_buffer");
  await expect(app.headline).toContainText("100% of 3.0 MB");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a layout can be cancelled and asked for again", async ({ app, page }) => {
  await app.openExample("split");
  // A worker that never hears of the drawing is as slow as Graphviz can ever be.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (typeof message === "string") Worker.prototype.postMessage = post;
      else post.call(this, message);
    };
  });
  await app.button("Step through").click();
  await app.button("Cancel layout").click();
  await app.button("Try drawing it again").click();
  await expect(app.boxes(app.region("Step by step"))).toHaveCount(4);
});
