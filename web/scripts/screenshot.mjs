// Writes the README's screenshot from the example.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions, isDrawn, pageUrl, root } from "./browser.mjs";

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, deviceScaleFactor: 1.5 });
await page.goto(`${pageUrl}#example=shop-joined`);
await page.waitForFunction(isDrawn);
await page.screenshot({ path: join(root, "docs/screenshot.png") });
await browser.close();
