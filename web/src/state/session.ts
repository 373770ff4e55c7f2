// Loading and analysing, and putting both back into a new worker when the old one is lost.

import { batch, computed, effect, signal } from "@preact/signals";
import type { AnalyseRequest, Answer, Fault, Params, RequestName, Setting } from "../api/requests";
import type { Overview } from "../api/views";
import { decodeFiles, type Example, examples, preload } from "../io/builtin";
import { call, engineQueue } from "../workers/engine";
import { Cancelled, FaultError, faultOf } from "../workers/queue";
import { amend, blankView, go, type View, view } from "./view";

/** The analysis on screen, and all that it takes to make it again. */
interface Result {
  overview: Overview;
  request: AnalyseRequest;
  source: Source;
  /** The call of the first allocation in the ranking. */
  top?: number;
}

/** Files, in the batches in which they were given. */
interface Source {
  batches: File[][];
  example?: string;
}

export const result = signal<Result | undefined>(undefined);
export const settings = signal<Setting[]>([]);
export const problem = signal<Fault | undefined>(undefined);
/** Files that are good, but need another before they can be analysed. */
export const waiting = signal<{ source: Source; need: Fault } | undefined>(undefined);
/** What the engine is doing that may take long, if anything. */
export const activity = signal<string | undefined>(undefined);

export const overview = computed(() => result.value?.overview);

/** The user's own files, for when Back leaves an example. */
let ownSource: Source | undefined = preload.files.length > 0 ? { batches: [preload.files] } : undefined;

/** Sends one request. A newer one in the same lane replaces it while it waits. */
export function ask<Name extends RequestName>(lane: unknown, name: Name, params: Params<Name>) {
  return job<Answer<Name>>(lane, () => call(name, params));
}

function job<T>(lane: unknown, work: () => Promise<T>): Promise<T> {
  return engineQueue.enqueue(lane, async () => {
    try {
      if (engineQueue.fresh) await restore();
      return await work();
    } catch (error) {
      if (error instanceof FaultError && error.fatal) problem.value = error.fault;
      restoreIfLost();
      throw error;
    }
  });
}

/** Every job begins by restoring a lost worker, so an empty one gets that done before the user needs it. */
function restoreIfLost() {
  if (engineQueue.fresh && result.peek())
    void perform("restore", "Restoring the last result", async () => {});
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
  settings.value = await call("settings", null);
  const shown = result.peek();
  const pending = waiting.peek();
  if (!shown && !pending) return;
  try {
    await during("Restoring the last result", async () => {
      if (shown) {
        await replay(shown.source);
        await call("analyse", shown.request);
      }
      if (pending) await replay(pending.source);
    });
  } catch (error) {
    clear();
    throw error;
  }
}

async function replay({ batches }: Source) {
  for (const [index, files] of batches.entries()) await call("load", { replace: index === 0 }, files);
}

function clear() {
  engineQueue.stop();
  batch(() => {
    result.value = undefined;
    waiting.value = undefined;
  });
}

function wanted({ options, assume }: View): AnalyseRequest {
  return { options, assume };
}

/** Analyses what the engine holds and shows it. `opening` is the view to enter along with it. */
async function analyse(source: Source, opening?: View) {
  const request = wanted(opening ?? view.peek());
  const analysed = await call("analyse", request);
  const ranking = await call("allocations", { offset: 0, limit: 1 });
  batch(() => {
    result.value = { overview: analysed, request, source, top: ranking.rows[0]?.call };
    if (opening) go(opening);
  });
}

/** Shows files that the engine has just taken, with default options if it refuses the chosen ones. */
async function show(source: Source, opening?: View) {
  waiting.value = undefined;
  if (!source.example) ownSource = source;
  try {
    await analyse(source, opening);
  } catch (error) {
    if (!(error instanceof FaultError) || error.fatal) throw error;
    problem.value = error.fault;
    await analyse(source, { ...(opening ?? view.peek()), options: {}, assume: [] });
  }
}

/** The view in which new files open. The first files take it from the link. */
function openingView(source: Source): View {
  const shown = result.peek()?.source;
  const { example, options } = view.peek();
  if (!shown && !example) return view.peek();
  if (source.batches[0] === shown?.batches[0]) {
    // Added files may renumber the calls.
    return { ...blankView, example: source.example, options };
  }
  return { ...blankView, options: example ? {} : options };
}

/** Opens files in place of the current ones, or adds them. Files that complete others are always added. */
export function openFiles(files: File[], add = false) {
  if (files.length === 0) return;
  void perform(Symbol(), "Reading", async () => {
    problem.value = undefined;
    const base = waiting.peek()?.source ?? result.peek()?.source;
    const loaded = await call("load", { replace: !add }, files);
    const extended = base && loaded.added;
    const source = extended ? { ...base, batches: [...base.batches, files] } : { batches: [files] };
    if (loaded.waiting) waiting.value = { source, need: loaded.waiting };
    else await show(source, openingView(source));
  });
}

export function openExample(example: Example) {
  go({ ...blankView, example: example.id, options: example.options ?? {} });
}

/** Interrupts the engine. The result on screen stays, and is restored behind it. */
export function cancel() {
  engineQueue.stop();
  returnToResult();
  restoreIfLost();
}

export function stopWaiting() {
  waiting.value = undefined;
  // Only a new worker forgets the files.
  cancel();
}

/** Takes back a choice of options or example that did not come about. */
function returnToResult() {
  const shown = result.peek();
  if (shown) amend({ ...shown.request, example: shown.source.example });
  else amend({ example: undefined });
}

/** Loads and analyses whatever the view now names. */
async function followView() {
  const example = examples.find(({ id }) => id === view.peek().example);
  const shown = result.peek();
  if (shown && shown.source.example === example?.id) {
    if (JSON.stringify(shown.request) !== JSON.stringify(wanted(view.peek()))) await analyse(shown.source);
    return;
  }
  const source = example ? { batches: [decodeFiles(example.inputs)], example: example.id } : ownSource;
  if (source) {
    problem.value = undefined;
    // Names that wait in the engine would join these files.
    if (waiting.peek()) engineQueue.stop();
    await replay(source);
    await show(source);
  } else if (shown) {
    clear();
  }
}

/** Starts the engine, and keeps it on the example and the options that the view names. */
export function startSession() {
  const wish = computed(() => JSON.stringify([view.value.example, wanted(view.value)]));
  wish.subscribe(() => {
    void perform("follow", "Analysing", () =>
      followView().catch((error) => {
        returnToResult();
        throw error;
      }),
    );
  });
  effect(() => {
    const names = overview.value?.inputs.map(({ name }) => name).slice(0, 2);
    document.title = names ? `${names.join(", ")} – ccgview` : "ccgview";
  });
}
