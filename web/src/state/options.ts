// The engine's options. It is sent only those that the user has set, and chooses the others itself.

import { computed, signal } from "@preact/signals";
import { ACCESS_BUDGET, DENSITY, LIFETIME } from "../api/options";
import type { Options } from "../api/views";
import { forNewAnalysis } from "./selection";
import { overview, problem } from "./session";
import { go, view } from "./view";

/** What was asked for shows at once, and the result follows. */
export const effectiveOptions = computed<Options>(() => ({
  ...overview.value?.options,
  ...view.value.options,
}));

/** Counts the resets, after which the fields forget what was typed. */
export const resets = signal(0);

function choose(options: Options) {
  go({ ...forNewAnalysis(), options });
}

/** Runs again with some options changed. One that is given its default value is set all the same. */
export function setOptions(changed: Options) {
  const kept = { ...view.peek().options };
  // A budget and thresholds replace each other.
  if (DENSITY in changed && ACCESS_BUDGET in kept) {
    kept[LIFETIME] = effectiveOptions.peek()[LIFETIME] ?? 0;
    delete kept[ACCESS_BUDGET];
  }
  if (ACCESS_BUDGET in changed) {
    delete kept[LIFETIME];
    delete kept[DENSITY];
  }
  choose({ ...kept, ...changed });
}

export function unsetOption(name: string) {
  const { [name]: _, ...others } = view.peek().options;
  choose(others);
}

export function resetOptions() {
  problem.value = undefined;
  resets.value++;
  if (Object.keys(view.peek().options).length > 0) choose({});
}
