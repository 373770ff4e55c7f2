// The drawings on screen, and the steps through them.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Drawing, DrawRequest } from "../api/drawings";
import { BEST_PLAN } from "../api/options";
import { layOut } from "../workers/layout";
import { faultOf } from "../workers/queue";
import { pair, shownMain } from "./comparing";
import { query, type Remote } from "./query";
import {
  allocationCall,
  contextDetail,
  contextId,
  functionDetail,
  functionId,
  selectedObstacle,
  split,
} from "./selection";
import { isAudit, result } from "./session";
import { amend, go, type Room, view } from "./view";

/** The room that one drawing has on screen. It is undefined while the drawings are not shown. */
export const paneSize = signal<Room | undefined>(undefined);

/** The room that the drawings are made for. */
export const room = computed(() => paneSize.value && (view.value.room ?? paneSize.value));

/** Why there are no steps to show, if there are none. Only LLVM's pass has them. */
export const whyNoSteps = computed(() => {
  const shown = result.value?.overview;
  if (shown?.options[BEST_PLAN])
    return "The best plan is not made in steps. Switch to LLVM’s plan to step through it.";
  const isBuilt = isAudit.value || shown?.predicted !== undefined;
  return isBuilt ? "A finished build does not record the steps of its cloning." : undefined;
});

export const stepping = computed(() => {
  const { step, scope } = view.value;
  return step !== undefined && scope === "allocation" && shownMain.value !== "compare" && !whyNoSteps.value;
});

function scope(): DrawRequest | undefined {
  const allocation = allocationCall.value;
  switch (view.value.scope) {
    case "program":
      return {};
    case "function":
      return functionId.value === undefined ? undefined : { function: functionId.value };
    case "context":
      return contextId.value ? { row: contextId.value } : undefined;
    case "allocation":
      return allocation === undefined ? undefined : { allocation };
  }
}

/** What the drawings are of, in a few words. */
export const subjectName = computed(() => {
  const allocation = split.value.value?.allocation.name;
  return {
    program: "Whole program",
    function: functionDetail.value.value?.name,
    context: `${allocation} context ${contextDetail.value.value?.graphId || ""}`.trim(),
    allocation,
  }[view.value.scope];
});

export function drawRequest(stage?: string): DrawRequest | undefined {
  const chosen = scope();
  const { show, all, search, obstacle } = view.value;
  // The obstacle's place comes with the split, and must be in the drawing.
  if (!chosen || !room.value || (obstacle && split.value.asked !== allocationCall.value)) return undefined;
  const place = selectedObstacle.value?.node;
  return { ...chosen, ...room.value, stage, all, search, show: place ? [place, ...show] : show };
}

/** A drawing with its layout. */
export interface Picture<D extends Drawing = Drawing> {
  drawing: D;
  svg: string;
  /** Equal for pictures that differ only in what they hide. */
  subject: string;
}

function subjectOf({ show, all, search, ...rest }: DrawRequest = {}): string {
  return JSON.stringify([rest, result.peek()?.source.name, result.peek()?.request]);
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
    const { value, asked, error, pending } = drawing.value;
    const subject = subjectOf(asked);
    const shown = picture.peek().value;
    if (pending || !value) {
      picture.value = { value: pending && value ? shown : undefined, error, pending };
      return;
    }
    if (value.dot === shown?.drawing.dot) {
      picture.value = { value: { drawing: value, svg: shown.svg, subject } };
      return;
    }
    const mine = { value: shown, asked: attempt.value, pending: true };
    picture.value = mine;
    const settle = (outcome: Remote<Picture<D>>) => {
      if (picture.peek() === mine) picture.value = outcome;
    };
    layOut(picture, value.dot).then(
      (svg) => settle({ value: { drawing: value, svg, subject } }),
      (cause) => settle({ error: faultOf(cause) }),
    );
  });
  const layOutAgain = () => {
    attempt.value = {};
  };
  return { drawing, picture, layOutAgain };
}

export const before = pictureOf(
  query("draw", () => (stepping.value || shownMain.value === "compare" ? undefined : drawRequest("before"))),
);
export const after = pictureOf(query("draw", () => (stepping.value ? undefined : drawRequest("after"))));
export const oldAfter = pictureOf(
  query("drawOld", () => {
    const { value, pending } = pair.value;
    const { all, search } = view.value;
    // The call of an earlier answer may mean another one in this analysis.
    const allocation = pending ? undefined : value?.old?.allocation.call;
    return allocation !== undefined && room.value
      ? { allocation, ...room.value, stage: "after", all, search }
      : undefined;
  }),
);
export const timeline = pictureOf(query("timeline", () => (stepping.value ? drawRequest() : undefined)));

export const steps = computed(() => timeline.picture.value.value?.drawing.steps ?? []);
export const stepIndex = computed(() => Math.max(0, Math.min(view.value.step ?? 0, steps.value.length - 1)));

export function toggleStepping() {
  if (stepping.peek()) go({ step: undefined });
  else if (!whyNoSteps.peek()) go({ step: 0, scope: "allocation", main: "graph", room: room.peek() });
}

export function stepBy(delta: number) {
  if (!stepping.peek()) toggleStepping();
  else amend({ step: Math.max(0, Math.min(stepIndex.peek() + delta, steps.peek().length - 1)) });
}
