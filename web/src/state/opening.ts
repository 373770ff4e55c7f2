// Loading and analysing: the files that the user gives, and the files and options that the view names.

import { batch, computed, signal } from "@preact/signals";
import type { Loaded } from "../api/requests";
import { decodeFiles, type Example, examples, preload } from "../io/builtin";
import { plural } from "../wording";
import { call } from "../workers/engine";
import { FaultError } from "../workers/queue";
import { forgetOther, fulfil, hasOther, type Wish } from "./others";
import { forNewAnalysis } from "./selection";
import { activity, clear, notice, perform, problem, result, returnToResult, waiting } from "./session";
import { NO_SOURCE, nameOfInputs, type Source, sourceId } from "./source";
import { isSource, keepSources, sourceFiles, sources, sourcesOfLatest } from "./sources";
import { amend, blankView, demoView, go, type View, view } from "./view";

/** The files that have been shown in this tab, for Back and Forward. */
const shownSources = new Map<string | undefined, Source>();

const READING = "Reading";

/** The files that were given last, if they were not opened on their own. The next ones may need them. */
let spareFiles: File[] = [];

let builtInUnread = preload.files.length > 0;

/** A link whose files are not open. It takes effect when they are. */
export const awaitedLink = signal<View | undefined>(undefined);

function wanted({ options, assume, against, swapped }: View): Wish {
  return { options, assume, ...(hasOther(against) ? { against, swapped } : {}) };
}

/** Analyses what the engine holds, and shows it. `enter` changes the view in the same instant. */
async function analyse(source: Source, request: Wish, enter?: () => void) {
  const overview = await fulfil(request);
  const comparison = request.against ? await call("comparison", 1) : undefined;
  const ranking = await call("allocations", { offset: 0, limit: 1, sort: comparison && "change" });
  const last = result.peek();
  // A what-if or a comparison that was left is no run to compare with.
  const comparable = !last?.comparison && last?.request.assume.every((id) => request.assume.includes(id));
  if (!comparable) overview.change = undefined;
  batch(() => {
    result.value = { overview, request, comparison, source, top: ranking.rows[0] };
    enter?.();
  });
}

/** Shows files that the engine has just taken, with default options if it refuses the chosen ones. */
async function show(source: Source, opening: View, record: (view: View) => void) {
  const analyseFor = (chosen: View) =>
    analyse(source, wanted(chosen), () => {
      waiting.value = undefined;
      // The link stays of use while its files are given one by one.
      const link = awaitedLink.peek();
      const begun = link?.files.some((name) => source.name.files.includes(name));
      if (!begun || link?.of === source.name.of) awaitedLink.value = undefined;
      record({ ...chosen, ...source.name });
    });
  forgetOther();
  try {
    await analyseFor(opening);
  } catch (error) {
    if (!(error instanceof FaultError) || error.fatal) throw error;
    problem.value = error.fault;
    await analyseFor({ ...opening, options: {}, assume: [], against: undefined });
  }
  shownSources.set(sourceId(source.name), source);
}

/** Shows what the engine made of the user's files, or asks for the one that they lack. */
async function take(files: File[], loaded: Loaded, otherwise: View) {
  if (loaded.waiting) {
    waiting.value = { files, need: loaded.waiting };
    return;
  }
  const name = nameOfInputs(loaded.inputs);
  const link = awaitedLink.peek();
  // A link that names no files is for the first that are opened.
  const unbound = !result.peek() && sourceId(view.peek()) === undefined;
  const opening = link && link.of === name.of ? link : unbound ? view.peek() : otherwise;
  await show({ files, name }, opening, result.peek() || unbound ? go : amend);
}

/** What stays of the view when a file joins or leaves. */
function lastingView(): View {
  return { ...view.peek(), ...forNewAnalysis(), assume: [] };
}

function clearMessages() {
  problem.value = undefined;
  notice.value = undefined;
}

function joinSources(files: File[]) {
  keepSources(sourcesOfLatest(), files);
  const what = `Added ${plural(files.length, "source file")}.`;
  notice.value = result.peek()
    ? { text: `${what} Allocations, frames and obstacles now show their lines.`, during: view.peek() }
    : { text: `${what} Now open a profile, or the code that was compiled with it.` };
}

/** Says why files joined the open ones unasked. */
function joinedText(files: File[], labelBefore: string | undefined): string {
  const subject = files.length === 1 ? files[0]?.name : "What you chose";
  const label = result.peek()?.overview.claim.label;
  return label === labelBefore
    ? `${subject} cannot be analysed alone, so it joined the open files.`
    : `${subject} joined the open files, which changed the result from “${labelBefore}” to “${label}”.`;
}

