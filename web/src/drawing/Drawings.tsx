import { useRef } from "preact/hooks";
import { after, before, stepping, timeline } from "../state/drawings";
import { Pane } from "./Pane";
import { Stepper } from "./Stepper";
import { Toolbar } from "./Toolbar";
import { usePaneSize } from "./usePaneSize";

// These follow panes.css.
const AFTER_SHARE = 0.55;
const STACKED_BELOW = 560;

export function Drawings() {
  const stage = useRef<HTMLDivElement>(null);
  // The timeline is asked for at the size of one pane too, so that it shows the same calls.
  usePaneSize(stage, (width, height) =>
    width < STACKED_BELOW ? [width, height / 2] : [width * AFTER_SHARE, height],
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
