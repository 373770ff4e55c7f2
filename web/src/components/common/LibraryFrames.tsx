// Stacks show each run of a library's frames as one line, until the user unfolds it or them all.

import { useSignal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import type { StackFrame } from "../../api/views";
import { plural } from "../../format";
import { go, view } from "../../state/view";
import { Icon } from "./Icon";
import { Name } from "./Name";

/** A frame to show in full, or a run of library frames to name in one line. */
type Stop<Frame> = { frame: Frame; library?: undefined } | { library: Frame[] };

export function stopsOf<Frame extends StackFrame>(frames: Frame[]): Stop<Frame>[] {
  const stops: Stop<Frame>[] = [];
  for (const frame of frames) {
    const run = stops.at(-1)?.library;
    if (!frame.library || frame.blocks || view.value.unfolded) stops.push({ frame });
    else if (run) run.push(frame);
    else stops.push({ library: [frame] });
  }
  return stops;
}

interface LibraryFramesProps<Frame> {
  frames: Frame[];
  class: string;
  children(frame: Frame): ComponentChildren;
}

export function LibraryFrames<Frame extends StackFrame>(props: LibraryFramesProps<Frame>) {
  const { frames, children } = props;
  const open = useSignal(false);
  const toggle = () => {
    open.value = !open.value;
  };
  return (
    <>
      <li class={props.class}>
        <button type="button" class="plain muted name" aria-expanded={open.value} onClick={toggle}>
          <span class="name">
            {plural(frames.length, "frame")} in a library, up to <Name of={frames.at(-1) as Frame} />
          </span>
          <Icon name={open.value ? "up" : "down"} />
        </button>
      </li>
      {open.value && frames.map((frame, index) => <Fragment key={index}>{children(frame)}</Fragment>)}
    </>
  );
}

/** One switch serves the icicle and all stacks. A zoom is made of frames, so it cannot stay. */
export function LibrarySwitch() {
  const { unfolded = false } = view.value;
  return (
    <button
      type="button"
      class="quiet"
      title="Also show the frames that lie inside libraries"
      aria-pressed={unfolded}
      onClick={() => go({ unfolded: !unfolded, zoom: undefined })}
    >
      Library frames
    </button>
  );
}
