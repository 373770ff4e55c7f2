// Playwright drives only its own patched Firefox, so this test uses WebDriver BiDi through Puppeteer.

import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findFirefox, isDrawn, overflowing, pageUrl } from "../scripts/browser.mjs";
import { exampleFile } from "./app";

const PATIENCE_MS = 120_000;

test("the main path works in Firefox", async () => {
  const info = test.info();
  const browser = await launch({ browser: "firefox", executablePath: findFirefox(), timeout: PATIENCE_MS });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport({ width: 1440, height: 900 });
    const click = (text: string) => page.locator(`::-p-xpath(//button[contains(., "${text}")])`).click();
    const textOf = (region: string) =>
      expect.poll(() =>
        page.evaluate((name) => document.querySelector(`[aria-label="${name}"]`)?.textContent, region),
      );

    await page.goto(pageUrl);
    await click("A web shop");
    await page.waitForFunction(isDrawn);
    await textOf("After").toContain(".memprof.1");

    await textOf("Where the cold memory goes").toMatch(/Cloning −.*Hinted/);
    await click("Icicle");
    await page.locator('.box[aria-label^="main "]').click();
    await textOf("Box").toContain("main.cpp");
    await click("Source");
    await textOf("Frames").toContain("new char[size]");
    await click("Call graph");

    await click("Contexts");
    await page.locator('[aria-label="Contexts"] [role=option]').click();
    await textOf("Context").toMatch(/lifetime.*trimmed/);
    await page.keyboard.press("Escape");
    await page.locator("#search").fill("loadPastPrices ");
    await textOf("Rows").toBe("1 listed");
    await click("Cloning");
    await textOf("Obstacles").toContain("Indirect call");
    await textOf("Ways to get more hints").toMatch(/best plan.*clones/);

    await page.keyboard.press("t");
    await page.locator(".plot [aria-label^=Lifetime]").wait();
    await textOf("Thresholds").toContain("-fmemory-profile-use");

    await (await page.$("input[type=file]" as "input"))?.uploadFile(exampleFile("indirect.ll"));
    await textOf("Result").toContain("40% of 5.0 MB");
    await page.waitForFunction(isDrawn);
    await click("What if this were resolved?");
    await textOf("What if").toContain("+3.0 MB");
    await page.locator(".pane .node.allocation").click();
    await textOf("Details").toContain("allocate");
    await click("Step through");
    await textOf("Timeline").toMatch(/1 of \d+/);
    await page.keyboard.press("Escape");
    await page.waitForFunction(isDrawn);

    await page.keyboard.press("w");
    await page.waitForFunction(() => (document.querySelector(".stage")?.clientHeight ?? 0) > 800);
    await page.keyboard.press("w");
    await page.setViewport({ width: 390, height: 800 });
    await page.waitForFunction(isDrawn);
    expect(await page.evaluate(overflowing)).toEqual([]);

    // The file is taken where the page hands it to the browser.
    await page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (saved) => String(Object.assign(window, { saved }));
    });
    const save = async (what: string) => {
      await page.evaluate("delete window.saved");
      await click(`Save ${what}`);
      await page.waitForFunction(() => "saved" in window);
      await writeFile(info.outputPath(`${what}.html`), String(await page.evaluate("saved.text()")));
      return pathToFileURL(info.outputPath(`${what}.html`)).href;
    };
    const [report, demo] = [await save("report"), await save("demo")];
    await page.goto(report);
    expect(await page.evaluate("document.body.textContent")).toMatch(/40%.*Indirect call/s);
    expect(await page.evaluate(overflowing)).toEqual([]);
    await page.goto(demo);
    await textOf("Result").toContain("40% of 5.0 MB");
    await page.waitForFunction(isDrawn);
  } finally {
    await browser.close();
  }
});
