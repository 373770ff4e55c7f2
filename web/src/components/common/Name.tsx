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

/** A call whose copy and line stay in view when its name is cut, since those tell it from its neighbours. */
export function Call({ at }: { at: Site }) {
  const [, name = at.name, copy = ""] = at.name.match(/^(.*)(\.memprof\.\d+)$/) ?? [];
  // A place without its file reads "line 12".
  const line = place({ ...at, file: "" }).replace("line ", ":");
  return (
    <span class="call-site" title={fullPlace(at)}>
      <Name of={{ ...at, name }} />
      {copy}
      <span class="place">{line}</span>
    </span>
  );
}
