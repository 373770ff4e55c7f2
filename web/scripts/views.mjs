// The views that the benchmark shows, one after the other. Each starts where the one before has left the page.
// Elements are found by CSS, since finding them by role is itself a long task on the main thread.

const DENSITY = "input[name=lifetime-access-density-cold-threshold]";

/** Presses the first button whose label starts with these words. */
const press = (words) => (page) =>
  page.evaluate((start) => {
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find(({ textContent }) => textContent.startsWith(start));
    if (!button) throw new Error(`The page has no button "${start}".`);
    button.click();
  }, words);

const type = (key) => (page) => page.keyboard.press(key);

const click = (selector) => (page) => page.locator(selector).first().dispatchEvent("click");

async function pointAcrossIcicle(page) {
  const { x, y, width } = await page.locator(".icicle").boundingBox();
  await page.mouse.move(x + width / 4, y + 60, { steps: 10 });
}

async function halveDensity(page) {
  const field = page.locator(DENSITY);
  await field.fill(String((await field.inputValue()) / 2));
  await field.press("Enter");
}

async function compareWithItself(page, files) {
  const choosing = page.waitForEvent("filechooser");
  await press("Older files")(page);
  await (await choosing).setFiles(files);
}

export const VIEWS = {
  "The graph of another allocation": type("j"),
  "Its contexts": press("Contexts"),
  "One context": click(".contexts [role=option]"),
  "Its clones": press("Clones"),
  "The stages of its cloning": press("Step through"),
  "The graph of the whole program": press("Whole program"),
  "The list of functions": press("Functions"),
  "One function": click(".sidebar [role=option]"),
  "The list of owners": press("Owners"),
  "The list of obstacles": press("Obstacles"),
  "One obstacle": click(".sidebar [role=option]"),
  "The list of allocations": press("Allocations"),
  "A search": (page) => page.locator("#search").fill("e"),
  "The source": press("Source"),
  "The icicle": press("Icicle"),
  "The icicle, pointed at": pointAcrossIcicle,
  "The icicle, zoomed": (page) => page.mouse.down().then(() => page.mouse.up()),
  "The icicle from the allocation": press("From the allocation"),
  "The icicle with library frames": press("Library frames"),
  "The fixes": press("Fixes"),
  "The call graph again": press("Call graph"),
  "Saving a report": press("Save report"),
  "Saving a demo": press("Save demo"),
  "Saving the JSON": press("JSON"),
  "The plots of the thresholds": press("Thresholds"),
  "The result of a new threshold": halveDensity,
  "A comparison": compareWithItself,
};
