import type { Change, Overview, Totals } from "../../api/views";
import { amount, amountAndContexts, plural, signed } from "../../format";
import { showList } from "../../state/selection";
import { hintedShare, tallyOf } from "../../totals";
import { OutcomeBar } from "../common/OutcomeBar";

const PARTS = [
  { part: "hinted", label: "hinted", filter: "hinted", about: "Cold, and sure to reach a cold hint" },
  {
    part: "dependent",
    label: "at risk",
    filter: "at-risk",
    about: "Cold, and hinted from some callers only",
  },
  { part: "missed", label: "missed", filter: "missed", about: "Cold, and never hinted" },
  {
    part: "unknown",
    label: "unknown",
    filter: "unknown",
    about: "Cold, and the build does not show its hint",
  },
  {
    part: "wrong",
    label: "wrongly hinted",
    filter: "wrong",
    about: "Not cold, yet sure to reach a cold hint",
  },
] as const;

function Outcomes({ totals }: { totals: Totals }) {
  const maybeWrong = tallyOf(totals, "maybeWrong");
  return (
    <div class="outcomes">
      <OutcomeBar totals={totals} />
      <div class="outcome-keys">
        {PARTS.map(({ part, label, filter, about }) => {
          const tally = tallyOf(totals, part);
          if (part === "unknown" && tally.contexts === 0) return null;
          const harmful = part === "wrong" && tally.contexts > 0;
          return (
            <button
              type="button"
              key={part}
              class={harmful ? "plain harm" : "plain"}
              title={`${about}: ${amountAndContexts(tally)}`}
              onClick={() => showList("allocations", filter, filter)}
            >
              <span class={`swatch paint-${part}`} />
              <b>{amount(tally)}</b> {label}
              {part === "wrong" && maybeWrong.contexts > 0 && ` (${amount(maybeWrong)} may be)`}
            </button>
          );
        })}
      </div>
    </div>
  );
}

function SinceLastRun({ change: { before, gained, lost }, totals }: { change: Change; totals: Totals }) {
  const clones = totals.functionClones - before.functionClones;
  const was =
    before.coldContexts > 0 ? `${hintedShare(before)} of ${amount(tallyOf(before, "cold"))}` : "nothing cold";
  return (
    <p class="since">
      <span class="muted">Last run: {was}</span>
      <span>
        {gained.contexts + lost.contexts === 0 ? "Same hints" : `+${amount(gained)}, −${amount(lost)} hinted`}
        {clones !== 0 && ` · ${signed(clones)} ${Math.abs(clones) === 1 ? "clone" : "clones"}`}
      </span>
    </p>
  );
}

export function Headline({
  overview: { claim, totals, hasSizes, obstacleCount, change },
}: {
  overview: Overview;
}) {
  const cold = tallyOf(totals, "cold");
  return (
    <section class="headline" aria-label="Result">
      <div class="claim">
        <h2 aria-live="polite">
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
        <p class="muted">
          <button type="button" class="plain" onClick={() => showList("functions", "cloned")}>
            {plural(totals.functionClones, "function clone")}
          </button>
          {" · "}
          <button type="button" class="plain" onClick={() => showList("obstacles")}>
            {plural(obstacleCount, "obstacle")}
          </button>
        </p>
      </div>
      <Outcomes totals={totals} />
      {change && <SinceLastRun change={change} totals={totals} />}
      {claim.caveat && cold.contexts > 0 && <p class="caveat muted">{claim.caveat}</p>}
    </section>
  );
}
