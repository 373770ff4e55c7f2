// The files that the open ones are compared with, and how the engine comes to hold them.

import { computed } from "@preact/signals";
import type { AnalyseRequest } from "../api/requests";
import type { Overview } from "../api/views";
import { preload } from "../io/builtin";
import { plural } from "../wording";
import { call } from "../workers/engine";
import { FaultError } from "../workers/queue";
import { BUILT_IN, type View, view } from "./view";

/** An analysis, which is a comparison if it names other files. */
export type Wish = AnalyseRequest & Pick<View, "against" | "swapped">;

/** By the id that a view names them with, for Back and Forward. */
const others = new Map<string | undefined, File[]>(
  preload.other.length > 0 ? [[BUILT_IN, preload.other]] : [],
);

let inEngine: File[] | undefined;

const NAME_END = "~";

/** The id starts with the files' names, so that a link can ask for them. No link's id is ever given again. */
export function keepOther(files: File[]): string {
  const names = [...new Set(files.map(({ name }) => name.split("/")[0]))];
  const more = names.length > 2 ? ` and ${plural(names.length - 2, "more file")}` : "";
  const id = names.slice(0, 2).join(", ") + more + NAME_END + Math.random().toString(36).slice(2, 8);
  others.set(id, files);
  return id;
}

/** It is empty for a demo's files. */
export function nameOfOther(id = ""): string {
  return id.slice(0, Math.max(0, id.lastIndexOf(NAME_END)));
}

/** Whether a link names a comparison whose other files are not here. */
export const awaitsOther = computed(() => view.value.against !== undefined && !hasOther(view.value.against));

export function hasOther(id: string | undefined): boolean {
  return others.has(id);
}

/** They may have borrowed from the open files, so they are read again whenever those are. */
export function forgetOther() {
  inEngine = undefined;
}

/** Analyses or compares what the engine holds. Only a job of its queue may call this. */
export async function fulfil(wish: Wish): Promise<Overview> {
  const files = others.get(wish.against);
  if (!files) return call("analyse", wish);
  if (files !== inEngine) {
    const { inputs, waiting } = await call("loadOther", null, files);
    if (waiting) throw new FaultError({ ...waiting, next: `${waiting.next} Choose them together.` });
    if (inputs.length === 0)
      throw new FaultError({
        problem: "these are only source files, which cannot be compared",
        next: "Choose a profile or a build.",
      });
    inEngine = files;
  }
  return call("compare", wish);
}
