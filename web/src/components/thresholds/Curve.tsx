import { useSignal } from "@preact/signals";
import { DENSITY, LIFETIME } from "../../api/options";
import type { CurvePoint, Curve as Figures, Live } from "../../api/views";
import { bytes } from "../../format";
import { setOptions } from "../../state/options";
import { Axes } from "./Axes";
import { logAxis } from "./axis";

const [WIDTH, HEIGHT] = [368, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [58, WIDTH - 14, 8, HEIGHT - 36];
const x = logAxis([0.001, 100], LEFT, RIGHT);

function pick({ lifetime, density }: CurvePoint) {
  setOptions({ [LIFETIME]: lifetime, [DENSITY]: density });
}

/** The live memory that can be cold for each share of the accesses. Picking a point sets its thresholds. */
export function Curve({ curve: { heapBytes, points }, live }: { curve: Figures; live: Live }) {
  const pointed = useSignal<CurvePoint | undefined>(undefined);
  if (points.length === 0)
    return <p class="muted">The run was too short to tell how much memory is in use on average.</p>;
  const y = (size: number) => BOTTOM - ((BOTTOM - TOP) * Math.min(size, heapBytes)) / heapBytes;
  const steps = points.map((point) => `H${x.position(point.coldAccessPercent)}V${y(point.coldBytes)}`);
  const point = (to?: CurvePoint) => () => {
    pointed.value = to;
  };
  const shown = pointed.value;
  return (
    <figure class="curve">
      <p class="muted">
        The more of the heap’s accesses you allow in cold memory, the more of the memory in use can be cold.
      </p>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-label="Live memory against accesses">
        <Axes
          area={{ left: LEFT, right: RIGHT, top: TOP, bottom: BOTTOM }}
          x={{
            ...x,
            label: (tick) => `${Number(tick.toPrecision(1))}%`,
            title: "share of the heap's accesses",
          }}
          y={{ position: y, ticks: [0, heapBytes / 2, heapBytes], label: bytes }}
        />
        <path class="steps" d={`M${LEFT} ${BOTTOM}${steps.join("")}H${RIGHT}`} />
        {points.map((each) => (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button
          <circle
            key={each.coldBytes}
            class="point"
            cx={x.position(each.coldAccessPercent)}
            cy={y(each.coldBytes)}
            r={3}
            role="button"
            tabindex={0}
            aria-label={each.text}
            onPointerEnter={point(each)}
            onPointerLeave={point()}
            onFocus={point(each)}
            onBlur={point()}
            onClick={() => pick(each)}
            onKeyDown={({ key }) => (key === "Enter" || key === " ") && pick(each)}
          />
        ))}
        <circle class="present" cx={x.position(live.coldAccessPercent)} cy={y(live.coldBytes)} r={6.5} />
      </svg>
      <figcaption class={shown ? "" : "muted"}>
        {shown
          ? `With a lifetime of ${shown.lifetime} s and a density of ${shown.density}: ${shown.text}`
          : "The ring marks the present thresholds. Pick a point to use its thresholds."}
      </figcaption>
    </figure>
  );
}
