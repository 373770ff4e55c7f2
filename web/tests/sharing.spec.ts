import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { pageUrl, root } from "../scripts/browser.mjs";
import { exampleFile, expect, SHOP, test, upload } from "./app";
import { moduleNamed } from "./inputs";

const ccgview = join(root, "bin/ccgview");

test("the page is under 5 MB, and its policy forbids requests", async ({ page }) => {
  expect(statSync(fileURLToPath(pageUrl)).size).toBeLessThan(5_000_000);
  await page.goto(pageUrl);
  const refusedBy = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,").then(
          () => resolve("nothing"),
          () => {},
        );
      }),
  );
  expect(refusedBy).toBe("connect-src");
});

test("a saved report and one from the command are complete with scripts off", async ({
  app,
  browser,
}, info) => {
  const [saved, written] = [info.outputPath("saved.html"), info.outputPath("written.html")];
  await app.openExample("indirect");
  writeFileSync(saved, await app.download("Save report"));
  execFileSync(ccgview, ["report", exampleFile("indirect.ll"), "-o", written]);

  const reader = await browser.newPage({ javaScriptEnabled: false });
  const requests: string[] = [];
  reader.on("request", (request) => requests.push(request.url()));
  const urls = [saved, written].map((path) => pathToFileURL(path).href);
  for (const url of urls) {
    await reader.goto(url);
    await expect(reader.locator("body")).toContainText(/40%.*Indirect call/s);
    await expect(reader.locator("svg").filter({ hasText: "load_fonts" })).toHaveCount(2);
  }
  expect(requests).toEqual(urls);
  await reader.close();
});

test("a demo opens on its files and options offline, and still runs thresholds and what-ifs", async ({
  app,
  page,
  context,
}, info) => {
  const demo = info.outputPath("demo.html");
  execFileSync(ccgview, ["page", ...SHOP, "--ave-lifetime-cold-threshold", "900", "-o", demo]);
  await context.setOffline(true);
  await page.goto(pathToFileURL(demo).href);
  await expect(app.headline).toContainText("Nothing is cold");
  await app.button(/^Thresholds/).click();
  await app.button("Reset").click();
  await app.button("What if this were resolved?").click();
  await expect(app.region("What if")).toContainText("+4.9 MB");
  await page.reload();
  await expect(app.headline).toContainText("cold is hinted");
});

test("a closing script tag in a demo's names stays text", async ({ app, page }, info) => {
  const [module, demo] = [info.outputPath("<!--<script>.ll"), info.outputPath("demo.html")];
  writeFileSync(module, moduleNamed("</script><img>"));
  execFileSync(ccgview, ["page", module, "-o", demo]);
  await page.goto(pathToFileURL(demo).href);
  await expect(app.title).toHaveText("</script><img>0");
});

test("the page that open serves has the files loaded, and takes others", async ({ app, page }, info) => {
  const server = spawn(ccgview, ["open", "--no-browser", exampleFile("indirect.ll")]);
  try {
    const [output] = await once(server.stdout, "data");
    await page.goto(/http\S+/.exec(String(output))?.[0] ?? "");
    await expect(app.headline).toContainText("40% of 5.0 MB");
    await app.openInstead(upload("other.ll", moduleNamed("f")));
    await expect(app.headline).toContainText("75% of 4.0 kB");

    // Without handles, as in other browsers, a dropped folder is read through its entries.
    await page.evaluate(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
    mkdirSync(info.outputPath("run/inner"), { recursive: true });
    copyFileSync(exampleFile("split.ll"), info.outputPath("run/inner/split.ll"));
    await app.drop([info.outputPath("run")]);
    await expect(app.headline).toContainText("100% of 3.0 MB");
  } finally {
    server.kill();
  }
});
