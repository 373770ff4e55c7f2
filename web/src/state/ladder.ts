// The way to more hints: the build as it is, with the fixes, and with the best plan.

import { computed, effect, signal } from "@preact/signals";
import { BEST_PLAN } from "../api/options";
import type { Rung } from "../api/views";
import { after } from "./drawings";
import { effectiveOptions } from "./options";
import { query } from "./query";
import { forNewAnalysis } from "./selection";
import { result } from "./session";
import { go, view } from "./view";

const CALM_MS = 200;

/** The ladder is that of the files and their options, whichever rung is on screen. */
const basis = computed(() => {
  if (!result.value) return undefined;
  const { source, overview, request } = result.value;
  const { [BEST_PLAN]: _, ...options } = request.options ?? {};
  return JSON.stringify([source.name, overview.inputs, options]);
});

/** The basis that has stood for a moment with its drawing. The search would hold up both that and the next result. */
const settled = signal<string | undefined>(undefined);
effect(() => {
  const shown = basis.value;
  if (after.picture.value.pending) return;
  const timer = setTimeout(() => {
    settled.value = shown;
  }, CALM_MS);
  return () => clearTimeout(timer);
});

/** The basis for which the user has asked for a long search. */
const searched = signal<string | undefined>(undefined);

export const ladder = query(
  "ladder",
  () => (settled.value === basis.value ? { evenIfSlow: searched.value === basis.value } : undefined),
  basis,
);

export function searchForFixes() {
  searched.value = basis.peek();
}

/** The rung that the page shows, if it shows one. */
export const shownRung = computed(() => {
  const { assume } = view.value;
  return ladder.value.value?.rungs.find(
    ({ remedies, bestPlan }) =>
      bestPlan === Boolean(effectiveOptions.value[BEST_PLAN]) &&
      remedies.length === assume.length &&
      remedies.every(({ id }) => assume.includes(id)),
  );
});

/** Whether the panel on how to build the shown rung is open. */
export const explainsRung = signal(false);

/** Without a plan, the build's own is shown. */
function show(assume: string[], bestPlan?: boolean) {
  const { [BEST_PLAN]: _, ...others } = view.peek().options;
  go({
    ...forNewAnalysis(),
    // Other remedies make other code, in which an obstacle or an allocation may have another key.
    allocation: undefined,
    obstacle: undefined,
    whatIf: undefined,
    options: bestPlan === undefined ? others : { ...others, [BEST_PLAN]: bestPlan },
    assume,
  });
}

export function showAsBuilt() {
  show([]);
  explainsRung.value = false;
}

export function showRung({ remedies, bestPlan, what }: Rung) {
  if (what === undefined) return showAsBuilt();
  const ids = remedies.map(({ id }) => id);
  show(ids, bestPlan);
  explainsRung.value = true;
}
