// What ccg/internal/wording is to the command. Both are tested on its testdata/cases.json.

import type { Hint, Site } from "./api/views";

const UNITS = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];

export function count(n: number): string {
  return n.toLocaleString("en-US");
}

export function plural(n: number, noun: string, nouns = `${noun}s`): string {
  return `${count(n)} ${n === 1 ? noun : nouns}`;
}

export function bytes(n: number): string {
  let [size, unit] = [n, 0];
  for (; size >= 999.5; unit++) size /= 1000;
  return `${unit > 0 && size < 99.95 ? (Math.round(10 * size) / 10).toFixed(1) : Math.round(size)} ${UNITS[unit]}`;
}

/** Never rounds to all or nothing. */
export function percent(part: number, all: number): string {
  const share = all === 0 ? 0 : (100 * part) / all;
  if (share > 0 && share < 1) return "<1%";
  if (share > 99 && part < all) return ">99%";
  return `${Math.round(share)}%`;
}

export function copyName(number: number, hint?: Hint): string {
  if (hint === "unknown") return "unknown copy";
  return number < 0 ? "depends on caller" : number === 0 ? "original" : `.memprof.${number}`;
}

type Position = Pick<Site, "file" | "line" | "column" | "relativeLine">;

/** The file with its folders, the line and the column. */
export function fullPlace({ file = "", line = 0, column, relativeLine }: Position): string {
  if (!line && !relativeLine) return file;
  return `${file ? `${file}:` : "line "}${relativeLine ? "+" : ""}${line}${column ? `:${column}` : ""}`;
}

/** Without folders, and with a column only beside a relative line. */
export function place(at: Position): string {
  return fullPlace({ ...at, file: at.file?.split(/[/\\]/).at(-1), column: at.relativeLine ? at.column : 0 });
}
