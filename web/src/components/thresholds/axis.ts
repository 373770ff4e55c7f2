const MOST_TICKS = 6;

/** A logarithmic axis. Values beyond its ends sit at the ends. */
export interface Axis {
  low: number;
  high: number;
  position(value: number): number;
  value(position: number): number;
  /** Where a bin starts and ends. */
  span(bin: number): [number, number];
  ticks: number[];
}

/** Spreads the bins with these edges over the pixels from start to end. */
export function logAxis(edges: number[], start: number, end: number): Axis {
  const low = edges[0] ?? 1;
  const high = edges.at(-1) ?? 10;
  const range = Math.log(high / low);
  const clamp = (share: number) => Math.max(0, Math.min(1, share));
  const firstPower = Math.ceil(Math.log10(low));
  const powers = Math.floor(Math.log10(high)) - firstPower + 1;
  const stride = Math.ceil(powers / MOST_TICKS);
  const position = (value: number) => start + (end - start) * clamp(Math.log(value / low) / range);
  return {
    low,
    high,
    position,
    span: (bin) => [position(edges[bin] ?? low), position(edges[bin + 1] ?? high)],
    value: (pixel) => low * Math.exp(range * clamp((pixel - start) / (end - start))),
    ticks: Array.from(
      { length: Math.ceil(powers / stride) },
      (_, index) => 10 ** (firstPower + index * stride),
    ),
  };
}
