import { render } from "preact";
import { App } from "./components/shell/App";
import { listenForKeys } from "./keys";
import { startSession } from "./state/session";
import { warmUpLayout } from "./workers/layout";

startSession();
listenForKeys();
render(<App />, document.getElementById("app") as HTMLElement);
// In a task of its own, so that the page is painted first.
setTimeout(warmUpLayout);
