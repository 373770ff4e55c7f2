import { sidebarCursor } from "./components/lists/Sidebar";
import { fitAll, zoomAll } from "./drawing/camera";
import { openText, pickFiles } from "./io/files";
import { dialog, showDialog } from "./state/dialog";
import { stepBy, toggleStepping } from "./state/drawings";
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

function leave() {
  if (activity.peek()) cancel();
  else if (view.peek().thresholds) go({ thresholds: false });
  else clearSelection();
}

function search() {
  const focus = () => document.querySelector<HTMLInputElement>("#search")?.select();
  if (!view.peek().thresholds) return focus();
  go({ thresholds: false });
  requestAnimationFrame(focus);
}

export const shortcuts: Shortcut[] = [
  {
    help: "Next and previous in the list",
    keys: { j: () => sidebarCursor.current?.move(1), k: () => sidebarCursor.current?.move(-1) },
  },
  { help: "Search", keys: { "/": search } },
  { help: "Start or stop stepping through", keys: { s: toggleStepping } },
  { help: "Step back and forward", keys: { "[": () => stepBy(-1), "]": () => stepBy(1) } },
  { help: "Fit the drawings", keys: { f: fitAll } },
  { help: "Zoom in and out", keys: { "+": () => zoomAll(1), "-": () => zoomAll(-1) } },
  { help: "Link pan and zoom", keys: { l: () => go({ unlinked: !view.peek().unlinked }) } },
  { help: "Thresholds and options", keys: { t: () => go({ thresholds: !view.peek().thresholds }) } },
  { help: "Open files", keys: { o: () => pickFiles() }, always: true },
  { help: "Cancel, close or clear the selection", keys: { Escape: leave }, always: true },
  { help: "This help", keys: { "?": () => showDialog("help") }, always: true },
];

function takesText({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input:is([type=search], [type=number])");
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const modified =
      event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const covered = dialog.peek() || document.querySelector(":popover-open");
    const typing = takesText(event) || event.target instanceof HTMLSelectElement;
    if (modified || covered || typing || event.defaultPrevented) return;
    const shortcut = shortcuts.find(({ keys }) => event.key in keys);
    if (!shortcut || !(shortcut.always || result.peek())) return;
    event.preventDefault();
    shortcut.keys[event.key]?.();
  });
  addEventListener("paste", (event) => {
    if (!takesText(event)) openText(event.clipboardData?.getData("text/plain") ?? "");
  });
}
