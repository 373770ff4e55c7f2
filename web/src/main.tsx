import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./components/shell/App";
import { keepFocus } from "./focus";
import { count } from "./format";
import { preload } from "./io/builtin";
import { listenForKeys } from "./keys";
import { startSession } from "./state/opening";
import { activity, problem, started } from "./state/session";
import { view } from "./state/view";
import { engineQueue } from "./workers/engine";
import { warmUpLayout } from "./workers/layout";

const REHEARSAL_MS = 300;
const opensEmpty = preload.files.length === 0 && !view.peek().example;

/** Pays for the first layout and the first formatted number ahead of the first result. */
function warmUp() {
  // While large files are read, the browser needs its other cores to compile the engine. The analysis then sees to it.
  if (!opensEmpty || !activity.peek()) warmUpLayout();
  count(0);
}

startSession();
listenForKeys();
const root = document.getElementById("app") as HTMLElement;
keepFocus(root);
// A worker needs this thread in order to start, so the first rendering waits for it, and then runs beside it.
const engineIsUp = new Promise<void>((resolve) => {
  effect(() => {
    if (engineQueue.progress.value || problem.value) resolve();
  });
});
void engineIsUp.then(() => render(<App />, root));
// This waits for the engine, which is needed first and would have to share the cores. On an empty page, that rehearses.
started.subscribe((yes) => yes && setTimeout(warmUp, opensEmpty ? REHEARSAL_MS : 0));
