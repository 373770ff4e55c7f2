// Which parts of the window are shown.

import { go, type View, view } from "./view";

export function showMain(main: View["main"]) {
  go(main === "compare" ? { main, scope: "allocation" } : { main });
}

/** A selected box holds its drawing to the room that it was made for, so it is let go. */
export function toggleWholeWindow() {
  go({ whole: !view.peek().whole, item: undefined, thresholds: false });
}

export function toggleThresholds() {
  go({ thresholds: !view.peek().thresholds, whole: false });
}
