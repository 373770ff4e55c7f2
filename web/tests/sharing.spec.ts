import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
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

  // The command minifies: Graphviz writes a line for each shape, and white as a word.
  expect(readFileSync(written, "utf8")).not.toMatch(/\n<(g|path)|"white"/);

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
  // The page asks for the ladder once it has been calm, and learns that there is none.
  await page.waitForTimeout(1000);
  await app.button(/^Thresholds/).click();
  await app.button("Reset").click();
  await app.button("What if this were resolved?").click();
  await expect(app.region("What if")).toContainText("+4.9 MB");
  await page.reload();
  await expect(app.headline).toContainText("can be hinted");
});

test("a demo from the command can start in a what-if", async ({ app, page }, info) => {
  const [module, demo] = [exampleFile("indirect.ll"), info.outputPath("demo.html")];
  const { obstacles } = JSON.parse(String(execFileSync(ccgview, ["summary", module, "--json"])));
  execFileSync(ccgview, ["page", module, "--assume", obstacles[0].id, "-o", demo]);
  await page.goto(pathToFileURL(demo).href);
  await expect(app.headline).toContainText("100% of 5.0 MB");
  await app.button("Back to the real result").click();
  await expect(app.headline).toContainText("40% of 5.0 MB");
  await page.reload();
  await expect(app.headline).toContainText("40% of 5.0 MB");
});

test("a saved demo opens offline on the same view, holds no folder, and can be saved again", async ({
  app,
  page,
  context,
}, info) => {
  const folder = info.outputPath("private-folder");
  mkdirSync(folder);
  const debugInfo = `
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1)
!1 = !DIFile(filename: "private-folder/shelf.cpp", directory: "/private-home")
!2 = distinct !DISubprogram(name: "stock", file: !1, line: 3, unit: !0)
`;
  const module = moduleNamed("</script>").replace("() {", "() !dbg !2 {") + debugInfo;
  writeFileSync(join(folder, "store.ll"), module);
  await app.visit("o.cloning-cold-threshold=90");
  await app.choose("Choose a folder", folder);
  await app.button("What if this were resolved?").click();
  await app.button("Show the whole page with it resolved").click();
  await app.button(/^Contexts/).click();
  await expect(app.headline).toContainText("100% of 4.0 kB");
  await context.setOffline(true);

  for (const generation of ["first.html", "second.html"]) {
    const saved = await app.startDownload("Save demo");
    expect(saved.suggestedFilename()).toBe("store-what-if-demo.html");
    await saved.saveAs(info.outputPath(generation));
    await page.goto(pathToFileURL(info.outputPath(generation)).href);
    await app.drawn();
    await expect(app.headline).toContainText("100% of 4.0 kB");
    await expect(app.rows("Contexts")).toHaveCount(3);
    await expect(page.getByRole("list", { name: "Options that are set" })).toHaveText(
      "cloning-cold-threshold 90",
    );
    await expect(page.locator("meta[http-equiv]")).toHaveAttribute("content", /^default-src 'none'/);
  }
  const text = readFileSync(info.outputPath("first.html"), "utf8");
  const { files } = JSON.parse(/id="preload">(.*?)<\/script>/.exec(text)?.[1] ?? "");
  const extract = String(gunzipSync(Buffer.from(files[0].data, "base64")));
  expect(extract).toContain("shelf.cpp");
  expect((text + extract).includes("private-")).toBe(false);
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
