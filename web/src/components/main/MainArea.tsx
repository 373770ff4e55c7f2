// The area beside the lists. It shows one of several views, any of which can take the whole window.

import type { ComponentType } from "preact";
import { Drawings } from "../../drawing/Drawings";
import { showMain } from "../../state/layout";
import { type View, view } from "../../state/view";
import { Band } from "../band/Band";
import { Choice } from "../common/Choice";
import { IcicleView } from "../icicle/IcicleView";
import { SourceView } from "../source/SourceView";

interface MainView {
  label: string;
  /** It starts with a ViewToolbar, and has the class "main-view". */
  Content: ComponentType;
  /** Whether the band about the selected allocation or function stands above it. */
  band: boolean;
}

const VIEWS: Record<View["main"], MainView> = {
  graph: { label: "Call graph", Content: Drawings, band: true },
  icicle: { label: "Icicle", Content: IcicleView, band: false },
  source: { label: "Source", Content: SourceView, band: true },
};

export function MainArea() {
  const { main, whole } = view.value;
  const { Content, band } = VIEWS[main];
  const tabs = Object.entries(VIEWS).map(([value, { label }]) => ({ value: value as View["main"], label }));
  return (
    <div class="work">
      {tabs.length > 1 && (
        <Choice label="View" look="tabs" alternatives={tabs} chosen={main} onChoose={showMain} />
      )}
      {band && !whole && <Band />}
      <Content />
    </div>
  );
}
