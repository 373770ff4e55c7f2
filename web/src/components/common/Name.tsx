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

/** Neighbours often differ only in the end of their names. */
const KEPT_LETTERS = 10;

/** A call whose last letters, copy and line stay in view when its name is cut, since those tell it from its neighbours. */
export function Call({ at }: { at: Site }) {
  const [, name = at.name, copy = ""] = at.name.match(/^(.*)(\.memprof\.\d+)$/) ?? [];
  const letters = [...name];
  const end = letters.splice(-KEPT_LETTERS).join("");
  // A place without its file reads "line 12".
  const line = place({ ...at, file: "" }).replace("line ", ":");
  return (
    <bdi class="call-site" title={`${(at.function || at.name).slice(0, LONGEST_TOOLTIP)}\n${fullPlace(at)}`}>
      <span class="name">{letters.join("")}</span>
      <span class="call-end">{end + copy}</span>
      <span class="place">{line}</span>
    </bdi>
  );
}
