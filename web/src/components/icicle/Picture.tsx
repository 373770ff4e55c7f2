import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { amount, place, plural } from "../../format";
import { zoomInto } from "../../state/icicle";
import { partText } from "../common/OutcomeParts";
import { useSize } from "../common/useSize";
import { type Cell, indexAt, neighbour, ROW_HEIGHT } from "./cells";
import { Fills } from "./Fills";

/** In pixels. */
const NARROWEST_LABEL = 28;
const NARROWEST_LETTER = 3;

function position({ row, left, width }: Cell) {
  return { "--row": row, left: `${100 * left}%`, width: `${100 * width}%` };
}

function Label({ cell, room }: { cell: Cell; room: number }) {
  const { name, line, relativeLine, skipped } = cell;
  // The browser lays out all of a long name before it cuts it off.
  const letters = Math.ceil(room / NARROWEST_LETTER);
  if (name.length > letters)
    return (
      <span class="name">
        <bdi>{name.slice(0, letters)}</bdi>
      </span>
    );
  return (
    <span class="name">
      <bdi>{name}</bdi>
      <small>
        {line ? `:${relativeLine ? "+" : ""}${line}` : ""} · {amount(cell)}
        {skipped ? ` · then ${plural(skipped, "frame")}, not shown` : ""}
      </small>
    </span>
  );
}

/** What a box has beside its colours: its label, and its name for screen readers. */
function Box({ cell, index, room }: { cell: Cell; index: number; room: number }) {
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active item
    <div
      id={`box-${index}`}
      class={cell.allocates ? "box allocates" : "box"}
      style={position(cell)}
      role="treeitem"
      aria-level={cell.row + 1}
      aria-label={`${cell.name} ${place(cell)}: ${cell.parts.map(partText).join(", ")}`}
    >
      {room >= NARROWEST_LABEL && <Label cell={cell} room={room} />}
    </div>
  );
}

interface PictureProps {
  cells: Cell[];
  /** The index of the cell that the pointer or the keyboard is at. */
  pointed: Signal<number | undefined>;
}

export function Picture({ cells, pointed }: PictureProps) {
  const element = useRef<HTMLDivElement>(null);
  const outline = useRef<HTMLDivElement>(null);
  const width = useSignal(0);
  useSize(element, (measured) => {
    width.value = measured;
  });
  const zoomed = cells.findLastIndex(({ onPath }) => onPath);
  const active = pointed.value ?? zoomed;
  const activeCell = cells[active];

  const hasLabel = (cell: Cell) => cell.width * width.value >= NARROWEST_LABEL;
  const boxOf = (cell: Cell, index: number) => (
    <Box key={index} cell={cell} index={index} room={cell.width * width.value} />
  );
  // Pointing moves one outline, and leaves these alone. A box without a label is an element only while it is active.
  const boxes = useMemo(
    () => (
      <>
        <Fills cells={cells} width={width.value} />
        {cells.map((cell, index) => hasLabel(cell) && boxOf(cell, index))}
      </>
    ),
    [cells, width.value],
  );
  useLayoutEffect(() => {
    pointed.value = undefined;
    // Scrolling at once would have the boxes laid out in the same task that makes them.
    requestAnimationFrame(() => element.current?.parentElement?.scrollTo(0, 0));
  }, [cells]);

  const indexUnder = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const bounds = (currentTarget as Element).getBoundingClientRect();
    return indexAt(cells, (clientX - bounds.left) / bounds.width, clientY - bounds.top);
  };
  const choose = (index = -1) => cells[index] && zoomInto(cells[index]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith("Arrow")) {
      const next = neighbour(cells, active, event.key);
      if (next >= 0) pointed.value = next;
      requestAnimationFrame(() => outline.current?.scrollIntoView({ block: "nearest" }));
    } else if (event.key === "Enter" || event.key === " ") choose(active);
    else if (event.key === "Backspace") choose(zoomed - 1);
    else if (event.key === "Home") choose(0);
    else return;
    event.preventDefault();
  };
  return (
    <div
      ref={element}
      class="icicle"
      style={{ "--rows": Math.max(...cells.map(({ row }) => row)) + 1, "--row-height": `${ROW_HEIGHT}px` }}
      role="tree"
      aria-label="Stacks"
      aria-activedescendant={`box-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={(event) => choose(indexUnder(event))}
      onPointerMove={(event) => {
        pointed.value = indexUnder(event);
      }}
      onPointerLeave={() => {
        pointed.value = undefined;
      }}
    >
      {boxes}
      {activeCell && !hasLabel(activeCell) && boxOf(activeCell, active)}
      {activeCell && <div ref={outline} class="box-outline" style={position(activeCell)} />}
    </div>
  );
}
