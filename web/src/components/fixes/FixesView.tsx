// The remedies of ccgview tune. Ticking one shows the whole page as if the build had it.

import type { Fix, Fixes, Obstacle, Remedy } from "../../api/views";
import { bytes, costInParts, count, dotted, place } from "../../format";
import { canBeFixed, fixes, isTicked, tick, ticked, toggle } from "../../state/fixes";
import { hasProfile, overview } from "../../state/session";
import { Answered } from "../common/Answered";
import { withWholeFlags } from "../common/FaultText";
import { More } from "../common/More";
import { Name } from "../common/Name";
import { ViewToolbar } from "../main/ViewToolbar";
import { Lines } from "../source/Lines";
import { TunedFolder } from "./TunedFolder";

const STATUS_WORDS: Partial<Record<Remedy["status"], string>> = {
  chosen: "recommended",
  "in-use": "in use",
  "not-allowed": "check its price first",
};

function recommendedAmong(remedies: Remedy[]): string[] {
  return remedies.filter(({ status }) => status === "chosen").map(({ id }) => id);
}

function RemedyRow({ remedy }: { remedy: Remedy }) {
  const { title, status, gain, effect, price, compileFlags, linkFlags } = remedy;
  const flags = [...compileFlags, ...linkFlags].join(" ");
  return (
    <li class="remedy">
      <label>
        <input
          type="checkbox"
          checked={isTicked(remedy)}
          disabled={status === "in-use"}
          onChange={() => toggle(remedy)}
        />
        <b>{title}</b>
        <span class={status === "not-allowed" ? "warns" : "muted"}>{STATUS_WORDS[status]}</span>
        {gain > 0 && <b class="cold gain">+{bytes(gain)}</b>}
      </label>
      <p>
        {effect} <span class="muted">Price: {withWholeFlags(price)}</span>
      </p>
      <p class="muted">
        {flags ? (
          <>
            {compileFlags.length > 0 ? "Compile" : "Link"} with <code>{withWholeFlags(flags)}</code>
          </>
        ) : (
          "It needs no flag."
        )}
      </p>
    </li>
  );
}

/** A remedy from a link, or from other options, that does not bear on this build. */
function IdleRow({ fix }: { fix: Fix }) {
  return (
    <li class="remedy">
      <label>
        <input type="checkbox" checked={ticked.value.includes(fix.id)} onChange={() => toggle(fix)} />
        <b>{fix.title}</b>
      </label>
      <p>It adds nothing to the recommended remedies.</p>
    </li>
  );
}

function Blocked({ obstacle, advised }: { obstacle: Obstacle; advised: boolean }) {
  return (
    <li class="blocked">
      <p class="name">
        <b>{obstacle.title}</b> in <Name of={obstacle} />
      </p>
      <p class="muted">{dotted(place(obstacle), costInParts(obstacle))}</p>
      <Lines site={obstacle} around={1} />
      {!advised && <p>{withWholeFlags(obstacle.advice)}</p>}
    </li>
  );
}

function Content({ found }: { found: Fixes }) {
  const { remedies, verdict, blocked, blockedCount, caveat, promise } = found;
  const unlisted = overview.value?.fixed?.filter((fix) => !remedies.some(({ id }) => id === fix.id));
  const recommended = recommendedAmong(remedies);
  return (
    <div class="fixes">
      <h2>Remedies</h2>
      <p class="muted">
        {verdict}
        {recommended.length > 0 &&
          ` ${promise.worth ?? ""} Each figure is what that remedy gains if the recommended ones are used too.` +
            " Tick remedies to see the whole page as if the build had them."}
      </p>
      <ul aria-label="Remedies">
        {remedies.map((remedy) => (
          <RemedyRow key={remedy.id} remedy={remedy} />
        ))}
        {unlisted?.map((fix) => (
          <IdleRow key={fix.id} fix={fix} />
        ))}
      </ul>
      <TunedFolder ticked={ticked.value} recommended={recommended} caveat={caveat} />
      {blockedCount > 0 && (
        <h2>Obstacles that remain after the recommended remedies: {count(blockedCount)}</h2>
      )}
      <ul aria-label="Still blocked">
        {blocked.map((obstacle, at) => (
          <Blocked
            key={obstacle.id}
            obstacle={obstacle}
            advised={blocked.findIndex(({ reason }) => reason === obstacle.reason) < at}
          />
        ))}
        <More shown={blocked.length} all={blockedCount} />
      </ul>
    </div>
  );
}

export function FixesView() {
  const remote = fixes.value;
  const remedies = remote.value?.remedies ?? [];
  const recommended = recommendedAmong(remedies);
  return (
    <section class="main-view" aria-label="Fixes" aria-busy={remote.pending}>
      <ViewToolbar>
        <button
          type="button"
          class="primary"
          disabled={recommended.length === 0}
          onClick={() => tick([...ticked.peek(), ...recommended])}
        >
          Tick the recommended ones
        </button>
        <button
          type="button"
          class="quiet"
          aria-disabled={ticked.value.length === 0}
          onClick={() => ticked.peek().length > 0 && tick([])}
        >
          Untick all
        </button>
      </ViewToolbar>
      <div class="view-body">
        {canBeFixed.value ? (
          <Answered remote={remote}>{(value) => <Content found={value} />}</Answered>
        ) : (
          <p class="empty">
            {hasProfile.value
              ? "Nothing is cold, so there is nothing to fix."
              : "To find remedies, add the profile that this code was compiled with."}
          </p>
        )}
      </div>
    </section>
  );
}
