// What is pointed at or selected in the drawings, and what is marked because of it.

import { computed, signal } from "@preact/signals";
import type { MarkSubject } from "../api/drawings";
import { after, before, drawRequest, stepIndex, stepping, steps, timeline } from "./drawings";
import { query } from "./query";
import { contextId } from "./selection";
import { view } from "./view";

const hovered = signal<MarkSubject | undefined>(undefined);

/** The requests behind the drawings on screen, left to right. The timeline has the items of every stage. */
const views = computed(() => {
  const step = steps.value[stepIndex.value]?.stage ?? "built";
  const stages = stepping.value ? [step, "resolved", "assigned"] : ["before", "after"];
  const requests = stages.map(drawRequest).filter((one) => one !== undefined);
  return requests.length > 0 ? requests : undefined;
});

const selectedView = computed(() => (!stepping.value && view.value.side === "after" ? 1 : 0));

function selectedSubject(): MarkSubject | undefined {
  const { item, context, copy, obstacle } = view.value;
  if (item) return { item, view: selectedView.value };
  if (context !== undefined) return contextId.value ? { context: contextId.value } : undefined;
  if (copy !== undefined) return { copy };
  return obstacle ? { obstacle } : undefined;
}

const marksQuery = query("marks", () => {
  const subject = hovered.value ?? selectedSubject();
  return subject && views.value && { ...subject, views: views.value };
});
export const marks = computed(() => marksQuery.value.value);

/** The selected item, while a drawing has it. */
export const selectedItem = computed(() => {
  const source = stepping.value ? timeline : { before, after }[view.value.side];
  return source.picture.value.value?.drawing.items.find(({ id }) => id === view.value.item);
});

export const itemDetail = query("detail", () => {
  const drawn = views.value?.[selectedView.value];
  const { item } = view.value;
  return item && drawn ? { view: drawn, id: item } : undefined;
});

/** Marks a subject. Only a moving pointer calls it, so what appears under a resting one isn't dimmed. */
export function hover(subject: MarkSubject | undefined) {
  if (JSON.stringify(subject) !== JSON.stringify(hovered.peek())) hovered.value = subject;
}

/** Event handlers that mark a subject while the pointer is on it. */
export function marksOnHover(subject: MarkSubject | undefined) {
  return { onPointerMove: () => hover(subject), onPointerLeave: () => hover(undefined) };
}

// An element that is removed under the pointer never reports that the pointer left.
view.subscribe(() => {
  hovered.value = undefined;
});
