import type { OutcomePart } from "../../api/views";
import { amount } from "../../format";
import { wordsFor } from "../../totals";

export function partText({ outcome, ...tally }: OutcomePart): string {
  return `${amount(tally)} ${wordsFor(outcome)}`;
}

/** What became of some memory. It is also the key to the icicle's colours. */
export function OutcomeParts({ parts }: { parts: OutcomePart[] }) {
  return (
    <span class="outcome-parts">
      {parts.map((part) => (
        <span key={part.outcome}>
          <i data-outcome={part.outcome} />
          {partText(part)}{" "}
        </span>
      ))}
    </span>
  );
}
