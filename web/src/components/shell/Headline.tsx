import type { Change, Overview, Totals } from "../../api/views";
import { amount, amountAndContexts, plural, signed } from "../../format";
import { showList } from "../../state/selection";
import { hintedShare, PART_WORDS, tallyOf } from "../../totals";

const PARTS = [
  { part: "hinted", filter: "hinted", about: "Cold, and sure to reach a cold hint" },
  { part: "dependent", filter: "at-risk", about: "Cold, and hinted from some callers only" },
  { part: "missed", filter: "missed", about: "Cold, and never hinted" },
  { part: "unknown", filter: "unknown", about: "Cold, and the build does not show its hint" },
  { part: "wrong", filter: "wrong", about: "Not cold, yet sure to reach a cold hint" },
  { part: "maybeWrong", filter: "maybe-wrong", about: "Not cold, yet hinted from some callers" },
] as const;

/** The outcomes that occur. That nothing is wrongly hinted is worth saying too. */
function Outcomes({ totals, built }: { totals: Totals; built: boolean }) {
  return (
    <p class="outcomes">
      {PARTS.map(({ part, filter, about }) => {
        const tally = tallyOf(totals, part);
        const occurs = tally.contexts > 0;
        if (!occurs && part !== "wrong") return null;
        const harmful = part === "wrong" || part === "maybeWrong";
        return (
          <button
            type="button"
            key={part}
            class={`plain ${!occurs ? "muted" : harmful ? "harm" : ""}`}
            title={`${about}: ${amountAndContexts(tally)}`}
            onClick={() => showList("allocations", filter, filter)}
          >
            {occurs && part !== "maybeWrong" && <span class={`swatch paint-${part}`} />}
            <b>{amount(tally)}</b> {PART_WORDS[part]}
          </button>
        );
      })}
      <button type="button" class="plain muted" onClick={() => showList("functions", "cloned")}>
        {plural(totals.functionClones, "function clone")}
        {built && " in the build"}
      </button>
    </p>
  );
}

function SinceLastRun({ change: { before, gained, lost }, totals }: { change: Change; totals: Totals }) {
  const clones = totals.functionClones - before.functionClones;
  const was =
    before.coldContexts > 0 ? `${hintedShare(before)} of ${amount(tallyOf(before, "cold"))}` : "nothing cold";
  const moved = Object.entries({ "+": gained, "−": lost })
    .filter(([, { contexts }]) => contexts > 0)
    .map(([sign, tally]) => sign + amount(tally));
  return (
    <p class="since">
      Last run: {was} ·{" "}
      <b>
        {moved.length > 0 ? `${moved.join(", ")} hinted` : "same hints"}
        {clones !== 0 && ` · ${signed(clones)} ${Math.abs(clones) === 1 ? "clone" : "clones"}`}
      </b>
    </p>
  );
}

export function Headline({ overview: { claim, totals, hasSizes, change } }: { overview: Overview }) {
  const cold = tallyOf(totals, "cold");
  return (
    <section class="headline" aria-label="Result">
      <div class="claim">
        <h2 aria-live="polite">
          {claim.breakage && <span class="breakage harm">{claim.breakage}</span>}
          {cold.contexts > 0 ? (
            <>
              {claim.before} <b>{hintedShare(totals)}</b> of{" "}
              {hasSizes ? `${amount(cold)} of cold memory` : plural(cold.contexts, "cold context")}{" "}
              {claim.after}
            </>
          ) : (
            "Nothing is cold"
          )}
        </h2>
        {change && <SinceLastRun change={change} totals={totals} />}
        <Outcomes totals={totals} built={claim.evidence === "audit"} />
      </div>
      {claim.caveat && cold.contexts > 0 && <p class="caveat muted">{claim.caveat}</p>}
    </section>
  );
}
