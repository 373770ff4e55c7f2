import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useSize } from "../components/common/useSize";
import { paneSize } from "../state/drawings";

/** Small changes of size keep the same drawing. Rounding down keeps it from being cropped. */
const SIZE_STEP = 25;
/** This follows panes.css. */
const PANE_HEAD_HEIGHT = 26;

function coarse(pixels: number): number {
  return Math.max(8, Math.floor(pixels / SIZE_STEP)) * SIZE_STEP;
}

/** Has the drawings made for an element while it is shown, or for the share of it that one pane gets. */
export function usePaneSize(
  stage: RefObject<HTMLElement | null>,
  share = (width: number, height: number): [number, number] => [width, height],
) {
  useSize(stage, (width, height) => {
    const [across, down] = share(width, height);
    paneSize.value = { width: coarse(across), height: coarse(down - PANE_HEAD_HEIGHT) };
  });
  useLayoutEffect(
    () => () => {
      paneSize.value = undefined;
    },
    [],
  );
}
