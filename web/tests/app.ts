// The page as the tests use it.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, type Download, expect, type Locator, type Page } from "@playwright/test";
import { isDrawn, pageUrl, root } from "../scripts/browser.mjs";

export { expect };

export type Upload = { name: string; mimeType: string; buffer: Buffer };

export function exampleFile(name: string): string {
  return join(root, "static/examples", name);
}

/** The example's profile, and its names. */
export const SHOP = [exampleFile("shop.memprofdata.zst"), exampleFile("shop.names.txt.zst")] as const;

export function profileFixture(name: string): string {
  return join(root, "ccg/profile/profiletest/testdata", name);
}

export function upload(name: string, content: string | Buffer): Upload {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

export class App {
  readonly headline: Locator;
  readonly title: Locator;
  readonly before: Locator;
  readonly after: Locator;
  readonly copies: Locator;

  constructor(readonly page: Page) {
    this.headline = this.region("Result");
    this.title = this.region("Selection").getByRole("heading");
    this.before = this.region("Before");
    this.after = this.region("After");
    this.copies = page.getByRole("group", { name: "Split", exact: true }).locator(".copy");
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  rows(list: string): Locator {
    return this.page.getByRole("listbox", { name: list }).getByRole("option");
  }

  /** The boxes of a drawing that have this text. */
  boxes(pane: Locator, text: string | RegExp = ""): Locator {
    return pane
      .locator(".viewport .node:not(.absent)")
      .filter({ has: this.page.locator("text"), hasText: text });
  }

  async visit(fragment = "") {
    await this.page.goto(`${pageUrl}#${fragment}`);
    await this.page.getByRole("main").waitFor();
  }

  async openExample(id: string) {
    await this.visit(`example=${id}`);
    await this.drawn();
  }

  /** Picks files in the dialog that a button opens. */
  async choose(button: string, files: string | string[] | Upload) {
    const choosing = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await choosing).setFiles(files);
  }

  async open(files: string[] | Upload, fragment = "") {
    await this.visit(fragment);
    await this.choose("Choose files", files);
    await this.drawn();
  }

  async openInstead(files: string[] | Upload) {
    await this.button("Open").click();
    await this.choose("Files…", files);
  }

  /** Drags files from the desktop and drops them at a point. */
  async drop(files: string[], point = { x: 400, y: 400 }) {
    const protocol = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    const send = (type: "dragEnter" | "dragOver" | "drop") =>
      protocol.send("Input.dispatchDragEvent", { type, ...point, data });
    await send("dragEnter");
    // A real drag repeats this event. One is not enough if what lies under the pointer changes.
    await expect
      .poll(() => send("dragOver").then(() => this.page.locator(".drop-zone").isVisible()))
      .toBe(true);
    await send("dragOver");
    await send("drop");
  }

  async drawn() {
    await this.page.waitForFunction(isDrawn);
  }

  async startDownload(button: string): Promise<Download> {
    const downloading = this.page.waitForEvent("download");
    await this.button(button).click();
    return downloading;
  }

  async download(button: string): Promise<Buffer> {
    return readFile(await (await this.startDownload(button)).path());
  }

  async paste(text: string) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Keeps each analysis from the engine, as if it took long, until the returned function is called. */
  async holdAnalyses(): Promise<() => Promise<void>> {
    await this.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (message) {
        const send = () => post.call(this, message);
        if (message.name === "analyse") held.push(send);
        else send();
      };
      const release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
      Object.assign(window, { held, release });
    });
    return () => this.page.evaluate("release()");
  }
}

/** Every test also checks that the page throws nothing, breaks no policy and asks for nothing. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, context }, use) => {
    const complaints: string[] = [];
    context.on("request", (request) => {
      const local = /^(blob|data):/.test(request.url());
      if (!local && !request.isNavigationRequest()) complaints.push(`request for ${request.url()}`);
    });
    page.on("pageerror", (error) => complaints.push(String(error.stack)));
    page.on("console", (message) => {
      if (/Content Security Policy|^panic/.test(message.text())) complaints.push(message.text());
    });
    await use(new App(page));
    expect(complaints).toEqual([]);
  },
});
