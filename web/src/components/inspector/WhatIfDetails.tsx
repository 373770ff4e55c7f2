import type { WhatIf } from "../../api/views";
import { amount, amountAndContexts, cost, hintedShare, plural, signed } from "../../format";
import { assume } from "../../state/selection";
import { view } from "../../state/view";
import { tallyOf, wordsFor } from "../../totals";
import { More } from "../common/More";
import { Name } from "../common/Name";

const LISTED_BEHIND = 8;

export function WhatIfDetails({ whatIf }: { whatIf: WhatIf }) {
  const { obstacle, gained, reachable, lost, before, after, clonesAdded, behind, withBehind } = whatIf;
  const harmChanged = before.wronglyHintedContexts !== after.wronglyHintedContexts;
  return (
    <>
      <p class="name muted">
        {obstacle.title} in <Name of={obstacle} />
      </p>
      <div class="tiles">
        <p title={amountAndContexts(gained)}>
          <b class="cold">+{amount(gained)}</b> hinted
        </p>
        <p>
          <b>{signed(clonesAdded)}</b> {Math.abs(clonesAdded) === 1 ? "clone" : "clones"}
        </p>
      </div>
      <p>
        {gained.contexts > 0
          ? `The share of cold memory that is hinted would go from ${hintedShare(before)} to ${hintedShare(after)}.`
          : `Resolving this alone ${reachable.contexts > 0 ? "is not sure to gain anything" : "would gain nothing"}.`}
        {reachable.contexts > 0 &&
          ` It may gain ${amountAndContexts(reachable)}, depending on outer callers that the compiler did not keep.`}
        {lost.contexts > 0 && ` ${amountAndContexts(lost)} would lose their hint.`}
        {harmChanged &&
          ` Wrongly hinted memory would go from ${amount(tallyOf(before, "wrong"))} to ${amount(tallyOf(after, "wrong"))}.`}
      </p>
      {withBehind && (
        <p>
          If you also resolved the {plural(withBehind.obstacles, "obstacle")} that these contexts meet next,
          the result would be <b class="cold">+{amount(withBehind.gained)}</b> hinted
          {withBehind.reachable.contexts > 0 && `, and maybe ${amount(withBehind.reachable)} more`}
          {withBehind.lost.contexts > 0 &&
            `, and ${amount(withBehind.lost)} lost or ${wordsFor("caller-dependent")}`}
          {withBehind.clonesAdded > 0 && `, for ${plural(withBehind.clonesAdded, "more clone")}`}.
        </p>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => assume([...view.peek().assume, obstacle.id])}>
          Show the whole page with it resolved
        </button>
      </div>
      {behind.length > 0 && (
        <>
          <h3>What would block these contexts next</h3>
          <ul>
            {behind.slice(0, LISTED_BEHIND).map((next) => (
              <li key={next.id} class="line">
                <span class="name">
                  <Name of={next} /> <span class="muted">{next.title}</span>
                </span>
                <span class="figure">{cost(next)}</span>
              </li>
            ))}
            <More shown={LISTED_BEHIND} all={behind.length} />
          </ul>
        </>
      )}
    </>
  );
}
