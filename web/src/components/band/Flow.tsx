import { HINTS } from "../../api/tables";
import type { Copy, Outcome, Split, Tally } from "../../api/views";
import { amount, amountAndContexts, copyName, count, plural } from "../../format";
import { marks, marksOnHover } from "../../state/marks";
import { selectCopy } from "../../state/selection";
import { overview } from "../../state/session";
import { go, view } from "../../state/view";
import { partWith } from "../../totals";
import { Choice } from "../common/Choice";
import { HintTag } from "../common/Tags";
import { BAR_WIDTH, FLOW_WIDTH, ROW_HEIGHT, ribbonsOf } from "./ribbons";

/** Marks dim the copies that have nothing to do with their subject. */
function emphasis({ number }: Copy): string {
  if (!marks.value?.copies.length) return "";
  return marks.value.copies.includes(number) ? "marked" : "unmarked";
}

function Share({ tally, outcome }: { tally: Tally; outcome: Outcome }) {
  if (tally.contexts === 0) return null;
  const { words, harmful } = partWith(outcome);
  return (
    <span class={harmful || outcome === "missed" ? "harm" : undefined} title={amountAndContexts(tally)}>
      {overview.value?.hasSizes && view.value.weigh === "bytes" ? amount(tally) : count(tally.contexts)}{" "}
      {words}
    </span>
  );
}

function CopyRow({ copy, fixed }: { copy: Copy; fixed: boolean }) {
  const { number, hint, cold, notCold, repeats } = copy;
  const contexts = cold.contexts + notCold.contexts;
  return (
    <button
      type="button"
      class={fixed ? "copy" : `copy ${emphasis(copy)}`}
      disabled={fixed}
      style={{ height: `${ROW_HEIGHT}px` }}
      aria-pressed={!fixed && view.value.copy === number}
      onClick={() => selectCopy(number)}
      {...marksOnHover(fixed ? undefined : { copy: number })}
    >
      <span class="line">
        <HintTag hint={hint} />
        <span class="name" title={copy.name}>
          {copyName(number, hint)}
        </span>
        <span class="copy-count muted" style={{ "--digits": `${count(contexts).length}ch` }}>
          {plural(contexts, "context")}
        </span>
      </span>
      <span class="shares">
        <Share tally={cold} outcome={HINTS[hint].cold} />
        <Share tally={notCold} outcome={HINTS[hint].notCold} />
        <Share tally={repeats} outcome="maybe-wrongly-hinted" />
      </span>
    </button>
  );
}

/** The split as a picture: contexts flow from the one original call into its copies. A fixed one is only to look at. */
export function Flow({ split, fixed = false }: { split: Split; fixed?: boolean }) {
  const hasSizes = overview.value?.hasSizes;
  const by = hasSizes ? view.value.weigh : "contexts";
  const { allocation } = split;
  // Only a few copies are seen without scrolling, so the heaviest come first after the original.
  const rank = ({ number, cold, notCold }: Copy) =>
    number === 0 ? Number.MAX_VALUE : cold[by] + notCold[by];
  const copies = split.copies.toSorted((a, b) => rank(b) - rank(a));
  const { source, ribbons, ends } = ribbonsOf(copies, (tally) => tally[by]);
  return (
    <fieldset class="flow" aria-label="Split">
      <div class="flow-source">
        {hasSizes && <b>{amount(allocation.totals)}</b>}
        <span class="muted">{plural(allocation.totals.contexts, "context")}</span>
        {allocation.copies > 1 && <span class="muted">{count(allocation.copies)} copies</span>}
        {hasSizes && !fixed && (
          <Choice
            label="Size the split by"
            look="segments"
            alternatives={[
              { value: "bytes", label: "bytes" },
              { value: "contexts", label: "count" },
            ]}
            chosen={by}
            onChoose={(weigh) => go({ weigh })}
          />
        )}
      </div>
      <svg
        width={FLOW_WIDTH}
        height={copies.length * ROW_HEIGHT}
        viewBox={`0 0 ${FLOW_WIDTH} ${copies.length * ROW_HEIGHT}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <rect class="bar" y={source.top} width={BAR_WIDTH} height={source.height} />
        {ribbons.map(({ copy, kind, path }) => (
          <path
            key={`${copy.number} ${kind}`}
            class={`ribbon ${kind} ${fixed ? "" : emphasis(copy)}`}
            d={path}
            {...marksOnHover(fixed ? undefined : { copy: copy.number })}
          />
        ))}
        {ends.map(({ copy, top, height }) => (
          <rect
            key={copy.number}
            class={`bar ${copy.hint}`}
            x={FLOW_WIDTH - BAR_WIDTH}
            y={top}
            width={BAR_WIDTH}
            height={height}
          />
        ))}
      </svg>
      <div class="copies">
        {copies.map((copy) => (
          <CopyRow key={copy.number} copy={copy} fixed={fixed} />
        ))}
      </div>
    </fieldset>
  );
}
