// What is selected, what the engine says about it, and the ways to select something else.

import { computed, effect } from "@preact/signals";
import type { Context, Obstacle, Owner } from "../api/views";
import { awaitsOther } from "./others";
import { query } from "./query";
import { notice, result } from "./session";
import { amend, go, type Room, type View, view } from "./view";

/** In a comparison, whether a key or an id is of something that only the old side has. */
export function isOldOnly(key: string | undefined): boolean {
  return key?.startsWith("old-") ?? false;
}

/** A link's selection may be of the side that is still missing, so it waits for that. */
const chosenAllocation = computed(() => (awaitsOther.value ? undefined : view.value.allocation));

/** The view holds keys, and requests take this analysis's numbers. */
const found = query("find", () => {
  if (awaitsOther.value) return undefined;
  const { allocation, context, func } = view.value;
  const own = isOldOnly(allocation) ? undefined : allocation;
  return own || func ? { allocation: own, context, function: func } : undefined;
});

export const finding = computed(() => found.value.pending ?? false);
export const allocationKey = computed(() => chosenAllocation.value ?? result.value?.top?.key);
export const allocationCall = computed(() => {
  const { value, asked } = found.value;
  if (isOldOnly(allocationKey.value)) return undefined;
  // Until its key is found, the last selection stays on screen.
  return chosenAllocation.value && (!value || asked?.allocation)
    ? value?.allocation
    : result.value?.top?.call;
});
export const functionId = computed(() =>
  view.value.scope === "function" ? found.value.value?.function : undefined,
);

export const contextId = computed(() => (view.value.context ? found.value.value?.context : undefined));

export const obstacleId = computed(() => (isOldOnly(view.value.obstacle) ? undefined : view.value.obstacle));

export const split = query("split", () => allocationCall.value);
export const contextDetail = query("context", () => contextId.value);
export const functionDetail = query("function", () => functionId.value);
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
  stack: undefined,
} satisfies Partial<View>;

/** Node ids and steps belong to one drawing of one analysis. */
const NEW_DRAWING = { ...NOTHING, show: [], all: false, step: undefined } satisfies Partial<View>;

/** A context's own drawing can't outlast its selection. */
function scopeWithoutContext(): View["scope"] {
  const { scope } = view.peek();
  return scope === "context" ? "allocation" : scope;
}

/** A filter comes from a figure, whose rows a search must not hide. */
export function showList(tab: View["tab"], filter?: string, sort?: string) {
  const search = filter ? undefined : view.peek().search;
  go({ tab, filter, sort, search, thresholds: false, whole: false });
}

export function selectAllocation(allocation: string) {
  go({ ...NEW_DRAWING, scope: "allocation", allocation });
}

/** The filter for an owner's allocations is this and its key. */
export const OWNER_FILTER = "owner:";

/** An owner opens the allocation where it has the most memory. */
export function selectOwner({ key, allocations }: Owner) {
  go({ ...NEW_DRAWING, scope: "allocation", allocation: allocations[0]?.key, owner: key });
}

export function showOwned({ key }: Owner) {
  showList("allocations", OWNER_FILTER + key);
}

export function selectFunction(func: string) {
  go({ ...NEW_DRAWING, scope: "function", func });
}

export function selectScope(scope: View["scope"]) {
  go({ scope, item: undefined, show: [], all: false, step: undefined });
}

/** Shows an obstacle in the given allocation, or else in the selected one. */
export function selectObstacle(obstacle: string, allocation = allocationKey.peek()) {
  const sameDrawing = allocation === allocationKey.peek() && view.peek().scope === "allocation";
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

/** Within the selected allocation, the copy or obstacle that narrows the table of contexts stays. */
export function selectContext({ key }: Pick<Context, "key">, allocation = allocationKey.peek()) {
  const other = allocation !== allocationKey.peek() && { ...NEW_DRAWING, scope: "allocation" as const };
  go({ ...other, item: undefined, whatIf: undefined, allocation, context: key });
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

/** Lets go of what belongs to one analysis alone. */
export function forNewAnalysis(): Partial<View> {
  return { ...NEW_DRAWING, scope: scopeWithoutContext() };
}

/** Runs again with these obstacles taken as resolved. */
export function assume(ids: string[]) {
  go({ ...forNewAnalysis(), allocation: allocationKey.peek(), assume: ids });
}

// A selection may come from a link, or from another analysis, and name something that this one lacks.
effect(() => {
  const { value, asked, pending } = found.value;
  if (pending || !value || !asked) return;
  const lost = (["allocation", "context", "function"] as const).find(
    (noun) => asked[noun] && value[noun] === undefined,
  );
  if (!lost) return;
  const { scope } = view.peek();
  if (lost === "function" && scope !== "function") return amend({ func: undefined });
  amend({ ...NEW_DRAWING, scope: "allocation", [lost === "function" ? "func" : lost]: undefined });
  notice.value = { text: `The ${lost} that was selected is not in this result.`, during: view.peek() };
});
