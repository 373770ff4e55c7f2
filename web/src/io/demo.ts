// A demo is this very page, with the open files, options and view built in.

import type { SourceFile } from "../api/views";
import { NO_SOURCE } from "../state/source";
import { BUILT_IN, fragmentOf, type View } from "../state/view";
import type { Preload } from "./builtin";

/** The script and the style stay as they are, since the page's policy names them by their hashes. */
export function demoPage(
  extract: string,
  other: string | undefined,
  sources: SourceFile[],
  view: View,
): string[] {
  const preload: Preload = {
    files: [{ name: "extract", data: extract }],
    other: other ? [{ name: "extract", data: other }] : undefined,
    sources,
    view: fragmentOf({ ...view, ...NO_SOURCE, against: other && BUILT_IN }),
  };
  const head = [...document.head.querySelectorAll(":scope > :is(meta, link[rel=icon], style)")];
  const body = [...document.body.querySelectorAll(":scope > :is(noscript, script):not(#preload)")];
  const markup = (elements: Element[]) => elements.map(({ outerHTML }) => outerHTML);
  // Without "<", no name can close the block.
  const data = JSON.stringify(preload).replaceAll("<", "\\u003c");
  return [
    '<!doctype html><html lang="en"><head>',
    ...markup(head),
    '<title>ccgview</title></head><body><div id="app"></div>',
    `<script type="application/json" id="preload">${data}</${"script"}>`,
    ...markup(body),
    "</body></html>",
  ];
}
