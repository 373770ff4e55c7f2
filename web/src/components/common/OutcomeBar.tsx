import type { Tally, Totals } from "../../api/views";
import { weight } from "../../format";

const PREFIXES = {
  cold: "cold",
  hinted: "hintedCold",
  dependent: "callerDependentCold",
  missed: "missedCold",
  wrong: "wronglyHinted",
  maybeWrong: "maybeWronglyHinted",
} as const;

export function tallyOf(totals: Totals, part: keyof typeof PREFIXES): Tally {
  return { contexts: totals[`${PREFIXES[part]}Contexts`], bytes: totals[`${PREFIXES[part]}Bytes`] };
}

/** What became of the cold memory, and the harm done. The text beside it says the same. */
export function OutcomeBar({ totals }: { totals: Totals }) {
  const parts = (["hinted", "dependent", "missed", "wrong"] as const)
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
