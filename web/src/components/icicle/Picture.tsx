import type { Signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { amount, place, plural, weight } from "../../format";
import { fitsLabel, zoomInto } from "../../state/icicle";
import { partText } from "../common/OutcomeParts";
import { type Cell, neighbour } from "./cells";

function position({ row, left, width }: Cell) {
  return { "--row": row, left: `${100 * left}%`, width: `${100 * width}%` };
}

function Box({ cell, index }: { cell: Cell; index: number }) {
  const { name, parts, skipped, onPath, merged, deeper, allocates } = cell;
  const traits = Object.entries({ path: onPath, merged, deeper, allocates }).filter(([, applies]) => applies);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active item
    <div
      id={`box-${index}`}
      class={["box", ...traits.map(([trait]) => trait)].join(" ")}
      style={position(cell)}
      role="treeitem"
      aria-level={cell.row + 1}
      aria-label={`${name} ${place(cell)}: ${parts.map(partText).join(", ")}`}
    >
      {parts.map((part) => (
        <i key={part.outcome} data-outcome={part.outcome} style={{ flexGrow: weight(part) }} />
      ))}
      {fitsLabel(cell) && (
        <span class="name">
          <bdi>{name}</bdi>
          <small>
            {cell.line ? `:${cell.relativeLine ? "+" : ""}${cell.line}` : ""} · {amount(cell)}
            {skipped ? ` · then ${plural(skipped, "frame")}, not shown` : ""}
          </small>
        </span>
      )}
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
  const zoomed = cells.findLastIndex(({ onPath }) => onPath);
  const active = pointed.value ?? zoomed;
  // Pointing moves one outline, and leaves the boxes alone.
  const boxes = useMemo(
    () => cells.map((cell, index) => <Box key={index} cell={cell} index={index} />),
    [cells],
  );
  useLayoutEffect(() => {
    pointed.value = undefined;
    element.current?.parentElement?.scrollTo(0, 0);
  }, [cells]);

  const indexAt = ({ target }: Event) => {
    const id = (target as Element).closest(".box")?.id;
    return id ? Number(id.slice("box-".length)) : undefined;
  };
  const choose = (index = -1) => cells[index] && zoomInto(cells[index]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith("Arrow")) {
      const next = neighbour(cells, active, event.key);
      if (next >= 0) pointed.value = next;
      element.current?.children[next]?.scrollIntoView({ block: "nearest" });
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
      style={{ "--rows": Math.max(...cells.map(({ row }) => row)) + 1 }}
      role="tree"
      aria-label="Stacks"
      aria-activedescendant={`box-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={(event) => choose(indexAt(event))}
      onPointerMove={(event) => {
        pointed.value = indexAt(event);
      }}
      onPointerLeave={() => {
        pointed.value = undefined;
      }}
    >
      {boxes}
      {cells[active] && <div class="box-outline" style={position(cells[active])} />}
    </div>
  );
}
