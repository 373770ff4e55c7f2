import type { ContextDetail, Hint, StackFrame } from "../../api/views";
import { amountAndContexts, copyName, count, fullPlace, plural, rounded } from "../../format";
import { showMain } from "../../state/layout";
import { selectScope } from "../../state/selection";
import { sources } from "../../state/sources";
import { view } from "../../state/view";
import { Facts } from "../common/Facts";
import { LibraryFrames, LibrarySwitch, stopsOf } from "../common/LibraryFrames";
import { Call } from "../common/Name";
import { OutcomeTag } from "../common/Tags";

/** A trimmed context can stand for many thousands. */
const LISTED_HASHES = 20;

function Frame({ frame, hint }: { frame: StackFrame; hint: Hint }) {
  return (
    <li class={`line ${frame.trimmed ? "muted" : ""} ${frame.blocks ? "blocks" : ""}`}>
      <Call at={frame} />
      <span class="spacer" />
      {frame.cloned && !frame.inlined && <b>{copyName(frame.copy, hint)}</b>}
      {frame.blocks && <b class="harm">obstacle</b>}
      {frame.inlined && <span class="muted">inlined</span>}
      {frame.trimmed && (
        <span class="muted" title="The compiler does not keep this frame">
          trimmed
        </span>
      )}
    </li>
  );
}

export function ContextDetails({ detail }: { detail: ContextDetail }) {
  const { outcome, why, graphId, hashes, lifetime, density, stack, depth } = detail;
  const others = hashes.length > LISTED_HASHES ? [`and ${count(hashes.length - LISTED_HASHES)} more`] : [];
  const fields = [
    { label: "Bytes", value: detail.bytes ? String(detail.bytes) : "" },
    { label: "Context id", value: graphId ? String(graphId) : "" },
    { label: "Full hash", value: [...hashes.slice(0, LISTED_HASHES), ...others].join("\n") },
  ];
  const stackText = stack.map((frame) => `${frame.function} ${fullPlace(frame)}`.trim()).join("\n");
  return (
    <>
      <div class="line">
        <b class="name">{amountAndContexts(detail)}</b>
        <OutcomeTag outcome={outcome} />
      </div>
      {why && <p>{why.what}</p>}
      {lifetime !== undefined && density !== undefined && (
        <p>
          Its average lifetime is <b>{rounded(lifetime)} s</b>, and its density <b>{rounded(density)}</b>{" "}
          accesses per byte and second.
        </p>
      )}
      <p class="muted">{detail.trimming}</p>
      <div class="buttons">
        {view.value.scope !== "context" && (
          <button type="button" onClick={() => selectScope("context")}>
            Draw only this context
          </button>
        )}
        {view.value.main !== "source" && sources.value.length > 0 && (
          <button type="button" onClick={() => showMain("source")}>
            Show its source
          </button>
        )}
        {stack.some(({ library }) => library) && <LibrarySwitch />}
      </div>
      <h3>
        {plural(depth, "frame")}, from the allocation outward
        {stack.length < depth && ` (${count(stack.length)} shown)`}
      </h3>
      <ol class="stack">
        {stopsOf(stack).map((stop, index) =>
          stop.library ? (
            <LibraryFrames key={index} frames={stop.library} class="line">
              {(frame) => <Frame frame={frame} hint={detail.hint} />}
            </LibraryFrames>
          ) : (
            <Frame key={index} frame={stop.frame} hint={detail.hint} />
          ),
        )}
      </ol>
      <Facts fields={[...fields, { label: "Stack", value: stackText }]} />
    </>
  );
}
