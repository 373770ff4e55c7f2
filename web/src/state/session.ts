// The result on screen and the engine's jobs. A lost worker is replaced, and brought back to that result.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Answer, Fault, Params, RequestName, Setting } from "../api/requests";
import type { Allocation, Comparison, Overview } from "../api/views";
import { call, engineQueue } from "../workers/engine";
import { Cancelled, FaultError, faultOf } from "../workers/queue";
import { forgetOther, fulfil, type Wish } from "./others";
import { NO_SOURCE, type Source, sourceId } from "./source";
import { amend, type View, view } from "./view";

/** The analysis on screen, and all that it takes to make it again. */
interface Result {
  overview: Overview;
  request: Wish;
  /** With it, the overview is that of its new side. */
  comparison?: Comparison;
  source: Source;
  /** The first allocation in the ranking. */
  top?: Allocation;
}

/** Something that the page did unasked, and perhaps the way to undo it. */
interface Notice {
  text: string;
  /** It ends with this view. */
  during?: View;
  action?: { label: string; run(): void };
}

const RESTORING = "Restoring the last result";

export const result = signal<Result | undefined>(undefined);
export const settings = signal<Setting[]>([]);
export const problem = signal<Fault | undefined>(undefined);
export const notice = signal<Notice | undefined>(undefined);
/** Files that are good, but need another before they can be analysed. */
export const waiting = signal<{ files: File[]; need: Fault } | undefined>(undefined);
/** What the engine is doing that may take long, if anything. */
export const activity = signal<string | undefined>(undefined);

export const started = computed(() => settings.value.length > 0);
export const overview = computed(() => result.value?.overview);
const evidence = computed(() => overview.value?.claim.evidence);
/** Whether the result comes from a profile's counters, and not from the trimmed stacks in code alone. */
export const hasProfile = computed(() => evidence.value !== undefined && evidence.value !== "code");
/** Whether the hints were read from a linked program. */
export const isAudit = computed(() => evidence.value === "audit");
export const comparison = computed(() => result.value?.comparison);
export const source = computed(() => result.value?.source);
/** All further work needs the restored result, so only other work can be cancelled. */
export const cancellable = computed(() => activity.value !== undefined && activity.value !== RESTORING);
/** False while the view names other files than those on screen, to which its selection must not be applied. */
export const viewFitsResult = computed(
  () => source.value !== undefined && sourceId(source.value.name) === sourceId(view.value),
);

let lastFittingView = view.peek();
effect(() => {
  if (viewFitsResult.value) lastFittingView = view.value;
});

/**
 * What goes first, after the work of `perform`. All that is about the selection needs it found.
 * Drawings come next, because Graphviz lays them out while the engine answers the rest.
 */
function rankOf(name: RequestName): number {
  if (name === "find") return 1;
  if (name === "ladder") return 5;
  if (name === "draw" || name === "drawOld" || name === "pair" || name === "timeline") return 2;
  return ["allocations", "owners", "obstacles", "functions", "contexts"].includes(name) ? 4 : 3;
}

/** Sends one request. A newer one in the same lane replaces it while it waits. */
export function ask<Name extends RequestName>(
  lane: unknown,
  name: Name,
  params: Params<Name>,
  files?: File[],
) {
  return job<Answer<Name>>(lane, () => call(name, params, files), rankOf(name));
}

function job<T>(lane: unknown, work: () => Promise<T>, rank?: number): Promise<T> {
  const guarded = async () => {
    try {
      if (engineQueue.fresh) await restore();
      return await work();
    } catch (error) {
      if (error instanceof FaultError && error.fatal) problem.value = error.fault;
      restoreIfLost();
      throw error;
    }
  };
  return engineQueue.enqueue(lane, guarded, rank);
}

/** Every job begins by restoring a lost worker, so an empty one gets that done before the user needs it. */
function restoreIfLost() {
  if (engineQueue.fresh && result.peek()) void perform("restore", RESTORING, async () => {});
}

async function during<T>(label: string, work: () => Promise<T>): Promise<T> {
  activity.value = label;
  try {
    return await work();
  } finally {
    activity.value = undefined;
  }
}

/** Runs work that the user asked for, with its progress and its failure on screen. */
export function perform(lane: unknown, label: string, work: () => Promise<void>): Promise<void> {
  return job(lane, () => during(label, work)).catch((error) => {
    if (!(error instanceof Cancelled)) problem.value = faultOf(error);
  });
}

/** Brings a new worker to the state that is on screen. If that fails, nothing is left to show. */
async function restore() {
  forgetOther();
  settings.value = await call("settings", null);
  const shown = result.peek();
  const pending = waiting.peek();
  if (!shown && !pending) return;
  try {
    await during(RESTORING, async () => {
      if (shown) {
        await call("load", { replace: true }, shown.source.files);
        await fulfil(shown.request);
      }
      if (pending) await call("load", { replace: true, alone: true }, pending.files);
    });
  } catch (error) {
    if (!(error instanceof Cancelled)) clear();
    throw error;
  }
}

export function clear() {
  engineQueue.stop();
  batch(() => {
    result.value = undefined;
    waiting.value = undefined;
  });
}

export function cancel() {
  if (activity.peek() !== RESTORING) interrupt();
}

/** The result on screen stays, and is restored behind it. */
function interrupt() {
  engineQueue.stop();
  returnToResult();
  restoreIfLost();
}

export function stopWaiting() {
  waiting.value = undefined;
  // Only a new worker forgets the files.
  interrupt();
}

/** Takes back a choice of options or files that did not come about. */
export function returnToResult() {
  const shown = result.peek();
  if (shown) amend({ ...lastFittingView, against: undefined, ...shown.request });
  else if (view.peek().example) amend(NO_SOURCE);
}
