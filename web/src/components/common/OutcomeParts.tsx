import type { Outcome, OutcomePart } from "../../api/views";
import { amount } from "../../format";

/** The others are called by their names, without the hyphens. */
const WORDS: Partial<Record<Outcome, string>> = { "caller-dependent": "at risk", unhinted: "not cold" };

export function partText({ outcome, ...tally }: OutcomePart): string {
  return `${amount(tally)} ${WORDS[outcome] ?? outcome.replaceAll("-", " ")}`;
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
