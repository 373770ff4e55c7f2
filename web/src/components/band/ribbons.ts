// The geometry of the split: ribbons from one bar on the left to a row for each copy.

import type { Copy, Tally } from "../../api/views";

export const ROW_HEIGHT = 42;
export const FLOW_WIDTH = 84;
export const BAR_WIDTH = 5;
const THICKEST = ROW_HEIGHT - 8;
/** Keeps a tiny copy visible. */
const THINNEST = 2;

export interface Ribbon {
  copy: Copy;
  kind: "cold" | "notcold";
  path: string;
}

export function ribbonsOf(copies: Copy[], weigh: (tally: Tally) => number) {
  const heaviest = Math.max(1, ...copies.map(({ cold, notCold }) => weigh(cold) + weigh(notCold)));
  const thickness = (tally: Tally) =>
    tally.contexts === 0 ? 0 : Math.max(THINNEST, (weigh(tally) / heaviest) * THICKEST);
  const rows = copies.map((copy) => ({ copy, cold: thickness(copy.cold), notcold: thickness(copy.notCold) }));
  const sourceHeight = rows.reduce((sum, row) => sum + row.cold + row.notcold, 0);
  // With many copies the source stays near the top, where it is seen without scrolling.
  const sourceTop = Math.max(4, (Math.min(rows.length, 3) * ROW_HEIGHT - sourceHeight) / 2);

  const ribbons: Ribbon[] = [];
  const ends = [];
  let from = sourceTop;
  for (const [index, row] of rows.entries()) {
    const height = row.cold + row.notcold;
    let to = (index + 0.5) * ROW_HEIGHT - height / 2;
    ends.push({ copy: row.copy, top: to, height });
    for (const kind of ["cold", "notcold"] as const) {
      if (row[kind] > 0) ribbons.push({ copy: row.copy, kind, path: band(from, to, row[kind]) });
      from += row[kind];
      to += row[kind];
    }
  }
  return { source: { top: sourceTop, height: sourceHeight }, ribbons, ends };
}

function band(from: number, to: number, thickness: number): string {
  const [left, middle, right] = [BAR_WIDTH, FLOW_WIDTH / 2, FLOW_WIDTH - BAR_WIDTH];
  const [fromEnd, toEnd] = [from + thickness, to + thickness];
  return `M${left} ${from}C${middle} ${from} ${middle} ${to} ${right} ${to}V${toEnd}C${middle} ${toEnd} ${middle} ${fromEnd} ${left} ${fromEnd}z`;
}
