// The C and C++ sources of the open files. They stay here, and go to the engine only with a request that needs them.

import { computed, signal } from "@preact/signals";
import type { SourceFile } from "../api/views";
import { examples } from "../io/builtin";
import { source, waiting } from "./session";
import { sourceId } from "./source";

/** ccg/excerpt has the same list. */
const SOURCE_NAME =
  /\.(c|cc|cp|cpp|cxx|c\+\+|cppm|ixx|cu|cuh|mm|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp|def)$/i;

export function isSource({ name }: File): boolean {
  return SOURCE_NAME.test(name);
}

export function sourceFiles(kept: SourceFile[] = []): File[] {
  return kept.map(({ name, text }) => new File([text], name));
}

/** By the id of the files that they belong to. Those under undefined belong to files that are not open yet. */
const given = signal(new Map<string | undefined, File[]>());

const openId = computed(() => source.value && sourceId(source.value.name));

export const sources = computed(
  () => given.value.get(openId.value) ?? sourceFiles(examples.find(({ id }) => id === openId.value)?.sources),
);

/** Those of the files that wait for another, or else of the open ones. */
export function sourcesOfLatest(): File[] {
  return waiting.peek() ? (given.peek().get(undefined) ?? []) : sources.peek();
}

/** Gives the latest files these sources. A later file takes the place of one with the same path. */
export function keepSources(earlier: File[], files: File[] = []) {
  const names = new Set(files.map(({ name }) => name));
  // What is built in has no folders, and only some lines.
  const lastNames = new Set(files.map(({ name }) => lastName(name)));
  const all = [...earlier.filter(({ name }) => !names.has(name) && !lastNames.has(name)), ...files];
  const next = new Map(given.peek());
  next.delete(undefined);
  if (all.length > 0) next.set(waiting.peek() ? undefined : openId.peek(), all);
  given.value = next;
}

function lastName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? "";
}

const byLastName = computed(() => Map.groupBy(sources.value, ({ name }) => lastName(name)));

/** The sources that a path in the debug info may mean. The engine chooses among them. */
export function candidatesFor(path: string): File[] {
  return byLastName.value.get(lastName(path)) ?? [];
}

/** The tick belongs to one set of sources, so that no others are saved unasked. */
const allowed = signal<File[] | undefined>(undefined);

/** What a report or a demo may take lines from. */
export const sourcesToSave = computed(() => (allowed.value === sources.value ? sources.value : []));

export function allowSavingSources(allow: boolean) {
  allowed.value = allow ? sources.peek() : undefined;
}
