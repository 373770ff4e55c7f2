import type { Drawing } from "../api/drawings";
import { FaultText } from "../components/common/FaultText";
import { plural } from "../format";
import type { PictureSource } from "../state/drawings";
import { expand } from "../state/selection";
import { go, view } from "../state/view";
import { cancelLayouts } from "../workers/layout";
import { Canvas, type Side } from "./Canvas";

const TITLES: Record<Side, string> = {
  before: "Before",
  after: "After",
  old: "Old side after cloning",
  timeline: "Step by step",
};

/** The account of what the drawing leaves out. */
function Hidden({ drawing: { hidden, matches }, side }: { drawing: Drawing; side: Side }) {
  const { search, show, all } = view.value;
  const more = side !== "old" && hidden.expand;
  return (
    <>
      <span class="name muted" title={hidden.text}>
        {search && `${plural(matches, "match", "matches")}. `}
        {hidden.text}
      </span>
      {more && (
        <button type="button" class="link" onClick={() => expand(more)}>
          Show more
        </button>
      )}
      {hidden.nodes > 0 && (
        <button type="button" class="link" onClick={() => go({ all: true, item: undefined })}>
          Show all
        </button>
      )}
      {(all || show.length > 0) && (
        <button type="button" class="link" onClick={() => go({ show: [], all: false, item: undefined })}>
          Show less
        </button>
      )}
    </>
  );
}

export function Pane({ source, side }: { source: PictureSource; side: Side }) {
  const { value: picture, error, pending } = source.picture.value;
  const layingOut = pending && !source.drawing.value.pending;
  return (
    <section class="pane" aria-label={TITLES[side]} aria-busy={pending}>
      <div class="pane-head">
        <h3>{TITLES[side]}</h3>
        {picture && <Hidden drawing={picture.drawing} side={side} />}
      </div>
      {picture && <Canvas picture={picture} side={side} />}
      {error && (
        <p class="empty">
          <FaultText fault={error} />{" "}
          {source.drawing.value.value && (
            <button type="button" onClick={source.layOutAgain}>
              Try drawing it again
            </button>
          )}
        </p>
      )}
      {layingOut && (
        <p class="activity late">
          Arranging the boxes…
          <button type="button" onClick={cancelLayouts}>
            Cancel layout
          </button>
        </p>
      )}
    </section>
  );
}
