// Reads totals and obstacles by the parts that ccg/view lists.

import { PARTS, UNHINTED } from "./api/tables";
import type { Obstacle, Outcome, Tally, Totals } from "./api/views";

export type Part = (typeof PARTS)[number];

export const NO_TALLY: Tally = { contexts: 0, bytes: 0 };

export function partWith(outcome: Outcome): Part | typeof UNHINTED {
  return PARTS.find((part) => part.outcome === outcome) ?? UNHINTED;
}

export function wordsFor(outcome: Outcome): string {
  return partWith(outcome).words;
}

export function tallyOf(totals: Totals, name: Part["name"] | "cold"): Tally {
  const field = PARTS.find((part) => part.name === name)?.field ?? "cold";
  return { contexts: totals[`${field}Contexts`], bytes: totals[`${field}Bytes`] };
}

/** The parts of what an obstacle costs, each with the words for its outcome. */
export function costs({ coldContexts, coldBytes, atRisk, wrong, maybeWrong, unknown }: Obstacle) {
  const missed = { contexts: coldContexts, bytes: coldBytes };
  const tallies = { hinted: NO_TALLY, "at-risk": atRisk, missed, unknown, wrong, "maybe-wrong": maybeWrong };
  return PARTS.map(({ name, words }) => ({ ...tallies[name], words })).filter(({ contexts }) => contexts > 0);
}

export function sum(tallies: Tally[]): Tally {
  return tallies.reduce(
    (a, b) => ({ contexts: a.contexts + b.contexts, bytes: a.bytes + b.bytes }),
    NO_TALLY,
  );
}
