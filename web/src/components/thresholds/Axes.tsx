import type { Axis } from "./axis";

/** Where the marks of an axis are, and what they and the axis say. */
interface Labelled extends Pick<Axis, "position" | "ticks"> {
  label(tick: number): string;
  title?: string;
}

interface AxesProps {
  /** The area within the axes. */
  area: { left: number; right: number; top: number; bottom: number };
  x: Labelled;
  y: Labelled;
}

/** The grid of a plot, with its labels around it. */
export function Axes({ area: { left, right, top, bottom }, x, y }: AxesProps) {
  return (
    <g class="axes">
      {x.ticks.map((tick) => (
        <g key={tick} transform={`translate(${x.position(tick)} 0)`}>
          <line y1={top} y2={bottom} />
          <text y={bottom + 16} text-anchor="middle">
            {x.label(tick)}
          </text>
        </g>
      ))}
      {y.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y.position(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 8} dy="0.35em" text-anchor="end">
            {y.label(tick)}
          </text>
        </g>
      ))}
      <text x={(left + right) / 2} y={bottom + 33} text-anchor="middle">
        {x.title}
      </text>
      <text transform={`translate(9 ${(top + bottom) / 2}) rotate(-90)`} text-anchor="middle">
        {y.title}
      </text>
    </g>
  );
}
