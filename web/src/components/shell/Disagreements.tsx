import { signal } from "@preact/signals";
import type { Disagreement, Prediction } from "../../api/views";
import { amount } from "../../format";
import { query } from "../../state/query";
import { selectContext } from "../../state/selection";
import { overview } from "../../state/session";
import { view } from "../../state/view";
import { More } from "../common/More";
import { Name, Place } from "../common/Name";
import { HintTag, OutcomeTag } from "../common/Tags";

const AT_A_TIME = 50;

/** How many rows are asked for. None is, until the list is opened. */
const limit = signal(0);
const disagreements = query("disagreements", () =>
  limit.value > 0 && overview.value?.predicted ? { offset: 0, limit: limit.value } : undefined,
);

function Row({ row }: { row: Disagreement }) {
  return (
    <li>
      <button
        type="button"
        class="plain"
        aria-pressed={view.value.context === row.key}
        onClick={() => selectContext(row, row.allocationKey)}
      >
        <span class="figure">{amount(row)}</span>
        <OutcomeTag outcome={row.outcome} />
        <span>
          <Name of={row.at} /> <span class="muted">from</span> <Name of={row.from} /> <Place of={row.from} />
        </span>
        <span>
          <span class="muted">predicted</span> <HintTag hint={row.predicted} />{" "}
          <span class="muted">built</span> <HintTag hint={row.hint} />
        </span>
      </button>
    </li>
  );
}

/** Where the build differs from what its objects predict. */
export function Disagreements({ predicted: { onlyBuilt, onlyPredicted, text } }: { predicted: Prediction }) {
  if (onlyBuilt.contexts + onlyPredicted.contexts === 0) return <p class="disagreements muted">{text}</p>;
  const { rows = [], total = 0 } = disagreements.value.value ?? {};
  const toggle = (event: Event) => {
    limit.value = (event.currentTarget as HTMLDetailsElement).open ? Math.max(limit.value, AT_A_TIME) : 0;
  };
  const showMore = () => {
    limit.value += AT_A_TIME;
  };
  return (
    <details class="disagreements" onToggle={toggle}>
      <summary>{text}</summary>
      <ul aria-label="Not as predicted">
        {rows.map((row) => (
          <Row key={row.key} row={row} />
        ))}
        <More shown={rows.length} all={total} onOpen={showMore} />
      </ul>
    </details>
  );
}
