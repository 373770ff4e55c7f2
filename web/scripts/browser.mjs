// What the tests, the benchmark and the screenshot share: the browsers and the built page.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const pageUrl = new URL("../../static/built/page.html", import.meta.url).href;

/**
 * @param {string} setting the environment variable that may name the program
 * @param {string[]} names
 */
function findProgram(setting, names) {
  const onPath = names.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name)),
  );
  const found = process.env[setting] || onPath.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or set ${setting} to its path.`);
  return found;
}

export function findFirefox() {
  return findProgram("FIREFOX", ["firefox-esr", "firefox"]);
}

/** @param {string[]} args */
export function chromiumOptions(args = []) {
  return {
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic", ...args],
  };
}

/** Whether both drawings are there, and nothing is pending. It runs in the page. */
export function isDrawn() {
  return (
    document.querySelectorAll(".viewport svg").length === 2 && !document.querySelector("[aria-busy=true]")
  );
}

/** What sticks out of the window or scrolls sideways. It runs in the page. */
export function overflowing() {
  const { clientWidth, scrollWidth } = document.documentElement;
  const faulty = [...document.querySelectorAll("body *:not(svg, svg *, .name *, code *)")].filter(
    (element) => {
      const { left, right } = element.getBoundingClientRect();
      const scrolls =
        getComputedStyle(element).overflowX === "auto" && element.scrollWidth > element.clientWidth + 1;
      return element.checkVisibility() && (left < -1 || right > clientWidth + 1 || scrolls);
    },
  );
  const names = faulty.map(({ localName, className }) => `${localName}.${className}`);
  return scrollWidth > clientWidth ? ["the page", ...names] : names;
}
