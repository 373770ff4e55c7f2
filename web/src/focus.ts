// The keyboard's place in the page, which the browser drops when the focused element goes.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

function isLost(): boolean {
  return document.activeElement === document.body;
}

export function focusList() {
  document.querySelector<HTMLElement>(".sidebar [role=listbox]")?.focus({ preventScroll: true });
}

/** Gives a panel the focus while it is open, and then gives it back. */
export function useFocusWhileOpen(panel: RefObject<HTMLElement | null>, wanted = true) {
  useLayoutEffect(() => {
    if (!wanted) return;
    const [opener, element] = [document.activeElement as HTMLElement | null, panel.current];
    element?.focus();
    return () => {
      if (isLost() || element?.contains(document.activeElement)) opener?.focus();
    };
  }, [wanted]);
}

/** When the focused element is removed, the nearest region that is left takes its place. */
export function keepFocus(root: HTMLElement) {
  let path: EventTarget[] = [];
  root.addEventListener("focusin", (event) => {
    path = event.composedPath();
  });
  new MutationObserver(() => {
    if (!isLost() || (path[0] as Node | undefined)?.isConnected !== false) return;
    const region = path.find(
      (node) => node instanceof HTMLElement && node.isConnected && node.matches("section, header, main"),
    ) as HTMLElement | undefined;
    region?.setAttribute("tabindex", "-1");
    region?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
