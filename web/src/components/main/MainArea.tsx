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
  title: string;
  /** It starts with a ViewToolbar, and has the class "main-view". */
  Content: ComponentType;
  /** Whether the band about the selected allocation or function stands above it. */
  band: boolean;
}

const VIEWS: Record<View["main"], MainView> = {
  graph: {
    label: "Call graph",
    title: "The calls that lead to the selection, before and after cloning",
    Content: Drawings,
    band: true,
  },
  icicle: {
    label: "Icicle",
    title: "All call stacks as an upside-down flame graph, with a wider box for more memory",
    Content: IcicleView,
    band: false,
  },
  source: {
    label: "Source",
    title: "One call stack of the selection, with the lines of your code",
    Content: SourceView,
    band: true,
  },
  fixes: {
    label: "Fixes",
    title: "Compiler flags and repairs of the profile that win hints back",
    Content: FixesView,
    band: false,
  },
  compare: {
    label: "Old and new",
    title: "The selected allocation on both sides of the comparison",
    Content: CompareView,
    band: false,
  },
};

export function MainArea() {
  const { whole } = view.value;
  const main = shownMain.value;
  const { Content, band } = VIEWS[main];
  const tabs = Object.entries(VIEWS)
    .filter(([value]) => value !== "compare" || comparison.value)
    .map(([value, { label, title }]) => ({ value: value as View["main"], label, title }));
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
