import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "../scripts/browser.mjs";
import { exampleFile, expect, test } from "./app";

test("open leads the browser to the page without its token in any argument", async ({ app, page }, info) => {
  const [browser, given] = [info.outputPath("browser"), info.outputPath("given")];
  writeFileSync(browser, '#!/bin/sh\nprintf %s "$*" > "$GIVEN.new" && mv "$GIVEN.new" "$GIVEN"\n', {
    mode: 0o700,
  });
  const server = spawn(join(root, "bin/ccgview"), ["open", exampleFile("indirect.ll")], {
    env: { ...process.env, BROWSER: browser, GIVEN: given },
  });
  const exited = once(server, "exit");
  let launchFile: string;
  try {
    const [output] = await once(server.stdout, "data");
    const address = new URL(String(output));
    await expect.poll(() => existsSync(given)).toBe(true);
    launchFile = readFileSync(given, "utf8");
    expect(launchFile).not.toContain(address.searchParams.get("token"));

    await page.goto(launchFile);
    await expect(app.headline).toContainText("40% of 5.0 MB");
    await page.reload();
    await expect(app.headline).toContainText("40% of 5.0 MB");
    expect((await page.goto(address.origin))?.status()).toBe(403);
  } finally {
    server.kill("SIGINT");
  }
  await exited;
  expect(existsSync(fileURLToPath(launchFile))).toBe(false);
});
