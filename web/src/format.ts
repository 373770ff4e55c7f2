// Numbers and places as people read them.

import type { Fault } from "./api/requests";
import type { Allocation, Obstacle, Tally, Totals } from "./api/views";
import { overview } from "./state/session";
import { costs, sum, tallyOf } from "./totals";
import { bytes, count, percent, place, plural } from "./wording";

export * from "./wording";

// No formatter is made ahead: the first one loads the locale's data, which would hold up the engine's start.

export function rounded(n: number): string {
  return n.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export function compact(n: number): string {
  return n.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 2 });
}

export function signed(n: number): string {
  return n < 0 ? `−${count(-n)}` : `+${count(n)}`;
}

export function dotted(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** Bytes, or contexts if the input has no sizes. */
export function weight(tally: Tally): number {
  return overview.value?.hasSizes ? tally.bytes : tally.contexts;
}

export function amount(tally: Tally): string {
  return overview.value?.hasSizes ? bytes(tally.bytes) : plural(tally.contexts, "context");
}

export function amountAndContexts(tally: Tally): string {
  const contexts = plural(tally.contexts, "context");
  return overview.value?.hasSizes ? `${bytes(tally.bytes)} in ${contexts}` : contexts;
}

export function hintedShare(totals: Totals): string {
  return percent(weight(tallyOf(totals, "hinted")), weight(tallyOf(totals, "cold")));
}

/** All that an obstacle costs, which is what it is ranked by. */
export function costAmount(obstacle: Obstacle): string {
  return amount(sum(costs(obstacle)));
}

export function costWords(obstacle: Obstacle): string {
  const [first, ...others] = costs(obstacle);
  return first && others.length === 0 ? first.words : "at stake";
}

export function cost(obstacle: Obstacle): string {
  return `${costAmount(obstacle)} ${costWords(obstacle)}`;
}

export function costInParts(obstacle: Obstacle): string {
  return costs(obstacle)
    .map((part) => `${amount(part)} ${part.words}`)
    .join(", ");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence({ file, place, problem }: Fault): string {
  const text = `${[file, place, problem].filter(Boolean).join(": ")}.`;
  return file ? text : capitalized(text);
}

/** How a site comes to allocate, as words that follow its place. It is Allocation.Qualifier in Go. */
export function qualifier({ inlinedInto, via, type, distinction }: Allocation): string {
  const words = [inlinedInto && ` in ${inlinedInto}`, via && ` via ${via}`, type && ` for ${type}`];
  return [...words, distinction && `, ${distinction}`].join("");
}

/** The user's nearest line, as words that follow an obstacle's place. It is Obstacle.Qualifier in Go. */
export function obstacleQualifier({ distinction, near }: Obstacle): string {
  const line = near && place(near) && ` (${place(near)})`;
  return [distinction && `, ${distinction}`, near && `, called from ${near.name}${line}`].join("");
}
