import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "../components/common/useSize";
import { after, before, paneSize, stepping, timeline } from "../state/drawings";
import { Pane } from "./Pane";
import { Stepper } from "./Stepper";
import { Toolbar } from "./Toolbar";

/** Small changes of size keep the same drawing. Rounding down keeps it from being cropped. */
const SIZE_STEP = 25;
// These follow panes.css.
const PANE_HEAD_HEIGHT = 26;
const AFTER_SHARE = 0.55;
const STACKED_BELOW = 560;

function coarse(pixels: number): number {
  return Math.max(8, Math.floor(pixels / SIZE_STEP)) * SIZE_STEP;
}

export function Drawings() {
  const stage = useRef<HTMLDivElement>(null);
  // The timeline is asked for at the size of one pane too, so that it shows the same calls.
  useSize(stage, (width, height) => {
    const [across, down] = width < STACKED_BELOW ? [width, height / 2] : [width * AFTER_SHARE, height];
    paneSize.value = { width: coarse(across), height: coarse(down - PANE_HEAD_HEIGHT) };
  });
  useLayoutEffect(
    () => () => {
      paneSize.value = undefined;
    },
    [],
  );
  return (
    <section class="main-view" aria-label="Drawings">
      <Toolbar />
      <div ref={stage} class={stepping.value ? "stage stepping" : "stage"}>
        {stepping.value ? (
          <>
            <Stepper />
            <Pane key="timeline" source={timeline} side="timeline" />
          </>
        ) : (
          <>
            <Pane key="before" source={before} side="before" />
            <Pane key="after" source={after} side="after" />
          </>
        )}
      </div>
    </section>
  );
}
