// Numbers and places as people read them.

import type { Fault } from "./api/requests";
import type { Obstacle, Tally } from "./api/views";
import { overview } from "./state/session";
import { bytes, count, plural } from "./wording";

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

/** What an obstacle costs: the first of missed, wrong, at risk and maybe wrong that it has. */
export function cost({ coldContexts, coldBytes, atRisk, wrong, maybeWrong, unknown }: Obstacle): string {
  if (unknown.contexts > 0) return `${amount(unknown)} unknown`;
  if (coldContexts > 0) return amount({ contexts: coldContexts, bytes: coldBytes });
  if (wrong.contexts > 0) return `${amount(wrong)} wrong`;
  if (atRisk.contexts === 0 && maybeWrong.contexts > 0) return `${amount(maybeWrong)} maybe wrong`;
  return `${amount(atRisk)} at risk`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence({ file, place, problem }: Fault): string {
  const text = `${[file, place, problem].filter(Boolean).join(": ")}.`;
  return file ? text : capitalized(text);
}
