// The rows of the sidebar's three lists.

import { PARTS } from "../../api/tables";
import type { Allocation, FunctionRow, Obstacle } from "../../api/views";
import {
  amount,
  costAmount,
  costInParts,
  costWords,
  count,
  dotted,
  hintedShare,
  obstacleQualifier,
  percent,
  place,
  plural,
  qualifier,
  weight,
} from "../../format";
import { overview } from "../../state/session";
import { view } from "../../state/view";
import { costs, tallyOf, wordsFor } from "../../totals";
import { Name, Place } from "../common/Name";
import { OutcomeBar } from "../common/OutcomeBar";
import { alone, Change } from "../compare/Change";

function Verdict({ allocation: { totals, hintedAtMatching } }: { allocation: Allocation }) {
  if (totals.wronglyHintedContexts > 0) {
    return (
      <span class="harm">
        {amount(tallyOf(totals, "wrong"))} {wordsFor("wrongly-hinted")}
      </span>
    );
  }
  if (totals.coldContexts === 0) return <span>{weight(totals) > 0 && amount(totals)} not cold</span>;
  // A hint from matching can still be lost later.
  const kept = hintedAtMatching === "cold" && totals.hintedColdContexts === totals.coldContexts;
  return <span>{kept ? "needs no clone" : `${hintedShare(totals)} hinted`}</span>;
}

/** What the row is sorted by. In the order of names, what it is listed for. */
function leadingFigure({ totals, copies, atStake }: Allocation): [string, string] | undefined {
  const { sort = "", filter = "" } = view.value;
  const chosen = sort === "name" ? filter : sort;
  const part = PARTS.find(({ name }) => name === chosen);
  const cold = tallyOf(totals, "cold");
  if (chosen === "copies") return [count(copies), copies === 1 ? "copy" : "copies"];
  if (chosen === "unknown")
    return [amount({ contexts: totals.unknownContexts, bytes: totals.unknownBytes }), "unknown"];
  if (part) return [amount(tallyOf(totals, part.name)), part.words];
  if (chosen === "cold") return [amount(cold), "cold"];
  if (atStake.contexts > 0 && amount(atStake) !== amount(cold)) return [amount(atStake), "at stake"];
  return cold.contexts > 0 ? [amount(cold), "cold"] : undefined;
}

export function AllocationRow({ allocation }: { allocation: Allocation }) {
  const figure = leadingFigure(allocation);
  const { totals, copies, via, inlinedInto, type, distinction, change } = allocation;
  const where = inlinedInto ? `in ${inlinedInto}` : place(allocation);
  const how = copies > 1 ? `${copies} copies` : via;
  const cold = totals.coldContexts > 0;
  return (
    <>
      <div class="line">
        <span class="name">
          <Name of={allocation} /> <span class="muted">{type}</span>
        </span>
        {change?.text ? (
          <Change of={change} />
        ) : (
          figure && (
            <span class="figure">
              {figure[0]} <span class="small">{figure[1]}</span>
            </span>
          )
        )}
      </div>
      <div class="line small">
        <span class="name" title={qualifier(allocation).trim()}>
          {dotted(alone(change), distinction, where, how)}
        </span>
        <Verdict allocation={allocation} />
        {cold && <OutcomeBar totals={totals} />}
      </div>
    </>
  );
}

export function ObstacleRow({ obstacle }: { obstacle: Obstacle }) {
  const totals = overview.value?.liveTotals ?? overview.value?.totals;
  const missed = { contexts: obstacle.coldContexts, bytes: obstacle.coldBytes };
  const blocked = weight(missed);
  return (
    <>
      <div class="line">
        <Name of={obstacle} />
        {obstacle.change?.text ? (
          <Change of={obstacle.change} />
        ) : (
          <span class="figure" title={costInParts(obstacle)}>
            {costAmount(obstacle)} <span class="small">{costWords(obstacle)}</span>
          </span>
        )}
      </div>
      <div class="line small">
        <span class="name" title={place(obstacle) + obstacleQualifier(obstacle)}>
          {dotted(
            alone(obstacle.change),
            obstacle.title,
            obstacle.distinction,
            obstacle.near ? `from ${obstacle.near.name}` : place(obstacle),
          )}
        </span>
        {totals && blocked > 0 && obstacle.change?.status !== "went" && (
          <span>
            {costs(obstacle).length > 1
              ? `${amount(missed)} missed`
              : `${percent(blocked, weight(tallyOf(totals, "cold")))} of cold`}
          </span>
        )}
      </div>
    </>
  );
}

export function FunctionListRow({ func }: { func: FunctionRow }) {
  return (
    <>
      <div class="line">
        <Name of={{ ...func, name: func.name + (func.distinction ?? "") }} />
        {(func.clones > 0 || func.change) && (
          <span class="figure">{dotted(func.change?.text, plural(func.clones, "clone"))}</span>
        )}
      </div>
      <div class="line small">
        <span class="name">{func.file ? <Place of={func} /> : func.function}</span>
      </div>
    </>
  );
}
