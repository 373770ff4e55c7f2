import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Overview } from "../../api/views";
import { focusList } from "../../focus";
import { activity, comparison, overview, source, started } from "../../state/session";
import { sourceId } from "../../state/source";
import { view } from "../../state/view";
import { Comparison } from "../compare/Comparison";
import { Inspector } from "../inspector/Inspector";
import { Sidebar } from "../lists/Sidebar";
import { MainArea } from "../main/MainArea";
import { Thresholds } from "../thresholds/Thresholds";
import { Activity } from "./Activity";
import { Banners } from "./Banners";
import { Dialogs } from "./Dialogs";
import { Disagreements } from "./Disagreements";
import { DropZone } from "./DropZone";
import { Header } from "./Header";
import { Headline } from "./Headline";
import { Ladder } from "./Ladder";
import { Losses } from "./Losses";
import { Welcome } from "./Welcome";

function Workspace({ overview }: { overview: Overview }) {
  const { thresholds } = view.value;
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // A page that opens on its files leaves the focus at its top.
    if (navigator.userActivation.hasBeenActive && !thresholds) focusList();
  }, []);
  // The thresholds take the list's place, so that their effect on the drawings is in sight.
  return (
    <div class={thresholds ? "workspace tuning" : "workspace"}>
      <div class="side">
        <Sidebar />
        {thresholds && <Thresholds overview={overview} />}
      </div>
      <MainArea />
      <Inspector />
    </div>
  );
}

/** The figures of the whole program. */
function Summary({ overview }: { overview: Overview }) {
  return (
    <div class="summary">
      <Headline overview={overview} />
      {!comparison.value && <Ladder overview={overview} />}
      <Comparison />
      {!comparison.value && <Losses overview={overview} />}
      {overview.predicted && <Disagreements predicted={overview.predicted} />}
    </div>
  );
}

export function App() {
  useSignalEffect(() => {
    const names = overview.value?.inputs.map(({ name }) => name).slice(0, 2);
    document.title = names ? `${names.join(", ")} – ccgview` : "ccgview";
  });
  const shown = overview.value;
  // Other files get new components, so that none carries its state over.
  const files = source.value && sourceId(source.value.name);
  return (
    <>
      <div class={shown && view.value.whole ? "frame whole" : "frame"}>
        <Header />
        <main key={files} aria-busy={!started.value || activity.value !== undefined}>
          {shown && <Summary overview={shown} />}
          <Banners />
          {shown ? <Workspace overview={shown} /> : <Welcome />}
        </main>
      </div>
      <Activity />
      <Dialogs />
      <DropZone />
    </>
  );
}
