// The colours of all boxes. One element for each colour is clipped to the boxes that have it.
// With elements for each box, cppcheck's icicle kept the browser busy for 190 ms.

import { weight } from "../../format";
import { type Cell, ROW_HEIGHT } from "./cells";

/** In pixels. The edge is the pattern along the bottom of a box, and the dots below it say that the stacks go on. */
const GAP = 1;
const BOX_HEIGHT = ROW_HEIGHT - GAP;
const EDGE_HEIGHT = 3;
const DOTS_HEIGHT = 2;

/** An outcome that is narrower than a pixel still gets one, down to this width. */
const NARROWEST_PART = 0.1;

function rectangle(left: number, right: number, top: number, height: number): string {
  return `M${left} ${top}H${right}v${height}H${left}z`;
}

/** The left and right end of a box, and of each of its outcomes, in whole pixels. */
function spansOf(cell: Cell, fullWidth: number) {
  const width = Math.max(0, cell.width * fullWidth - GAP);
  let exactEnd = cell.left * fullWidth;
  const left = Math.round(exactEnd);
  let end = left;
  const parts = cell.parts.map((part) => {
    const start = end;
    const partWidth = (width * weight(part)) / (weight(cell) || 1);
    exactEnd += partWidth;
    end = Math.max(Math.round(exactEnd), partWidth < NARROWEST_PART ? start : start + 1);
    return { outcome: part.outcome, left: start, right: end, top: cell.row * ROW_HEIGHT };
  });
  return { left, right: end, parts };
}

function Fill({ of, outcome, shapes }: { of: string; outcome?: string; shapes: string[] }) {
  if (shapes.length === 0) return null;
  return <i class={`fill ${of}`} data-outcome={outcome} style={{ clipPath: `path("${shapes.join("")}")` }} />;
}

export function Fills({ cells, width }: { cells: Cell[]; width: number }) {
  const boxes = cells.map((cell) => ({ cell, ...spansOf(cell, width) }));
  const byOutcome = Map.groupBy(
    boxes.flatMap(({ parts }) => parts),
    ({ outcome }) => outcome,
  );
  const marks = (trait: "merged" | "deeper", below: number, height: number) =>
    boxes
      .filter(({ cell }) => cell[trait])
      .map(({ cell, left, right }) => rectangle(left, right, cell.row * ROW_HEIGHT + below, height));
  return (
    <>
      {[...byOutcome].map(([outcome, parts]) => {
        const strips = (below: number, height: number) =>
          parts.map(({ left, right, top }) => rectangle(left, right, top + below, height));
        return [
          <Fill key="tints" of="tints" outcome={outcome} shapes={strips(0, BOX_HEIGHT)} />,
          <Fill
            key="edges"
            of="edges"
            outcome={outcome}
            shapes={strips(BOX_HEIGHT - EDGE_HEIGHT, EDGE_HEIGHT)}
          />,
        ];
      })}
      <Fill of="stripes" shapes={marks("merged", 0, BOX_HEIGHT - EDGE_HEIGHT)} />
      <Fill of="dots" shapes={marks("deeper", ROW_HEIGHT, DOTS_HEIGHT)} />
    </>
  );
}
