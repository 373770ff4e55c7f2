// Where the cold memory goes: a stream from the profile to the hint, with the loss at each step.

import { LOSSES_TITLE } from "../../api/tables";
import type { Loss, Overview, Tally } from "../../api/views";
import { amount, amountAndContexts, capitalized, plural, weight } from "../../format";
import { showList } from "../../state/selection";
import { overview } from "../../state/session";
import { view } from "../../state/view";
import { NO_TALLY, sum, tallyOf, wordsFor } from "../../totals";

/** The filters of the list of obstacles. */
export function stageFilters(): Record<string, string> {
  const stages = overview.value?.losses.map(({ stage }) => [stage, capitalized(stage)]) ?? [];
  return { "": "All steps", ...Object.fromEntries(stages) };
}

interface StepProps {
  title: string;
  figure: string;
  detail?: string;
  whole: Tally;
  /** By paint, from the bottom up. */
  stream: Record<string, Tally>;
}

function Step({ title, figure, detail, whole, stream }: StepProps) {
  const parts = Object.entries(stream).filter(([, { contexts }]) => contexts > 0);
  return (
    <>
      <span class="stream" aria-hidden="true">
        {parts.map(([paint, tally]) => (
          <i
            key={paint}
            class={`paint-${paint}`}
            style={{ "--share": weight(tally) / (weight(whole) || 1) }}
          />
        ))}
      </span>
      <span class="loss-words">
        <span>{title}</span> <b>{figure}</b> <small>{detail}</small>
      </span>
    </>
  );
}

function LossStep({ loss, whole }: { loss: Loss; whole: Tally }) {
  const { stage, left, missed, atRisk, unknown = NO_TALLY, obstacles, unseen } = loss;
  const lost = sum([missed, atRisk, unknown]);
  const about = Object.entries({
    [wordsFor("caller-dependent")]: atRisk,
    [wordsFor("missed")]: missed,
    [wordsFor("unknown")]: unknown,
    "left after this step": left,
  })
    .filter(([, { contexts }]) => contexts > 0)
    .map(([words, tally]) => `${amountAndContexts(tally)} ${words}`);
  if (unseen)
    about.push(
      "These files do not show all that this step loses. To see it, open the profile together with the code that was compiled with it.",
    );
  const step = (
    <Step
      title={capitalized(stage)}
      figure={lost.contexts > 0 ? `−${amount(lost)}` : unseen ? "not visible" : "no loss"}
      detail={obstacles > 0 ? plural(obstacles, "obstacle") : ""}
      whole={whole}
      stream={{ flow: left, dependent: atRisk, untold: unknown, missed }}
    />
  );
  const shared = { class: lost.contexts > 0 ? "loss" : "loss muted", title: about.join("\n") };
  if (obstacles === 0) return <div {...shared}>{step}</div>;
  const listed = view.value.tab === "obstacles" && view.value.filter === stage;
  return (
    <button
      type="button"
      {...shared}
      aria-pressed={listed}
      onClick={() => showList("obstacles", listed ? "" : stage)}
    >
      {step}
    </button>
  );
}

export function Losses({ overview: { totals, losses } }: { overview: Overview }) {
  const [cold, hinted] = [tallyOf(totals, "cold"), tallyOf(totals, "hinted")];
  if (cold.contexts === 0) return null;
  return (
    <section class="loss-strip" aria-label={LOSSES_TITLE}>
      <ol class="losses">
        <li class="loss">
          <Step title="Cold" figure={amount(cold)} whole={cold} stream={{ flow: cold }} />
        </li>
        {losses.map((loss) => (
          <li key={loss.stage}>
            <LossStep loss={loss} whole={cold} />
          </li>
        ))}
        <li class="loss">
          <Step title="Hinted" figure={amount(hinted)} whole={cold} stream={{ hinted }} />
        </li>
      </ol>
    </section>
  );
}
