// The remedies for the build on screen. A ticked one is assumed, like an obstacle.

import { computed } from "@preact/signals";
import { BEST_PLAN } from "../api/options";
import type { Options, Remedy } from "../api/views";
import { query } from "./query";
import { forNewAnalysis } from "./selection";
import { hasProfile, overview, result } from "./session";
import { go, view } from "./view";

const LISTED_BLOCKED = 10;

/** Remedies need the profile, and something cold in it. */
export const canBeFixed = computed(() => hasProfile.value && overview.value?.nothingCold === undefined);

/** The remedies are those of the build, whatever the result assumes. */
const basis = computed(() => result.value && JSON.stringify({ ...result.value.request, assume: [] }));

/** They don't depend on the ticks, so that no row moves, changes or goes while the user chooses. */
export const fixes = query(
  "fixes",
  () => (view.value.main === "fixes" && canBeFixed.value ? { top: LISTED_BLOCKED } : undefined),
  basis,
);

/** An obstacle's id has a colon. */
export const ticked = computed(() => view.value.assume.filter((id) => !id.includes(":")));

export function isTicked({ id, status }: Remedy): boolean {
  return status === "in-use" || ticked.value.includes(id);
}

/** A remedy's figures count on those that it brings, so they are ticked with it. */
export function toggle({ id, brings = [] }: Pick<Remedy, "id" | "brings">) {
  const ids = ticked.peek();
  tick(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id, ...brings.map((fix) => fix.id)]);
}

/** Other remedies make other code, in which an obstacle or an allocation may have another key. */
export function tick(ids: string[]) {
  // Some inputs are tuned for the best plan unasked, and the page must show what the files give.
  const plan: Options = ids.length > 0 && fixes.peek().value?.bestPlan ? { [BEST_PLAN]: true } : {};
  go({
    ...forNewAnalysis(),
    allocation: undefined,
    obstacle: undefined,
    whatIf: undefined,
    options: { ...view.peek().options, ...plan },
    assume: [...new Set(ids)],
  });
}
