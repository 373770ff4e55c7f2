import { chromiumOptions } from "../scripts/browser.mjs";
import { expect, test, upload } from "./app";
import { manyAllocations } from "./inputs";

// A page of WebAssembly memory is 64 kB, so the heap ends at 128 MB instead of 4 GiB.
test.use({ launchOptions: chromiumOptions(["--js-flags=--wasm-max-mem-pages=2048"]) });

test("running out of memory points to the command line, and the page recovers", async ({ app, page }) => {
  await app.openExample("indirect");
  await app.openInstead(upload("many.ll", manyAllocations(150_000)));
  await expect(page.getByRole("alert")).toContainText(/ran out of memory.*ccgview summary/);
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await app.button("What if this were resolved?").click();
  await expect(app.region("What if")).toContainText("+3.0 MB");
});
