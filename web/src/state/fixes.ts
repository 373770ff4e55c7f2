// The remedies for the build on screen. A ticked one is assumed, like an obstacle.

import { computed } from "@preact/signals";
import type { Remedy } from "../api/views";
import { query } from "./query";
import { forNewAnalysis } from "./selection";
import { overview, result } from "./session";
import { go, view } from "./view";

const LISTED_BLOCKED = 10;

/** Remedies need the profile, and something cold in it. */
export const canBeFixed = computed(
  () => overview.value?.claim.evidence !== "code" && overview.value?.nothingCold === undefined,
);

/** The remedies are those of the build, whatever the result assumes. */
const basis = computed(() => result.value && JSON.stringify({ ...result.value.request, assume: [] }));

/** To tick a remedy is to allow it, which may make others worth having. An obstacle's id has a colon. */
export const fixes = query(
  "fixes",
  () => {
    const { main, assume } = view.value;
    const allow = assume.filter((id) => !id.includes(":"));
    return main === "fixes" && canBeFixed.value ? { allow, top: LISTED_BLOCKED } : undefined;
  },
  basis,
);

export function isTicked({ id, status }: Remedy): boolean {
  return status === "in-use" || view.value.assume.includes(id);
}

/** Other remedies make other code, in which an obstacle or an allocation may have another key. */
export function tick(ids: string[]) {
  go({ ...forNewAnalysis(), allocation: undefined, obstacle: undefined, whatIf: undefined, assume: ids });
}
