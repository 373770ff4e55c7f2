import type { ContextDetail, StackFrame } from "../../api/views";
import { amountAndContexts, count, fullPlace, plural, rounded } from "../../format";
import { showMain } from "../../state/layout";
import { selectScope } from "../../state/selection";
import { sources } from "../../state/sources";
import { view } from "../../state/view";
import { Facts } from "../common/Facts";
import { Name, Place } from "../common/Name";
import { OutcomeTag } from "../common/Tags";

/** A trimmed context can stand for many thousands. */
const LISTED_HASHES = 20;

function Frame({ frame }: { frame: StackFrame }) {
  return (
    <li class={`line ${frame.trimmed ? "muted" : ""} ${frame.blocks ? "blocks" : ""}`}>
      <span class="name">
        <Name of={frame} /> <Place of={frame} />
      </span>
      {frame.blocks && <b class="harm">obstacle</b>}
      {frame.inlined && <span class="muted">inlined</span>}
      {frame.trimmed && <span class="muted">trimmed</span>}
    </li>
  );
}

export function ContextDetails({ detail }: { detail: ContextDetail }) {
  const { outcome, why, graphId, hashes, lifetime, density, stack, depth } = detail;
  const others = hashes.length > LISTED_HASHES ? [`and ${count(hashes.length - LISTED_HASHES)} more`] : [];
  const fields = [
    { label: "Bytes", value: detail.bytes ? String(detail.bytes) : "" },
    { label: "Lifetime", value: lifetime === undefined ? "" : `${rounded(lifetime)} s` },
    { label: "Density", value: density === undefined ? "" : rounded(density) },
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
      {graphId === 0 && <p class="muted">The graph has no context for it: it was settled before cloning.</p>}
      {graphId > 0 && view.value.scope !== "context" && (
        <div class="buttons">
          <button type="button" onClick={() => selectScope("context")}>
            Draw only this context
          </button>
        </div>
      )}
      {view.value.main !== "source" && sources.value.length > 0 && (
        <button type="button" class="link" onClick={() => showMain("source")}>
          Show the lines of its frames
        </button>
      )}
      <h3>
        {plural(depth, "frame")}, from the allocation outward
        {stack.length < depth && ` (${count(stack.length)} shown)`}
      </h3>
      <ol class="stack">
        {stack.map((frame, index) => (
          <Frame key={index} frame={frame} />
        ))}
      </ol>
      <Facts fields={[...fields, { label: "Stack", value: stackText }]} />
    </>
  );
}
