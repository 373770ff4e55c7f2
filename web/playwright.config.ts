import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browser.mjs";

// The limits are long because a busy machine is slow. Tests wait for states, so they cost nothing otherwise.
export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: chromiumOptions(),
    screenshot: "only-on-failure",
  },
});
