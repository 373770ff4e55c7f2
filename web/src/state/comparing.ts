// Starting, swapping and ending a comparison, and what it shows of the selected allocation.

import { computed } from "@preact/signals";
import { keepOther } from "./others";
import { query } from "./query";
import { allocationKey, forNewAnalysis, isOldOnly } from "./selection";
import { comparison } from "./session";
import { go, type View, view } from "./view";

/** The main view on screen. Only an allocation is compared, and only that view has one that is gone. */
export const shownMain = computed((): View["main"] => {
  const { main, scope } = view.value;
  if (!comparison.value || scope !== "allocation") return main === "compare" ? "graph" : main;
  return isOldOnly(allocationKey.value) && main !== "icicle" && main !== "fixes" ? "compare" : main;
});

export const pair = query("pair", () => (shownMain.value === "compare" ? allocationKey.value : undefined));

/** Selections and assumptions are about one side, which may now be the other. */
function afresh(): Partial<View> {
  return { ...forNewAnalysis(), scope: "allocation", allocation: undefined, sort: undefined, assume: [] };
}

/** The side that other files are for. Those of a link go where it has them, and its selection stays. */
export type OtherSide = "old" | "new" | "linked";

export function compareWith(files: File[], side: OtherSide) {
  if (files.length === 0) return;
  const against = keepOther(files);
  go(side === "linked" ? { against } : { ...afresh(), against, swapped: side === "new", main: "compare" });
}

export function swapSides() {
  go({ ...afresh(), swapped: !view.peek().swapped });
}

export function stopComparing() {
  go({ ...afresh(), against: undefined, swapped: false, main: "graph" });
}
