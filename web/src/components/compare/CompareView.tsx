import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Split } from "../../api/views";
import { Pane } from "../../drawing/Pane";
import { ZoomTools } from "../../drawing/Toolbar";
import { usePaneSize } from "../../drawing/usePaneSize";
import { cost, dotted, place } from "../../format";
import { pair } from "../../state/comparing";
import { after, oldAfter } from "../../state/drawings";
import { comparison } from "../../state/session";
import { Flow } from "../band/Flow";
import { Name, Place } from "../common/Name";
import { ViewToolbar } from "../main/ViewToolbar";
import { Change } from "./Change";

interface SideProps {
  name: "Old" | "New";
  title?: string;
  split?: Split;
  /** Its drawing. */
  children: ComponentChildren;
}

function Side({ name, title, split, children }: SideProps) {
  return (
    <section class="compared-side" aria-label={`${name} side`}>
      <div class="pane-head">
        <h3>{name}</h3>
        <span class="name muted">{dotted(title, split && place(split.allocation))}</span>
      </div>
      <div class="side-facts">
        {split && <Flow key={split.allocation.call} split={split} fixed={name === "Old"} />}
        <ul aria-label={`${name} obstacles`}>
          {split?.obstacles.map((obstacle) => (
            <li key={obstacle.id} class="line">
              <span class="name" title={obstacle.what}>
                <b>{obstacle.title}</b> <Name of={obstacle} /> <Place of={obstacle} />
              </span>
              <span class="figure">{cost(obstacle)}</span>
            </li>
          ))}
        </ul>
      </div>
      {children}
    </section>
  );
}

/** The selected allocation as each side has it: its split, what blocks it, and its drawing after cloning. */
export function CompareView() {
  const { value, error, pending } = pair.value;
  const subject = value?.new?.allocation ?? value?.old?.allocation;
  const room = useRef<HTMLDivElement>(null);
  usePaneSize(room);
  const absent = !pending && <p class="empty">This side has no such allocation.</p>;
  return (
    <section class="main-view compare-view" aria-label="Both sides" aria-busy={pending}>
      <ViewToolbar>
        <h2 class="name">{subject && <Name of={subject} />}</h2>
        {value?.change.text ? <Change of={value.change} /> : value && <span class="muted">Same hints</span>}
        {error && <span class="muted">Neither side has any context for this allocation.</span>}
        <span class="spacer" />
        <ZoomTools />
      </ViewToolbar>
      <div class="compared-sides">
        <Side name="Old" title={comparison.value?.old.title} split={value?.old}>
          <div class="stage">{value?.old ? <Pane source={oldAfter} side="old" /> : absent}</div>
        </Side>
        <Side name="New" title={comparison.value?.new.title} split={value?.new}>
          <div ref={room} class="stage">
            {value?.new ? <Pane source={after} side="after" /> : absent}
          </div>
        </Side>
      </div>
    </section>
  );
}
