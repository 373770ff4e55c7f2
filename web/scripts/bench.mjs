// Measures the page in headless Chromium on Linux, and prints one JSON object.
// Usage: node web/scripts/bench.mjs [--option NAME=VALUE]... [--views] FILE...

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions, pageUrl } from "./browser.mjs";
import { VIEWS } from "./views.mjs";

const CLOCK_TICK_MS = 10;
const IDLE_MS = 300;

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { option: { type: "string", multiple: true, default: [] }, views: { type: "boolean" } },
});

/** Runs in the page. It times each piece of work from the user's event to the next frame after it ends. */
function instrument() {
  const probe = { started: 0, settled: undefined, firstDrawing: undefined };
  globalThis.probe = probe;

  let wasBusy = false;
  const settleWithNextFrame = () =>
    requestAnimationFrame(() => {
      if (!wasBusy) probe.settled = performance.now() - probe.started;
    });
  const start = () => {
    Object.assign(probe, { started: performance.now(), settled: undefined });
    settleWithNextFrame();
  };
  new MutationObserver(() => {
    const busy = document.querySelector("[aria-busy=true]") !== null;
    if (busy) probe.settled = undefined;
    else if (wasBusy) settleWithNextFrame();
    wasBusy = busy;
    if (!probe.firstDrawing && document.querySelectorAll(".viewport svg").length === 2) {
      requestAnimationFrame(() => {
        probe.firstDrawing ??= performance.now() - probe.started;
      });
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  for (const type of ["click", "change", "input", "keydown", "pointermove"])
    addEventListener(type, start, true);
}

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
page.setDefaultTimeout(20 * 60_000);
const protocol = await browser.newBrowserCDPSession();

async function settled() {
  const handle = await page.waitForFunction(() => probe.settled, null, { polling: 100 });
  const [complaint] = await page.locator("[role=alert]").allTextContents();
  if (complaint) throw new Error(complaint);
  return Math.round(await handle.jsonValue());
}

/** The CPU time of all the browser's processes, and the peak memory of the tab's. */
async function usage() {
  const { processInfo } = await protocol.send("SystemInfo.getProcessInfo");
  let [cpuMs, peakBytes] = [0, 0];
  for (const { id, type } of processInfo) {
    const fields = readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1].split(" ");
    cpuMs += (Number(fields[11]) + Number(fields[12])) * CLOCK_TICK_MS;
    const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"));
    if (type === "renderer") peakBytes = Math.max(peakBytes, Number(peak[1]) * 1024);
  }
  return { cpuMs, peakBytes };
}

/** A new Chromium keeps a core busy for over a second with its own start, which is no part of the page's. */
async function browserIsIdle() {
  for (let before = -Infinity; ; await sleep(IDLE_MS)) {
    const { cpuMs } = await usage();
    if (cpuMs - before < IDLE_MS / 10) return;
    before = cpuMs;
  }
}

/** It goes by the thread's CPU time, which other programs on the machine do not lengthen. */
function longestTaskMs({ traceEvents }) {
  const mainThreads = traceEvents.filter(
    ({ name, args }) => name === "thread_name" && args.name === "CrRendererMain",
  );
  const tasks = traceEvents.filter(({ pid, tid }) =>
    mainThreads.some((main) => main.pid === pid && main.tid === tid),
  );
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
}

async function measureView(name, show) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const before = await usage();
  await show(page, files);
  const shownMs = await settled();
  const cpuMs = (await usage()).cpuMs - before.cpuMs;
  const trace = JSON.parse(await browser.stopTracing());
  return { name, shownMs, cpuMs, longestTaskMs: longestTaskMs(trace) };
}

try {
  await page.addInitScript(instrument);
  await browserIsIdle();
  await page.goto(`${pageUrl}#${values.option.map((option) => `o.${option}`).join("&")}`);
  const readyMs = await settled();

  await page.locator("input[type=file]").waitFor({ state: "attached" });
  const idle = await usage();
  await page.locator("input[type=file]").setInputFiles(files);
  await page.locator(".workspace, .banner").first().waitFor();
  await settled();
  const firstDrawingMs = Math.round(await page.evaluate(() => probe.firstDrawing));
  if (!firstDrawingMs) throw new Error("The page drew nothing.");
  const { cpuMs, peakBytes } = await usage();

  const views = [];
  if (values.views) {
    for (const [name, show] of Object.entries(VIEWS)) views.push(await measureView(name, show));
  }
  console.log(JSON.stringify({ readyMs, firstDrawingMs, cpuMs: cpuMs - idle.cpuMs, peakBytes, views }));
} finally {
  await browser.close();
}
