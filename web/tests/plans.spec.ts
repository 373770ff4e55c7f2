import { join } from "node:path";
import { root } from "../scripts/browser.mjs";
import { expect, test } from "./app";

/** A build of which LLVM hints 300 of 1,300 cold bytes, because of a recursion. */
const NESTED = ["app.memprofdata", "objects/main.o", "objects/nest.o"].map((name) =>
  join(root, "ccg/load/thinindex/testdata", name),
);

test("the page sets LLVM's plan beside the best one, and switches to it", async ({ app }) => {
  await app.open(NESTED);
  const plans = app.region("Plans");
  const llvm = plans.getByRole("button", { name: "LLVM's plan" });
  const best = plans.getByRole("button", { name: "Best plan" });
  await expect(llvm).toContainText("300 B hinted · 1 clone");
  await expect(best).toContainText("1.3 kB hinted · 4 clones");
  await expect(plans).toContainText("hints 1.0 kB more than LLVM's");

  await best.click();
  await expect(app.headline).toContainText("100% of 1.3 kB of cold memory would be hinted by the best plan");
  await expect(best).toHaveAttribute("aria-pressed", "true");
  await expect(app.boxes(app.after, ".memprof.3")).not.toHaveCount(0);

  await llvm.click();
  await expect(app.headline).toContainText("23% of 1.3 kB of cold memory will be hinted");
});
