/** The options behind the plot's two lines. */
export const LIFETIME = "ave-lifetime-cold-threshold";
export const DENSITY = "lifetime-access-density-cold-threshold";

const MOST_TICKS = 6;

/** A logarithmic axis. Values beyond its ends sit at the ends. */
export interface Axis {
  low: number;
  high: number;
  position(value: number): number;
  value(position: number): number;
  /** The middle of a bin. */
  center(bin: number): number;
  ticks: number[];
}

/** Spreads the bins with these edges over the pixels from start to end. */
export function logAxis(edges: number[], start: number, end: number): Axis {
  const low = edges[0] ?? 1;
  const high = edges.at(-1) ?? 10;
  const span = Math.log(high / low);
  const clamp = (share: number) => Math.max(0, Math.min(1, share));
  const firstPower = Math.ceil(Math.log10(low));
  const powers = Math.floor(Math.log10(high)) - firstPower + 1;
  const stride = Math.ceil(powers / MOST_TICKS);
  return {
    low,
    high,
    position: (value) => start + (end - start) * clamp(Math.log(value / low) / span),
    value: (position) => low * Math.exp(span * clamp((position - start) / (end - start))),
    center: (bin) => Math.sqrt((edges[bin] ?? low) * (edges[bin + 1] ?? high)),
    ticks: Array.from(
      { length: Math.ceil(powers / stride) },
      (_, index) => 10 ** (firstPower + index * stride),
    ),
  };
}
