import type { Clone } from "../../api/views";
import { amount, count } from "../../format";
import { selectAllocation, selectFunction } from "../../state/selection";
import { Name, Place } from "../common/Name";

function More({ shown, all }: { shown: number; all: number }) {
  return all > shown ? <li class="muted">and {count(all - shown)} more</li> : null;
}

function Users({ clone: { callers, callerCount, serves, servesCount } }: { clone: Clone }) {
  return (
    <>
      <ul aria-label="Called by">
        {callerCount === 0 && <li class="muted">no call in the graph</li>}
        {callers.map((caller, index) => (
          <li key={index} class="name">
            <Name of={caller} /> <Place of={caller} />
          </li>
        ))}
        <More shown={callers.length} all={callerCount} />
      </ul>
      <ul aria-label="Serves">
        {serves.map((served) => (
          <li key={served.allocation} class="line">
            <button type="button" class="link" onClick={() => selectAllocation(served.allocation)}>
              <Name of={served} />
            </button>
            {served.cold.contexts > 0 && <span class="figure cold">{amount(served.cold)} cold</span>}
            {served.notCold.contexts > 0 && (
              <span class="figure notcold">{amount(served.notCold)} not cold</span>
            )}
          </li>
        ))}
        <More shown={serves.length} all={servesCount} />
      </ul>
    </>
  );
}

/** Function copies with why each exists and, if detailed, who calls it and what it serves. */
export function Clones({ clones, detailed = false }: { clones: Clone[]; detailed?: boolean }) {
  if (clones.length === 0) return <p class="empty">Its contexts pass through no function clone.</p>;
  return (
    <div class={detailed ? "clones detailed" : "clones"}>
      {detailed && (
        <div class="columns">
          <span>Copy, and why it exists</span>
          <span>Called by</span>
          <span>Serves</span>
        </div>
      )}
      {clones.map((clone) => (
        <article key={`${clone.func} ${clone.number}`}>
          <div>
            <button type="button" class="link" onClick={() => selectFunction(clone.func)}>
              <Name of={clone} />
            </button>
            <p class="muted">{clone.why ?? "The original."}</p>
          </div>
          {detailed && <Users clone={clone} />}
        </article>
      ))}
    </div>
  );
}
