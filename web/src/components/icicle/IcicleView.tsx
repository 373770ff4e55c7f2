// All contexts as a tree of their stacks, sized by memory and coloured by outcome.

import { type Signal, useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import type { IcicleBox } from "../../api/views";
import { amount, amountAndContexts, dotted, percent, place, weight } from "../../format";
import { fitIcicle, icicle } from "../../state/icicle";
import { hasProfile } from "../../state/session";
import { go, view } from "../../state/view";
import { Answered } from "../common/Answered";
import { Choice } from "../common/Choice";
import { LibrarySwitch } from "../common/LibraryFrames";
import { Name } from "../common/Name";
import { OutcomeParts } from "../common/OutcomeParts";
import { useSize } from "../common/useSize";
import { ViewToolbar } from "../main/ViewToolbar";
import { Lines } from "../source/Lines";
import { type Cell, cellsOf } from "./cells";
import { Picture } from "./Picture";

function Tools() {
  const { from, only, zoom } = view.value;
  return (
    <ViewToolbar>
      <Choice
        label="Start"
        look="segments"
        alternatives={[
          { value: "main", label: "From main" },
          { value: "allocation", label: "From the allocation" },
        ]}
        chosen={from}
        onChoose={(chosen) => chosen !== from && go({ from: chosen, zoom: undefined })}
      />
      <Choice
        label="Contexts shown"
        look="segments"
        alternatives={[
          { value: "all", label: "All" },
          { value: "cold", label: "Cold only" },
        ]}
        chosen={only}
        onChoose={(chosen) => go({ only: chosen })}
      />
      <LibrarySwitch />
      <button type="button" class="quiet" aria-disabled={!zoom} onClick={() => go({ zoom: undefined })}>
        Zoom out
      </button>
    </ViewToolbar>
  );
}

function remark({ merged, deeper, allocates }: IcicleBox): string | undefined {
  if (merged) return "Click to see these boxes, which are too narrow to show here.";
  if (deeper) return "The stacks go on from here. Click to see the rest.";
  return allocates ? "This call allocates." : undefined;
}

/** Tells about the box that is pointed at, or else about the zoom. */
function Readout({ cells, pointed }: { cells: Cell[]; pointed: Signal<number | undefined> }) {
  const zoomed = cells.findLast(({ onPath }) => onPath);
  const cell = cells[pointed.value ?? -1] ?? zoomed;
  if (!cell || !zoomed || !cells[0]) return null;
  const share = `${percent(weight(cell), weight(cells[0]))} of all`;
  return (
    <section class="readout" aria-label="Box">
      <Lines site={zoomed} around={1}>
        {amount(zoomed)}
      </Lines>
      <p class="name">
        <b>
          <Name of={cell} />
        </b>{" "}
        <span class="muted">{dotted(place(cell), amountAndContexts(cell), share, remark(cell))}</span>
      </p>
      <OutcomeParts parts={cell.parts} />
    </section>
  );
}

export function IcicleView() {
  const element = useRef<HTMLElement>(null);
  useSize(element, fitIcicle);
  const pointed = useSignal<number | undefined>(undefined);
  const remote = icicle.value;
  const cells = useMemo(() => (remote.value ? cellsOf(remote.value) : []), [remote.value]);
  return (
    <section ref={element} class="main-view" aria-label="Icicle" aria-busy={remote.pending}>
      <Tools />
      {remote.value?.gone && (
        <p class="view-note">
          The stack that you zoomed into is not among these contexts, so all of them are shown.
        </p>
      )}
      {!hasProfile.value && view.value.from === "main" && (
        <p class="view-note">
          The compiler keeps only the inner part of each call stack, so these stacks may not reach main. Add
          the profile to see them whole.
        </p>
      )}
      <div class="view-body">
        <Answered remote={remote}>
          {() =>
            cells.length > 0 ? (
              <Picture cells={cells} pointed={pointed} />
            ) : (
              <p class="empty">There are no contexts to show.</p>
            )
          }
        </Answered>
      </div>
      <Readout cells={cells} pointed={pointed} />
    </section>
  );
}
