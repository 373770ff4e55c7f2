import { join } from "node:path";
import { root } from "../scripts/browser.mjs";
import { expect, test } from "./app";

/** A build of which LLVM hints 300 of 1,300 cold bytes, because of a recursion. */
const NESTED = ["app.memprofdata", "objects/main.o", "objects/nest.o"].map((name) =>
  join(root, "ccg/load/thinindex/testdata", name),
);

const LADDER = "Ways to get more hints";

test("a rung shows its result, its price and how to build it", async ({ app, page }) => {
  await app.openExample("shop-joined");
  const rungs = app.region(LADDER).getByRole("button");
  await expect(rungs).toHaveText([
    /^As built 77%/,
    /^With the fixes 99%/,
    /^With the fixes and the best plan/,
  ]);
  await expect(rungs.nth(0)).toHaveAttribute("aria-pressed", "true");

  await rungs.nth(1).click();
  await expect(app.headline).toContainText("99% of 22.9 MB of cold memory would be hinted");
  await expect(rungs.nth(1)).toHaveAttribute("aria-pressed", "true");
  await expect(app.region("How to build it")).toContainText("Price: Each such call first compares");

  await rungs.nth(2).click();
  await expect(app.headline).toContainText("would be hinted by the best plan");
  await expect(app.region("How to build it")).toContainText("-o tuned --best-plan");
  await app.button("Get the files under Fixes").click();
  await expect(page.getByRole("checkbox", { name: "Name the targets of indirect calls" })).toBeChecked();
  await expect(app.region("Fixes")).toContainText("Each link calls ccgview");

  await rungs.nth(0).click();
  await expect(app.headline).toContainText("77% of 22.9 MB of cold memory will be hinted");
  await expect(app.region("How to build it")).toHaveCount(0);
});

test("without a fix that gains, the ladder leads to the best plan", async ({ app, page }) => {
  await app.open(NESTED);
  const rungs = app.region(LADDER).getByRole("button");
  await expect(rungs).toHaveText(["As built 23% · 1 clone", "With the best plan 100% · 4 clones"]);
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText(
    "There is no what-if, because it comes from LLVM's plan",
  );

  await rungs.nth(1).click();
  await expect(app.headline).toContainText("100% of 1.3 kB of cold memory would be hinted by the best plan");
  await expect(app.region("How to build it")).toContainText("hints 1.0 kB more than LLVM's");
  await expect(app.boxes(app.after, ".memprof.3")).not.toHaveCount(0);
});