/** Loads files. If they wait for another, that may be the one that was given just before them. */
async function loadGiven(given: File[], add: boolean): Promise<{ loaded: Loaded; spare: File[] }> {
  const spare = spareFiles;
  spareFiles = add ? [] : given.filter((file) => !isSource(file));
  const loaded = await call("load", { replace: !add }, given);
  if (!loaded.added) spareFiles = [];
  if (!loaded.waiting || loaded.added || spare.length === 0) return { loaded, spare: [] };
  try {
    const completed = await call("load", { replace: false }, spare);
    if (!completed.waiting) return { loaded: { ...completed, added: false }, spare };
  } catch (error) {
    if (!(error instanceof FaultError) || error.fatal) throw error;
  }
  return { loaded: await loadAlone(given), spare: [] };
}

/** Opens files in place of the current ones, or adds them. Files that complete others are always added. */
export function openFiles(given: File[], add = false) {
  if (given.length === 0) return;
  const [files, newSources] = [given.filter((file) => !isSource(file)), given.filter(isSource)];
  void perform(Symbol(), READING, async () => {
    clearMessages();
    const [pending, shown] = [waiting.peek(), result.peek()];
    const earlier = pending?.files ?? shown?.source.files ?? [];
    const latestSources = sourcesOfLatest();
    const { loaded, spare } = await loadGiven(given, add);
    if (loaded.inputs.length === 0) return joinSources(newSources);
    if (loaded.added && !pending && loaded.inputs.length === shown?.overview.inputs.length) {
      if (newSources.length > 0) return joinSources(newSources);
      notice.value = {
        text: "Nothing was added, because the open files already hold all of this.",
        during: view.peek(),
      };
      return;
    }
    const earlierSources = loaded.added || !shown ? latestSources : [];
    const extendsResult = loaded.added && (!pending || pending.files[0] === shown?.source.files[0]);
    await take(
      [...(loaded.added ? earlier : spare), ...files],
      loaded,
      extendsResult ? lastingView() : blankView,
    );
    keepSources(earlierSources, newSources);
    if (loaded.added && !add && !pending) {
      notice.value = {
        text: joinedText(files, shown?.overview.claim.label),
        action: { label: "Remove it again", run: () => removeFiles(files) },
      };
    }
  });
}

/** Reads the open files again, without these. If that fails, they all stay. */
export function removeFiles(unwanted: File[]) {
  const rest = result.peek()?.source.files.filter((file) => !unwanted.includes(file)) ?? [];
  if (rest.length === 0) return closeFiles();
  const kept = sources.peek();
  void perform(Symbol(), READING, async () => {
    clearMessages();
    const loaded = await loadAlone(rest);
    if (loaded.waiting) {
      result.value = undefined;
      go(blankView);
    }
    await take(rest, loaded, lastingView());
    keepSources(kept);
  });
}

/** Files that are being read will set the view, so a later choice of others takes its turn after them. */
function goToOtherFiles(next: View) {
  if (activity.peek() === READING) void perform(Symbol(), READING, async () => go(next));
  else go(next);
}

export function closeFiles() {
  goToOtherFiles(blankView);
}

export function openExample(example: Example) {
  goToOtherFiles({ ...blankView, example: example.id });
}

function exampleSource(name: string): Source {
  const example = examples.find(({ id }) => id === name);
  if (example) return { files: decodeFiles(example.inputs), name: { ...NO_SOURCE, example: name } };
  const next = `The examples are ${examples.map(({ id }) => id).join(", ")}.`;
  throw new FaultError({
    problem: `the link names the example "${name}", which this page does not have`,
    next,
  });
}

function loadAlone(files: File[]): Promise<Loaded> {
  spareFiles = [];
  return call("load", { replace: true, alone: true }, files);
}

/** A demo opens on its own files, whatever files its link was made for. */
async function openBuiltIn(link: View) {
  builtInUnread = false;
  const name = nameOfInputs((await loadAlone(preload.files)).inputs);
  const fits = link.of === undefined || link.of === name.of;
  await show({ files: preload.files, name }, fits ? link : demoView, amend);
  keepSources(sourceFiles(preload.sources));
  if (!fits) awaitedLink.value = link;
}

/** Loads and analyses whatever the view now names. */
async function followView() {
  const link = view.peek();
  const id = sourceId(link);
  const shown = result.peek();
  if (shown && id === sourceId(shown.source.name)) {
    if (JSON.stringify(shown.request) === JSON.stringify(wanted(link))) return;
    clearMessages();
    return analyse(shown.source, wanted(link));
  }
  const source = link.example === undefined ? shownSources.get(id) : exampleSource(link.example);
  if (source) {
    clearMessages();
    await loadAlone(source.files);
    // If the user has moved on meanwhile, the next job follows.
    await show(source, link, (opening) => view.peek() === link && amend(opening));
  } else if (builtInUnread) {
    await openBuiltIn(link);
  } else {
    if (shown) {
      clearMessages();
      clear();
    }
    awaitedLink.value = id === undefined ? undefined : link;
  }
}

/** Starts the engine, and keeps it on the files and the options that the view names. */
export function startSession() {
  const wish = computed(() => JSON.stringify([sourceId(view.value), wanted(view.value)]));
  wish.subscribe(() => {
    void perform("follow", "Analysing", () =>
      followView().catch((error) => {
        returnToResult();
        throw error;
      }),
    );
  });
}
