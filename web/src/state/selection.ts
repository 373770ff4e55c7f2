// What is selected, what the engine says about it, and the ways to select something else.

import { computed, effect } from "@preact/signals";
import type { Context, Obstacle } from "../api/views";
import { query } from "./query";
import { notice, result } from "./session";
import { amend, go, type Room, type View, view } from "./view";

export const allocationCall = computed(() => view.value.allocation ?? result.value?.top);

export const split = query("split", () => allocationCall.value);
export const contextDetail = query("context", () => view.value.context);
export const functionDetail = query("function", () =>
  view.value.scope === "function" ? view.value.func : undefined,
);
export const whatIf = query("whatIf", () => view.value.whatIf);

export const selectedObstacle = computed(() =>
  split.value.value?.obstacles.find(({ id }) => id === view.value.obstacle),
);

/** Only one thing within an allocation is selected at a time. */
const NOTHING = {
  item: undefined,
  side: "after",
  context: undefined,
  copy: undefined,
  obstacle: undefined,
  whatIf: undefined,
} satisfies Partial<View>;

/** Node ids and steps belong to one drawing of one analysis. */
const NEW_DRAWING = { ...NOTHING, show: [], all: false, step: undefined } satisfies Partial<View>;

/** A context's own drawing can't outlast its selection. */
function scopeWithoutContext(): View["scope"] {
  const { scope } = view.peek();
  return scope === "context" ? "allocation" : scope;
}

export function showList(tab: View["tab"], filter?: string, sort?: string) {
  go({ tab, filter, sort, thresholds: false, whole: false });
}

export function selectAllocation(allocation: number) {
  go({ ...NEW_DRAWING, scope: "allocation", allocation });
}

export function selectFunction(func: number) {
  go({ ...NEW_DRAWING, scope: "function", func });
}

export function selectScope(scope: View["scope"]) {
  go({ scope, item: undefined, show: [], all: false, step: undefined });
}

/** Shows an obstacle in the given allocation, or else in the selected one. */
export function selectObstacle(obstacle: string, allocation = allocationCall.peek()) {
  const sameDrawing = allocation === allocationCall.peek() && view.peek().scope === "allocation";
  go({
    ...(sameDrawing ? NOTHING : NEW_DRAWING),
    scope: "allocation",
    panel: "reasons",
    allocation,
    obstacle,
  });
}

export function selectCopy(copy: number) {
  const again = view.peek().copy === copy;
  go({ ...NOTHING, scope: scopeWithoutContext(), panel: "contexts", copy: again ? undefined : copy });
}

/** The copy or obstacle that narrows the table of contexts stays. */
export function selectContext({ id }: Context) {
  go({ item: undefined, whatIf: undefined, context: id });
}

export function selectItem(item: string, side: View["side"], room: Room | undefined) {
  go({ item, side, room, whatIf: undefined });
}

export function clearSelection() {
  go({ ...NOTHING, scope: scopeWithoutContext() });
}

export function expand(nodes: number[]) {
  go({ item: undefined, show: [...new Set([...view.peek().show, ...nodes])] });
}

export function askWhatIf({ id }: Obstacle) {
  go({ ...NOTHING, scope: scopeWithoutContext(), obstacle: id, whatIf: id });
}

/** Runs again with other options or assumptions. What belongs to one analysis alone is let go. */
export function reanalyse(change: Partial<View>) {
  go({ ...NEW_DRAWING, scope: scopeWithoutContext(), ...change });
}

/** Runs again with these obstacles taken as resolved. */
export function assume(ids: string[]) {
  reanalyse({ allocation: allocationCall.peek(), assume: ids });
}

// A selection may come from a link, or from another analysis, and name something that this one lacks.
for (const [noun, answer, without] of [
  ["allocation", split, { allocation: undefined }],
  ["function", functionDetail, { func: undefined }],
  ["context", contextDetail, {}],
] as const) {
  effect(() => {
    if (!answer.value.refused) return;
    notice.value = { text: `The ${noun} that was selected is not in this result.` };
    amend({ ...NEW_DRAWING, scope: "allocation", ...without });
  });
}
