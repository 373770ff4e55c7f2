// The rows of the sidebar's three lists.

import type { Allocation, FunctionRow, Obstacle } from "../../api/views";
import { amount, cost, dotted, percent, place, plural, weight } from "../../format";
import { overview } from "../../state/session";
import { hintedShare, tallyOf } from "../../totals";
import { Icon } from "../common/Icon";
import { Name, Place } from "../common/Name";
import { OutcomeBar } from "../common/OutcomeBar";

function Verdict({ allocation: { totals, hintedAtMatching } }: { allocation: Allocation }) {
  if (totals.wronglyHintedContexts > 0) {
    return (
      <span class="harm">
        <Icon name="warning" /> {amount(tallyOf(totals, "wrong"))} wrong
      </span>
    );
  }
  if (totals.coldContexts === 0) return <span>{weight(totals) > 0 && amount(totals)} not cold</span>;
  // A hint from matching can still be lost later.
  const kept = hintedAtMatching === "cold" && totals.hintedColdContexts === totals.coldContexts;
  return <span>{kept ? "needs no clone" : `${hintedShare(totals)} hinted`}</span>;
}

export function AllocationRow({ allocation }: { allocation: Allocation }) {
  const { totals, copies, via, inlinedInto } = allocation;
  const where = inlinedInto ? `in ${inlinedInto}` : place(allocation);
  const cold = totals.coldContexts > 0;
  return (
    <>
      <div class="line">
        <Name of={allocation} />
        {cold && (
          <span class="figure">
            {amount(tallyOf(totals, "cold"))} <span class="small">cold</span>
          </span>
        )}
      </div>
      <div class="line small">
        <span class="name">{dotted(where, copies > 1 ? `${copies} copies` : via)}</span>
        <Verdict allocation={allocation} />
        {cold && <OutcomeBar totals={totals} />}
      </div>
    </>
  );
}

export function ObstacleRow({ obstacle }: { obstacle: Obstacle }) {
  const totals = overview.value?.totals;
  const blocked = weight({ contexts: obstacle.coldContexts, bytes: obstacle.coldBytes });
  return (
    <>
      <div class="line">
        <Name of={obstacle} />
        <span class="figure">{cost(obstacle)}</span>
      </div>
      <div class="line small">
        <span class="name">{dotted(obstacle.title, place(obstacle))}</span>
        {totals && blocked > 0 && <span>{percent(blocked, weight(tallyOf(totals, "cold")))} of cold</span>}
      </div>
    </>
  );
}

export function FunctionListRow({ func }: { func: FunctionRow }) {
  return (
    <>
      <div class="line">
        <Name of={func} />
        {func.clones > 0 && <span class="figure">{plural(func.clones, "clone")}</span>}
      </div>
      <div class="line small">
        <span class="name">{func.file ? <Place of={func} /> : func.function}</span>
      </div>
    </>
  );
}
