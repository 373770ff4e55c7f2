// The area beside the lists. It shows one of several views, any of which can take the whole window.

import type { ComponentType } from "preact";
import { Drawings } from "../../drawing/Drawings";
import { shownMain } from "../../state/comparing";
import { showMain } from "../../state/layout";
import { comparison } from "../../state/session";
import { type View, view } from "../../state/view";
import { Band } from "../band/Band";
import { Choice } from "../common/Choice";
import { CompareView } from "../compare/CompareView";
import { FixesView } from "../fixes/FixesView";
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
  fixes: { label: "Fixes", Content: FixesView, band: false },
  compare: { label: "Old and new", Content: CompareView, band: false },
};

export function MainArea() {
  const { whole } = view.value;
  const main = shownMain.value;
  const { Content, band } = VIEWS[main];
  const tabs = Object.entries(VIEWS)
    .filter(([value]) => value !== "compare" || comparison.value)
    .map(([value, { label }]) => ({ value: value as View["main"], label }));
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
