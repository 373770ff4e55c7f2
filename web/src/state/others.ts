// The files that the open ones are compared with, and how the engine comes to hold them.

import type { AnalyseRequest } from "../api/requests";
import type { Overview } from "../api/views";
import { preload } from "../io/builtin";
import { call } from "../workers/engine";
import { FaultError } from "../workers/queue";
import { BUILT_IN, type View } from "./view";

/** An analysis, which is a comparison if it names other files. */
export type Wish = AnalyseRequest & Pick<View, "against" | "swapped">;

/** By the id that a view names them with, for Back and Forward. */
const others = new Map<string | undefined, File[]>(
  preload.other.length > 0 ? [[BUILT_IN, preload.other]] : [],
);

let inEngine: File[] | undefined;

export function keepOther(files: File[]): string {
  const id = String(others.size + 1);
  others.set(id, files);
  return id;
}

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
      throw new FaultError({ problem: "the files are only sources", next: "Choose a profile or a build." });
    inEngine = files;
  }
  return call("compare", wish);
}
