// LLVM's plan beside the best one.

import { effect, signal } from "@preact/signals";
import { BEST_PLAN } from "../api/options";
import { after } from "./drawings";
import { setOptions, unsetOption } from "./options";
import { query } from "./query";
import { result } from "./session";

const CALM_MS = 200;

/** The result that has stood for a moment with its drawing. Planning would hold up both that and the next result. */
const settled = signal<unknown>(undefined);
effect(() => {
  const shown = result.value;
  if (after.picture.value.pending) return;
  const timer = setTimeout(() => {
    settled.value = shown;
  }, CALM_MS);
  return () => clearTimeout(timer);
});

export const plans = query("plans", () => (settled.value === result.value ? null : undefined));

export function showPlan(plan: "llvm" | "best") {
  if (plan === "best") setOptions({ [BEST_PLAN]: true });
  else unsetOption(BEST_PLAN);
}
