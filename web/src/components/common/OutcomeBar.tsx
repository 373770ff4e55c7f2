import { PARTS } from "../../api/tables";
import type { Totals } from "../../api/views";
import { weight } from "../../format";
import { tallyOf } from "../../totals";

/** What became of the cold memory, and the harm done. The text beside it says the same. */
export function OutcomeBar({ totals }: { totals: Totals }) {
  const parts = PARTS.map((part) => ({ ...part, size: weight(tallyOf(totals, part.name)) })).filter(
    ({ size }) => size > 0,
  );
  return (
    <span class="outcome-bar" aria-hidden="true">
      {parts.map(({ name, paint, size }) => (
        <span key={name} class={paint} style={{ flexGrow: size }} />
      ))}
    </span>
  );
}
