import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Clone, Split } from "../../api/views";
import { amount, count } from "../../format";
import { selectAllocation, selectFunction, showList } from "../../state/selection";
import { ask } from "../../state/session";
import { More } from "../common/More";
import { Call, Name } from "../common/Name";
import { Some } from "../common/Some";

const MORE_AT_A_TIME = 500;

function Users({ clone }: { clone: Clone }) {
  const limit = useSignal(0);
  const longer = useSignal<Clone | undefined>(undefined);
  useEffect(() => {
    longer.value = undefined;
    limit.value = 0;
  }, [clone]);
  const { callers, callerCount, serves, servesCount } = longer.value ?? clone;
  const showMore = async () => {
    limit.value += MORE_AT_A_TIME;
    const { func, number } = clone;
    // A lost worker is reported by the session, and a cancelled request needs no report.
    longer.value = await ask(longer, "clone", { func, number, limit: limit.value }).catch(() =>
      longer.peek(),
    );
  };
  return (
    <>
      <ul aria-label="Called by">
        {callerCount === 0 && <li class="muted">no known call</li>}
        {callers.map((caller, index) => (
          <li key={index} class="line">
            <Call at={caller} />
            {caller.inlined && (
              <>
                <span class="muted">via</span> <Call at={caller.inlined} />
              </>
            )}
          </li>
        ))}
        <More shown={callers.length} all={callerCount} onOpen={showMore} />
      </ul>
      <ul aria-label="Leads to">
        {serves.map((served) => (
          <li key={served.allocation} class="line">
            <button type="button" class="link" onClick={() => selectAllocation(served.allocationKey)}>
              <Name of={served} />
            </button>
            {served.cold.contexts > 0 && <span class="figure cold">{amount(served.cold)} cold</span>}
            {served.notCold.contexts > 0 && (
              <span class="figure notcold">{amount(served.notCold)} not cold</span>
            )}
          </li>
        ))}
        <More shown={serves.length} all={servesCount} onOpen={showMore} />
      </ul>
    </>
  );
}

function CloneRow({ clone, children }: { clone: Clone; children?: ComponentChildren }) {
  const { contexts = [], contextCount = 0 } = clone.cause ?? {};
  const others = contextCount > contexts.length ? ` and ${count(contextCount - contexts.length)} more` : "";
  return (
    <li class="clone">
      <div>
        <button type="button" class="link" onClick={() => selectFunction(clone.funcKey)}>
          <Name of={clone} />
        </button>
        <p>
          {clone.why ?? "This is the original function."}{" "}
          {contexts.length > 0 && <span class="muted">Context ids: {contexts.join(", ") + others}.</span>}
        </p>
      </div>
      {children}
    </li>
  );
}

/** The clones that an allocation's contexts pass through, and why each exists. */
export function ClonesOfAllocation({ split: { clones, cloneCount } }: { split: Split }) {
  if (cloneCount === 0) return <p class="empty">Its contexts pass through no function clone.</p>;
  return (
    <ul class="clones" aria-label="Clones">
      {clones.map((clone) => (
        <CloneRow key={`${clone.func} ${clone.number}`} clone={clone} />
      ))}
      {cloneCount > clones.length && (
        <li class="empty">
          <button type="button" class="link" onClick={() => showList("functions", "cloned")}>
            The other {count(cloneCount - clones.length)} are in the list of functions
          </button>
        </li>
      )}
    </ul>
  );
}

/** Each copy of a function, with who calls it and what it serves. */
export function CopiesOfFunction({ copies }: { copies: Clone[] }) {
  return (
    <ul class="clones detailed" aria-label="Clones">
      <li class="columns">
        <span>Copy, and why it exists</span>
        <span>Called by</span>
        <span>Allocations that it leads to</span>
      </li>
      <Some of={copies}>
        {(clone) => (
          <CloneRow key={clone.number} clone={clone}>
            <Users clone={clone} />
          </CloneRow>
        )}
      </Some>
    </ul>
  );
}
