// The boxes of an icicle in their rows, and the way from one to the next.

import type { Icicle, IcicleBox } from "../../api/views";

/** In pixels. */
export const ROW_HEIGHT = 24;

/** Of the way to the zoom, its start and so many of its last boxes are shown. */
const SHOWN_OF_PATH = 3;

export interface Cell extends IcicleBox {
  onPath?: boolean;
  /** The frames of the path that are left out below it. */
  skipped?: number;
}

/** In the order of a walk down the tree. */
export function cellsOf({ path, boxes }: Icicle): Cell[] {
  const skipped = Math.max(0, path.length - 1 - SHOWN_OF_PATH);
  const above = path.toSpliced(1, skipped);
  return [
    ...above.map((box, row) => ({ ...box, row, onPath: true, skipped: row === 0 ? skipped : 0 })),
    ...boxes.map((box) => ({ ...box, row: box.row + above.length })),
  ];
}

/** The index of the cell at a share of the width and a distance from the top. */
export function indexAt(cells: Cell[], share: number, y: number): number | undefined {
  const row = Math.floor(y / ROW_HEIGHT);
  const index = cells.findIndex(
    (cell) => cell.row === row && cell.left <= share && share < cell.left + cell.width,
  );
  return index < 0 ? undefined : index;
}

/** The index that an arrow key leads to, or -1. */
export function neighbour(cells: Cell[], from: number, key: string): number {
  const row = cells[from]?.row ?? 0;
  switch (key) {
    case "ArrowLeft":
      return cells.findLastIndex((cell, index) => index < from && cell.row === row);
    case "ArrowRight":
      return cells.findIndex((cell, index) => index > from && cell.row === row);
    case "ArrowUp":
      return cells.findLastIndex((cell, index) => index < from && cell.row < row);
    default:
      return cells[from + 1]?.row === row + 1 ? from + 1 : -1;
  }
}
