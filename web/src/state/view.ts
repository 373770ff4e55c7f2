// All that the user has chosen, kept in the URL fragment so that links and Back work.

import { signal } from "@preact/signals";
import type { Options } from "../api/views";
import { preload } from "../io/builtin";

const CHOICES = {
  main: ["graph", "icicle", "source", "fixes", "compare"],
  from: ["main", "allocation"],
  only: ["all", "cold"],
  tab: ["allocations", "owners", "obstacles", "functions"],
  scope: ["allocation", "context", "function", "program"],
  panel: ["reasons", "contexts", "clones"],
  weigh: ["bytes", "contexts"],
  side: ["after", "before"],
} as const;
/** The engine's keys, which outlast a change of options or files. */
const KEYS = ["allocation", "func", "context", "obstacle", "owner", "whatIf", "stack"] as const;
const TEXTS = ["example", "of", "against", "search", "filter", "sort", "item", "zoom", ...KEYS] as const;
const NUMBERS = ["more", "copy", "step"] as const;
const SWITCHES = ["thresholds", "unfolded", "unlinked", "tall", "whole", "all", "swapped"] as const;
const OPTION_PREFIX = "o.";
/** What `against` calls the other files of a demo. */
export const BUILT_IN = "demo";

type Choices = { -readonly [Key in keyof typeof CHOICES]: (typeof CHOICES)[Key][number] };

/** The pixels for one drawing. They decide which calls it shows. */
export interface Room {
  width: number;
  height: number;
}

export interface View
  extends Choices,
    Partial<Record<(typeof TEXTS)[number], string>>,
    Partial<Record<(typeof NUMBERS)[number], number>>,
    Partial<Record<(typeof SWITCHES)[number], boolean>> {
  /** The first names of the files that `of` stands for, to ask for them by. `more` counts the others. */
  files: string[];
  /** What the selected box or step was drawn in, since another drawing may not have it. */
  room?: Room;
  /** The hidden nodes that were brought back. */
  show: number[];
  /** Options that were set, by name. */
  options: Options;
  /** The remedies that are taken to be used, and the obstacles to be resolved. */
  assume: string[];
}

function parse(fragment: string): View {
  const params = new URLSearchParams(fragment.slice(1));
  const view: Record<string, unknown> = {};
  for (const [key, choices] of Object.entries(CHOICES)) {
    view[key] = choices.find((choice) => choice === params.get(key)) ?? choices[0];
  }
  for (const key of TEXTS) view[key] = params.get(key) ?? undefined;
  for (const key of NUMBERS) view[key] = integers(params.get(key))[0];
  for (const key of SWITCHES) view[key] = params.has(key);
  const options: Options = {};
  for (const [key, text] of params) {
    if (key.startsWith(OPTION_PREFIX)) options[key.slice(OPTION_PREFIX.length)] = optionValue(text);
  }
  const [width, height] = integers(params.get("room"));
  return {
    ...(view as Choices),
    files: params.getAll("file"),
    room: width && height ? { width, height } : undefined,
    show: integers(params.get("show")),
    options,
    assume: params.getAll("assume"),
  };
}

/** What is neither a switch nor a number stays text, for the engine to say what is wrong with it. */
function optionValue(text: string): Options[string] {
  if (text === "true" || text === "false") return text === "true";
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

function integers(text: string | null): number[] {
  return (text?.match(/-?\d+/g) ?? []).map(Number);
}

export function fragmentOf(view: View): string {
  const params = new URLSearchParams();
  for (const name of view.files) params.append("file", name);
  for (const key of [...TEXTS, ...NUMBERS]) {
    if (view[key] !== undefined && view[key] !== "") params.set(key, String(view[key]));
  }
  for (const key of Object.keys(CHOICES) as (keyof Choices)[]) {
    if (view[key] !== CHOICES[key][0]) params.set(key, view[key]);
  }
  for (const key of SWITCHES) if (view[key]) params.set(key, "1");
  if (view.room && (view.item || view.step !== undefined))
    params.set("room", `${view.room.width}x${view.room.height}`);
  if (view.show.length > 0) params.set("show", view.show.join("."));
  for (const [name, value] of Object.entries(view.options)) params.set(OPTION_PREFIX + name, String(value));
  for (const id of view.assume) params.append("assume", id);
  return `#${params}`;
}

export const blankView = parse("");
export const view = signal(parse(location.hash));

addEventListener("popstate", () => {
  view.value = parse(location.hash);
});

function change(patch: Partial<View>, record: "pushState" | "replaceState") {
  const next = { ...view.peek(), ...patch };
  const fragment = fragmentOf(next);
  if (fragment === fragmentOf(view.peek())) return;
  history[record](null, "", fragment);
  view.value = parse(fragment);
}

/** Changes the view in a way that Back undoes. */
export function go(patch: Partial<View>) {
  change(patch, "pushState");
}

/** Changes the view without a history entry, for typing, stepping and corrections. */
export function amend(patch: Partial<View>) {
  change(patch, "replaceState");
}

/** Where a demo starts, unless its link says otherwise. */
export const demoView: View = {
  ...parse(preload.view || (preload.other.length > 0 ? `#against=${BUILT_IN}&main=compare` : "")),
  ...preload.request,
};
if (location.hash === "") amend(demoView);
