// The selection in the user's own code: one stack from the allocation outward, with the lines of each frame.

import { PARTS } from "../../api/tables";
import type { Trail, TrailFrame } from "../../api/views";
import { pickFiles } from "../../io/files";
import { query } from "../../state/query";
import { allocationCall, contextId, functionDetail, functionId, obstacleId } from "../../state/selection";
import { sources } from "../../state/sources";
import { view } from "../../state/view";
import { wordsFor } from "../../totals";
import { Answered } from "../common/Answered";
import { LibraryFrames, LibrarySwitch, stopsOf } from "../common/LibraryFrames";
import { More } from "../common/More";
import { Name, Place } from "../common/Name";
import { OutcomeParts } from "../common/OutcomeParts";
import { Some } from "../common/Some";
import { ViewToolbar } from "../main/ViewToolbar";
import { hasLines, Lines } from "./Lines";

/** The weightiest context of the icicle's box that was chosen. */
const boxContext = query("find", () => {
  const { main, allocation, stack } = view.value;
  return main === "source" && stack ? { allocation, context: stack } : undefined;
});

/** The outcome that the list of allocations is filtered by. */
function askedOutcome() {
  const { tab, filter } = view.value;
  return PARTS.find(({ name }) => tab === "allocations" && name === filter)?.outcome;
}

const trail = query("trail", () => {
  const { main, scope } = view.value;
  if (main !== "source") return undefined;
  if (scope === "function") {
    return functionId.value === undefined ? undefined : { allocation: 0, function: functionId.value };
  }
  const allocation = allocationCall.value;
  if (allocation === undefined || boxContext.value.pending) return undefined;
  const context = contextId.value ?? boxContext.value.value?.context;
  return { allocation, obstacle: obstacleId.value, context, outcome: askedOutcome() };
});

/** Which context is shown. */
function caption(): string {
  const { scope, context, stack, obstacle } = view.value;
  if (scope === "function") return `The largest context through ${functionDetail.value.value?.name ?? "it"}`;
  if (context) return "The selected context";
  if (stack) return "The largest context in the box that you chose in the icicle";
  const outcome = askedOutcome();
  const which = outcome && outcome === trail.value.value?.outcome ? ` that is ${wordsFor(outcome)}` : "";
  return `The largest context${which}${obstacle ? " at the obstacle" : ""}`;
}

function Frame({ frame, why }: { frame: TrailFrame; why: Trail["why"] }) {
  const figures = <OutcomeParts parts={frame.parts} />;
  return (
    <li class={frame.blocks ? "stop blocks" : "stop"}>
      <div class="stop-head">
        <span class="name">
          <b>
            <Name of={frame} />
          </b>{" "}
          <Place of={frame} /> {frame.inlined && <span class="muted">· inlined</span>}
        </span>
        {figures}
      </div>
      {frame.blocks && why && (
        <p>
          <b class="harm">{why.title}.</b> {why.what}
        </p>
      )}
      <Lines site={frame}>{figures}</Lines>
    </li>
  );
}

function Stops({ trail: { frames, depth, why } }: { trail: Trail }) {
  if (frames.length === 0) return <p class="empty">No context has a call in this function.</p>;
  return (
    <>
      {!frames.some(({ file }) => file) ? (
        <p class="view-note">
          These files do not say where the source code is. Add the program or its object files, built with
          debug info.
        </p>
      ) : (
        !frames.some(hasLines) && (
          <p class="view-note">
            Drop the folder of your sources here to see the lines. They stay on this machine.
          </p>
        )
      )}
      <p class="view-note">
        The figure beside a call counts the memory that is allocated through that call and all the calls
        listed above it. A line that occurs twice can therefore have two different figures.
      </p>
      <ol class="trail" aria-label="Frames">
        <Some of={stopsOf(frames)}>
          {(stop) =>
            stop.library ? (
              <LibraryFrames frames={stop.library} class="stop library">
                {(frame) => <Frame frame={frame} why={undefined} />}
              </LibraryFrames>
            ) : (
              <Frame frame={stop.frame} why={why} />
            )
          }
        </Some>
        <More shown={frames.length} all={depth} />
      </ol>
    </>
  );
}

export function SourceView() {
  return (
    <section class="main-view" aria-label="Source" aria-busy={trail.value.pending}>
      <ViewToolbar>
        <span class="name muted view-caption">{caption()}, from the allocation outward</span>
        <LibrarySwitch />
        <button type="button" class="quiet" onClick={() => pickFiles({ add: true, folder: true })}>
          {sources.value.length > 0 ? "Add more sources…" : "Add a source folder…"}
        </button>
      </ViewToolbar>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div key={JSON.stringify(trail.value.asked)} class="view-body" tabIndex={0}>
        <Answered remote={trail.value}>{(value) => <Stops trail={value} />}</Answered>
      </div>
    </section>
  );
}
