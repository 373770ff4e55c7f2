import type { Overview, Rung } from "../../api/views";
import { amount, dotted, hintedShare, plural } from "../../format";
import { ladder, searchForFixes, shownRung, showRung } from "../../state/ladder";
import { tallyOf } from "../../totals";
import { Choice } from "../common/Choice";
import { FaultText } from "../common/FaultText";

function figures({ totals }: Rung): string {
  const wrong = tallyOf(totals, "wrong");
  return dotted(
    hintedShare(totals),
    plural(totals.functionClones, "clone"),
    wrong.contexts > 0 ? `${amount(wrong)} wrongly hinted` : "",
  );
}

/** The way to more hints. A click on a rung shows the whole page as if the program were built that way. */
export function Ladder({ overview }: { overview: Overview }) {
  if (overview.totals.coldContexts === 0) return null;
  const { value, error, pending } = ladder.value;
  const rungs = value?.rungs ?? [];
  const isBusy = !error && (pending || !value);
  return (
    <section class="ladder" aria-label="Ways to get more hints" aria-busy={isBusy}>
      {value && (
        <Choice
          label="Build"
          look="segments"
          alternatives={rungs.map((rung) => ({
            value: rung.name,
            label: rung.name,
            badge: figures(rung),
            title: rung.price && `Price: ${rung.price}`,
          }))}
          chosen={shownRung.value?.name ?? ""}
          onChoose={(chosen) => rungs.filter(({ name }) => name === chosen).forEach(showRung)}
        />
      )}
      {value?.unsearched && (
        <button type="button" class="accent" aria-disabled={isBusy} onClick={searchForFixes}>
          Try the fixes
        </button>
      )}
      <p class="muted" title={value?.note}>
        {error ? <FaultText fault={error} /> : isBusy ? "Looking for ways to get more hints…" : value?.note}
      </p>
    </section>
  );
}
