import { sidebarCursor } from "./components/lists/Sidebar";
import { fitAll, zoomAll } from "./drawing/camera";
import { openText, pickFiles } from "./io/files";
import { dialog, showDialog } from "./state/dialog";
import { stepBy, stepping, toggleStepping } from "./state/drawings";
import { toggleThresholds, toggleWholeWindow } from "./state/layout";
import { clearSelection } from "./state/selection";
import { activity, cancel, result } from "./state/session";
import { go, view } from "./state/view";

interface Shortcut {
  help: string;
  /** What each key does, by its KeyboardEvent.key. */
  keys: Record<string, () => void>;
  /** It also works on the empty page. */
  always?: boolean;
}

/** Each press undoes one thing, from the most passing to the most lasting. */
function leave() {
  const { thresholds, whatIf, item, whole } = view.peek();
  if (activity.peek()) cancel();
  else if (whatIf) go({ whatIf: undefined });
  else if (stepping.peek()) toggleStepping();
  else if (item) go({ item: undefined });
  else if (thresholds) go({ thresholds: false });
  else if (whole) toggleWholeWindow();
  else clearSelection();
}

function search() {
  const focus = () => document.querySelector<HTMLInputElement>("#search")?.select();
  const { thresholds, whole } = view.peek();
  if (!thresholds && !whole) return focus();
  go({ thresholds: false, whole: false });
  requestAnimationFrame(focus);
}

/** No input is a single line, so that is something to look for. */
function paste(text: string) {
  if (text.trim().includes("\n")) openText(text);
  else if (text.trim() && result.peek()) go({ search: text.trim(), thresholds: false, whole: false });
}

export const shortcuts: Shortcut[] = [
  {
    help: "Select the next or previous row of the list",
    keys: { j: () => sidebarCursor.current?.move(1), k: () => sidebarCursor.current?.move(-1) },
  },
  { help: "Search", keys: { "/": search } },
  { help: "Start or stop stepping through the cloning", keys: { s: toggleStepping } },
  { help: "Step back and forward", keys: { "[": () => stepBy(-1), "]": () => stepBy(1) } },
  { help: "Give the view the whole window", keys: { w: toggleWholeWindow } },
  { help: "Fit the drawings to their space", keys: { f: fitAll } },
  { help: "Zoom in and out", keys: { "+": () => zoomAll(1), "-": () => zoomAll(-1) } },
  {
    help: "Move and zoom both drawings together, or separately",
    keys: { l: () => go({ unlinked: !view.peek().unlinked }) },
  },
  { help: "Show the thresholds and options", keys: { t: toggleThresholds } },
  { help: "Open files", keys: { o: () => pickFiles() }, always: true },
  { help: "Cancel, close, stop stepping or clear the selection", keys: { Escape: leave }, always: true },
  { help: "Show this help", keys: { "?": () => showDialog("help") }, always: true },
];

function takesText({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input:is([type=search], [type=text])");
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const modified =
      event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const covered = dialog.peek() || document.querySelector(":popover-open");
    const inField = takesText(event) || event.target instanceof HTMLSelectElement;
    // The search field has a use of its own for Escape.
    const typing = inField && (event.key !== "Escape" || (event.target as Element).id === "search");
    if (modified || covered || typing || event.defaultPrevented) return;
    const shortcut = shortcuts.find(({ keys }) => event.key in keys);
    if (!shortcut || !(shortcut.always || result.peek())) return;
    event.preventDefault();
    shortcut.keys[event.key]?.();
  });
  addEventListener("paste", (event) => {
    if (!takesText(event)) paste(event.clipboardData?.getData("text/plain") ?? "");
  });
}
