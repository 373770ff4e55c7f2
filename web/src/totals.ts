import type { Tally, Totals } from "./api/views";
import { percent, weight } from "./format";

const PREFIXES = {
  cold: "cold",
  hinted: "hintedCold",
  dependent: "callerDependentCold",
  missed: "missedCold",
  unknown: "unknownCold",
  wrong: "wronglyHinted",
  maybeWrong: "maybeWronglyHinted",
} as const;

export type Part = keyof typeof PREFIXES;

export const PART_WORDS: Record<Part, string> = {
  cold: "cold",
  hinted: "hinted",
  dependent: "at risk",
  missed: "missed",
  unknown: "unknown",
  wrong: "wrongly hinted",
  maybeWrong: "maybe wrongly hinted",
};

export function tallyOf(totals: Totals, part: Part): Tally {
  return { contexts: totals[`${PREFIXES[part]}Contexts`], bytes: totals[`${PREFIXES[part]}Bytes`] };
}

export function hintedShare(totals: Totals): string {
  return percent(weight(tallyOf(totals, "hinted")), weight(tallyOf(totals, "cold")));
}
