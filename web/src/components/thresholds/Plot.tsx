import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { DENSITY, LIFETIME } from "../../api/options";
import type { Overview, Scatter } from "../../api/views";
import { amountAndContexts, compact, weight } from "../../format";
import { effectiveOptions, setOptions } from "../../state/options";
import { tallyOf } from "../../totals";
import { Axes } from "./Axes";
import { type Axis, logAxis } from "./axis";

const [WIDTH, HEIGHT] = [368, 250];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, WIDTH - 10, 8, HEIGHT - 36];
const SHADES = [0.15, 0.2, 0.28, 0.4, 0.58, 0.8, 1];
const FEW_CELLS = 300;
const KEY_FACTOR = 1.5;

type Line = typeof LIFETIME | typeof DENSITY;
type Lines = Record<Line, number>;

/** Thresholds are round numbers, and LLVM takes the lifetime in whole seconds. */
function snap(line: Line, value: number): number {
  const round = Number(value.toPrecision(2));
  return line === LIFETIME ? Math.round(round) : round;
}

interface HandleProps {
  line: Line;
  axis: Axis;
  value: number;
}

function Handle({ line, axis, value }: HandleProps) {
  const at = axis.position(value);
  const upright = line === LIFETIME;
  const d = upright ? `M${at} ${TOP}V${BOTTOM}` : `M${LEFT} ${at}H${RIGHT}`;
  const onKeyDown = (event: KeyboardEvent) => {
    const direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const next = snap(line, Math.max(axis.low, value * KEY_FACTOR ** direction));
    setOptions({ [line]: upright && next === value ? Math.max(0, value + direction) : next });
  };
  return (
    <g
      class={upright ? "handle upright" : "handle"}
      data-line={line}
      role="slider"
      tabindex={0}
      aria-label={upright ? "Lifetime threshold" : "Density threshold"}
      aria-orientation={upright ? "horizontal" : "vertical"}
      aria-valuemin={0}
      aria-valuemax={Math.max(axis.high, value)}
      aria-valuenow={value}
      onKeyDown={onKeyDown}
    >
      <path class="grip" d={d} />
      <path d={d} />
      <circle cx={upright ? at : RIGHT} cy={upright ? TOP : at} r={5} />
    </g>
  );
}

/** Contexts by lifetime and density. A drag only moves lines and a clip; letting go runs the cloning. */
export function Plot({ scatter, overview }: { scatter: Scatter; overview: Overview }) {
  const { x, y, axes, shaded } = useMemo(() => chart(scatter), [scatter]);
  const draft = useSignal<Partial<Lines>>({});
  const dragged = useRef<Line[]>([]);
  const lines = { ...effectiveOptions.value, ...draft.value } as Lines;

  const drag = ({ currentTarget, clientX, clientY }: PointerEvent & { currentTarget: SVGSVGElement }) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    const under = { [LIFETIME]: x.value(point.x), [DENSITY]: y.value(point.y) };
    draft.value = Object.fromEntries(dragged.current.map((line) => [line, snap(line, under[line])]));
  };
  // The cells are too coarse to count by, so only thresholds that were analysed get a figure.
  const analysed = ([LIFETIME, DENSITY] as const).every((line) => lines[line] === overview.options[line]);
  const cold = tallyOf(overview.totals, "cold");
  const corner = { x: x.position(lines[LIFETIME]), y: y.position(lines[DENSITY]) };
  const coldArea = { ...corner, width: RIGHT - corner.x, height: BOTTOM - corner.y };
  return (
    <figure class="plot">
      <p class="muted">
        Each context is placed by how long its memory lives and how often it is used, which is its density. A
        stronger shade means more bytes.
      </p>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        aria-label="Contexts by lifetime and access density"
        onPointerDown={(event) => {
          // On a Mac, Control and a click opens the menu too.
          if (event.button !== 0 || event.ctrlKey) return;
          const line = (event.target as Element).closest<SVGElement>(".handle")?.dataset.line as
            | Line
            | undefined;
          dragged.current = line ? [line] : [LIFETIME, DENSITY];
          event.currentTarget.setPointerCapture(event.pointerId);
          if (!line) drag(event);
        }}
        onPointerMove={(event) => dragged.current.length > 0 && drag(event)}
        onLostPointerCapture={() => {
          dragged.current = [];
          if (Object.keys(draft.peek()).length > 0) setOptions(draft.peek());
          draft.value = {};
        }}
      >
        <clipPath id="cold-area">
          <rect {...coldArea} />
        </clipPath>
        {axes}
        <g class="cells notcold">{shaded}</g>
        <rect class="cold-area" {...coldArea} />
        <g class="cells cold" clip-path="url(#cold-area)">
          {shaded}
        </g>
        <Handle line={DENSITY} axis={y} value={lines[DENSITY]} />
        <Handle line={LIFETIME} axis={x} value={lines[LIFETIME]} />
      </svg>
      <figcaption>
        <b class="cold">Cold</b> is a lifetime of at least <b>{lines[LIFETIME]} s</b> and a density under{" "}
        <b>{lines[DENSITY]}</b>
        {analysed ? `: ${cold.contexts > 0 ? amountAndContexts(cold) : "nothing"}` : ""}.{" "}
        <span class="muted">
          {dragged.current.length > 0 ? "Let go to see how much that is." : "Drag a line to change it."}
        </span>
      </figcaption>
    </figure>
  );
}

/** The axes, and the cells as one path for each shade. Shades follow the logarithm of the bytes. */
function chart({ lifetimeEdges, densityEdges, cells }: Scatter) {
  const x = logAxis(lifetimeEdges, LEFT, RIGHT);
  const y = logAxis(densityEdges, BOTTOM, TOP);
  const heaviest = Math.max(2, ...cells.map(weight));
  const paths = SHADES.map(() => "");
  for (const cell of cells) {
    const [left, right] = x.span(cell.lifetime);
    const [bottom, top] = y.span(cell.density);
    const share = Math.log(Math.max(1, weight(cell))) / Math.log(heaviest);
    // With few cells, each is a dot that is large enough to see.
    const pad = cells.length < FEW_CELLS ? 1.5 : 0;
    const outline = `M${left - pad} ${top - pad}H${right + pad}V${bottom + pad}H${left - pad}z`;
    paths[Math.round(share * (SHADES.length - 1))] += outline;
  }
  const shaded = paths.map((d, shade) => <path key={shade} d={d} opacity={SHADES[shade]} />);
  const axes = (
    <Axes
      area={{ left: LEFT, right: RIGHT, top: TOP, bottom: BOTTOM }}
      x={{ ...x, label: compact, title: "average lifetime in seconds" }}
      y={{ ...y, label: compact, title: "accesses per byte and second" }}
    />
  );
  return { x, y, axes, shaded };
}
