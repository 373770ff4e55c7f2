import type { Totals } from "../../api/views";
import { weight } from "../../format";
import { tallyOf } from "../../totals";

/** What became of the cold memory, and the harm done. The text beside it says the same. */
export function OutcomeBar({ totals }: { totals: Totals }) {
  const parts = (["hinted", "dependent", "missed", "unknown", "wrong"] as const)
    .map((part) => ({ part, size: weight(tallyOf(totals, part)) }))
    .filter(({ size }) => size > 0);
  return (
    <span class="outcome-bar" aria-hidden="true">
      {parts.map(({ part, size }) => (
        <span key={part} class={`paint-${part}`} style={{ flexGrow: size }} />
      ))}
    </span>
  );
}
