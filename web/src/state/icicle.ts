// The icicle on screen. The engine sends only the boxes that are wide enough to see.

import { batch, signal } from "@preact/signals";
import type { IcicleBox } from "../api/views";
import { query } from "./query";
import { selectAllocation, selectContext } from "./selection";
import { amend, go, view } from "./view";

/** In pixels. The width is rounded, so that a scroll bar that comes or goes asks for nothing. */
const NARROWEST_BOX = 6;
const WIDTH_STEP = 120;
const ROWS = 40;

const columns = signal(0);

export function fitIcicle(width: number) {
  columns.value = (Math.round(width / WIDTH_STEP) * WIDTH_STEP) / NARROWEST_BOX;
}

export const icicle = query("icicle", () => {
  const { main, from, only, unfolded, zoom } = view.value;
  if (main !== "icicle" || columns.value === 0) return undefined;
  return {
    upward: from === "allocation",
    onlyCold: only === "cold",
    unfolded,
    zoom,
    columns: columns.value,
    rows: ROWS,
  };
});

/** Zooms into a box and selects its one context, or else the allocation of its weightiest. Back undoes both. */
export function zoomInto({ id, contexts, context, allocation }: IcicleBox) {
  batch(() => {
    const before = view.peek();
    if (contexts === 1) selectContext({ key: context }, allocation);
    else selectAllocation(allocation);
    const scope = view.peek().scope === "function" ? "allocation" : view.peek().scope;
    (view.peek() === before ? go : amend)({ zoom: id, scope, stack: contexts === 1 ? undefined : context });
  });
}
