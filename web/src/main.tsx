import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./components/shell/App";
import { keepFocus } from "./focus";
import { count } from "./format";
import { listenForKeys } from "./keys";
import { startSession } from "./state/opening";
import { problem, started } from "./state/session";
import { engineQueue } from "./workers/engine";
import { warmUpLayout } from "./workers/layout";

/** Pays for the first layout and the first formatted number ahead of the first result. */
function warmUp() {
  warmUpLayout();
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
// This waits for the engine, which is needed first and would have to share the cores.
started.subscribe((yes) => yes && setTimeout(warmUp));
