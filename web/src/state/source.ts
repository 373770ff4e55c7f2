// The files behind a result, and how a link names them.

import type { Input } from "../api/views";
import type { View } from "./view";

/** A folder of objects may hold thousands. */
const NAMES_IN_A_LINK = 3;

/** The part of a view that says what it is a view of. */
export type SourceName = Pick<View, "example" | "files" | "more" | "of">;

export interface Source {
  files: File[];
  name: SourceName;
}

export const NO_SOURCE: SourceName = { example: undefined, files: [], more: undefined, of: undefined };

/** Equal for views of the same files, and undefined for a view that names none. */
export function sourceId({ example, of }: SourceName): string | undefined {
  return example ?? of;
}

/** Files are known by their names and sizes, in any order. So an extract is known as the files it was made of. */
export function nameOfInputs(inputs: Input[]): SourceName {
  const files = inputs.slice(0, NAMES_IN_A_LINK).map(({ name }) => name);
  const listing = inputs.map(({ name, size }) => `${name} ${size}`).sort();
  let hash = 0;
  for (const byte of new TextEncoder().encode(listing.join("\n"))) hash = (Math.imul(hash, 31) + byte) >>> 0;
  return {
    example: undefined,
    files,
    more: inputs.length - files.length || undefined,
    of: hash.toString(36),
  };
}

/** The files that an input was read from: none within an extract, and several if it was given twice. */
export function filesOf({ files }: Source, input: Input, inputs: Input[]): File[] {
  const fitting = files.filter(
    ({ name, size }) => size === input.size && name.split("/").at(-1) === input.name,
  );
  const alike = inputs.filter(({ name, size }) => size === input.size && name === input.name);
  const index = alike.indexOf(input);
  return alike.length > 1 ? fitting.slice(index, index + 1) : fitting;
}
