import { capitalized } from "../../format";
import { activity, cancel, cancellable } from "../../state/session";
import { engineQueue } from "../../workers/engine";

/** The engine's progress. It fades in late, so that quick work shows nothing. */
export function Activity() {
  const { step = activity.value, done = 0, total = 0 } = engineQueue.progress.value ?? {};
  if (!step) return null;
  return (
    <aside class={total > 0 ? "activity late measured" : "activity late"} aria-label="Progress">
      <span class="name">{capitalized(step)}…</span>
      {total > 0 ? <progress key="known" value={done} max={total} /> : <progress key="unknown" />}
      {(cancellable.value || !activity.value) && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
    </aside>
  );
}
