// The drawings on screen, and what is marked in them.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Drawing, DrawRequest, MarkSubject } from "../api/drawings";
import { layOut } from "../workers/layout";
import { faultOf } from "../workers/queue";
import { query, type Remote } from "./query";
import { allocationCall, contextDetail, selectedObstacle, split } from "./selection";
import { amend, go, view } from "./view";

/** The room for one drawing, in pixels. */
export const paneSize = signal<{ width: number; height: number } | undefined>(undefined);
const hovered = signal<MarkSubject | undefined>(undefined);

export const stepping = computed(() => view.value.step !== undefined && view.value.scope === "allocation");

const graphContext = computed(() => contextDetail.value.value?.graphId || undefined);

function scope(): DrawRequest | undefined {
  const allocation = allocationCall.value;
  switch (view.value.scope) {
    case "program":
      return {};
    case "function":
      return { function: view.value.func };
    case "context":
      // Trimming drops some contexts, and then their allocation is the nearest thing to draw.
      return graphContext.value ? { context: graphContext.value } : { allocation };
    case "allocation":
      return allocation === undefined ? undefined : { allocation };
  }
}

function request(stage?: string): DrawRequest | undefined {
  const chosen = scope();
  const { show, search, obstacle } = view.value;
  // The obstacle's place comes with the split, and must be in the drawing.
  if (!chosen || !paneSize.value || (obstacle && split.value.asked !== allocationCall.value))
    return undefined;
  const place = selectedObstacle.value?.node;
  return { ...chosen, ...paneSize.value, stage, search, show: place ? [place, ...show] : show };
}

/** A drawing with its layout. */
export interface Picture<D extends Drawing = Drawing> {
  drawing: D;
  svg: string;
}

export interface PictureSource<D extends Drawing = Drawing> {
  drawing: ReadonlySignal<Remote<D, DrawRequest>>;
  picture: ReadonlySignal<Remote<Picture<D>>>;
  layOutAgain(): void;
}

function pictureOf<D extends Drawing>(drawing: PictureSource<D>["drawing"]): PictureSource<D> {
  const picture = signal<Remote<Picture<D>>>({});
  const attempt = signal({});
  effect(() => {
    const { value, error, pending } = drawing.value;
    const shown = picture.peek().value;
    if (pending || !value) {
      picture.value = { value: pending ? shown : undefined, error, pending };
      return;
    }
    if (value.dot === shown?.drawing.dot) {
      picture.value = { value: { drawing: value, svg: shown.svg } };
      return;
    }
    const mine = { value: shown, asked: attempt.value, pending: true };
    picture.value = mine;
    const settle = (outcome: Remote<Picture<D>>) => {
      if (picture.peek() === mine) picture.value = outcome;
    };
    layOut(picture, value.dot).then(
      (svg) => settle({ value: { drawing: value, svg } }),
      (cause) => settle({ error: faultOf(cause) }),
    );
  });
  const layOutAgain = () => {
    attempt.value = {};
  };
  return { drawing, picture, layOutAgain };
}

export const before = pictureOf(query("draw", () => (stepping.value ? undefined : request("before"))));
export const after = pictureOf(query("draw", () => (stepping.value ? undefined : request("after"))));
export const timeline = pictureOf(query("timeline", () => (stepping.value ? request() : undefined)));

export const steps = computed(() => timeline.picture.value.value?.drawing.steps ?? []);
export const stepIndex = computed(() => Math.max(0, Math.min(view.value.step ?? 0, steps.value.length - 1)));

export function toggleStepping() {
  if (stepping.peek()) go({ step: undefined });
  else go({ step: 0, scope: "allocation" });
}

export function stepBy(delta: number) {
  if (!stepping.peek()) toggleStepping();
  else amend({ step: Math.max(0, Math.min(stepIndex.peek() + delta, steps.peek().length - 1)) });
}

/** The requests behind the drawings on screen, left to right. The timeline has the items of every stage. */
const views = computed(() => {
  const stages = [...(stepping.value ? [steps.value[stepIndex.value]?.stage] : []), "before", "after"];
  const requests = stages.map(request).filter((one) => one !== undefined);
  return requests.length > 0 ? requests : undefined;
});

const selectedView = computed(() => (!stepping.value && view.value.side === "after" ? 1 : 0));

function selectedSubject(): MarkSubject | undefined {
  const { item, context, copy, obstacle } = view.value;
  if (item) return { item, view: selectedView.value };
  if (context !== undefined) return graphContext.value ? { context: graphContext.value } : undefined;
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
