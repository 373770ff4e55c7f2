import { ALLOCATED_LABEL, PARTS } from "../../api/tables";
import type { Change, Overview, Totals } from "../../api/views";
import { amount, amountAndContexts, hintedShare, plural, signed } from "../../format";
import { showList } from "../../state/selection";
import { isAudit } from "../../state/session";
import { tallyOf } from "../../totals";
import { withWholeFlags } from "../common/FaultText";
import { Weight } from "./Weight";

/** The outcomes that occur. That nothing is wrongly hinted is worth saying too. */
function Outcomes({ totals }: { totals: Totals }) {
  return (
    <p class="outcomes">
      {PARTS.map(({ name, words, about, paint, harmful }) => {
        const tally = tallyOf(totals, name);
        const occurs = tally.contexts > 0;
        if (!occurs && name !== "wrong") return null;
        return (
          <button
            type="button"
            key={name}
            class={`plain ${!occurs ? "muted" : harmful ? "harm" : ""}`}
            title={`${about}: ${amountAndContexts(tally)}`}
            onClick={() => showList("allocations", name, name)}
          >
            {occurs && <span class={`swatch ${paint}`} />}
            <b>{amount(tally)}</b> {words}
          </button>
        );
      })}
      <button type="button" class="plain muted" onClick={() => showList("functions", "cloned")}>
        {plural(totals.functionClones, "function clone")}
        {isAudit.value && " in the build"}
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
      Previous result: {was} ·{" "}
      <b>
        {moved.length > 0 ? `${moved.join(", ")} hinted` : "same hints"}
        {clones !== 0 && ` · ${signed(clones)} ${Math.abs(clones) === 1 ? "clone" : "clones"}`}
      </b>
    </p>
  );
}

export function Headline({ overview: { claim, totals, hasSizes, change, live } }: { overview: Overview }) {
  const cold = tallyOf(totals, "cold");
  // As in Claim.Share, a bound is rounded up and needs no sign.
  const share = claim.before
    ? hintedShare(totals).replace(">99", "100").replace("<", "")
    : hintedShare(totals);
  const caveat = [claim.caveat, claim.worthNote].filter(Boolean).join(" ");
  return (
    <section class="headline" aria-label="Result">
      <div class="claim">
        <h2 aria-live="polite">
          {claim.breakage && <span class="breakage harm">{claim.breakage}</span>}
          {cold.contexts > 0 ? (
            <>
              {claim.worth && <span class="worth">{claim.worth} </span>}
              {claim.worth && `${ALLOCATED_LABEL} `}
              {claim.before} <b>{share}</b> of{" "}
              {hasSizes ? `${amount(cold)} of cold memory` : plural(cold.contexts, "cold context")}{" "}
              {claim.after}
            </>
          ) : (
            "Nothing is cold"
          )}
        </h2>
        {change && <SinceLastRun change={change} totals={totals} />}
        {live && !live.tooShort && <Weight />}
        <Outcomes totals={totals} />
      </div>
      {caveat && cold.contexts > 0 && <p class="caveat muted">{withWholeFlags(caveat)}</p>}
    </section>
  );
}
