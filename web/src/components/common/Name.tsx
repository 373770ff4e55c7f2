import type { Site } from "../../api/views";
import { fullPlace, place } from "../../format";

/** A tooltip longer than this covers the screen. */
const LONGEST_TOOLTIP = 400;

/** A short name that is cut to its room, with the full one as its tooltip. */
export function Name({ of }: { of: { name: string; function?: string } }) {
  return (
    <bdi class="name" title={(of.function || of.name).slice(0, LONGEST_TOOLTIP)}>
      {of.name}
    </bdi>
  );
}

export function Place({ of }: { of: Site }) {
  return (
    <span class="place" title={fullPlace(of)}>
      {place(of)}
    </span>
  );
}
