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
          ? `The program’s hinted share would go from ${hintedShare(before)} to ${hintedShare(after)}.`
          : `Resolving this alone would gain nothing${reachable.contexts > 0 ? " for sure" : ""}.`}
        {reachable.contexts > 0 &&
          ` It may gain ${amountAndContexts(reachable)}, depending on callers that were trimmed.`}
        {lost.contexts > 0 && ` ${amountAndContexts(lost)} would lose their hint.`}
        {harmChanged &&
          ` Wrongly hinted would go from ${amount(tallyOf(before, "wrong"))} to ${amount(tallyOf(after, "wrong"))}.`}
      </p>
      {withBehind && (
        <p>
          With the {plural(withBehind.obstacles, "obstacle")} right behind it:{" "}
          <b class="cold">+{amount(withBehind.gained)}</b> hinted
          {withBehind.reachable.contexts > 0 && `, and maybe ${amount(withBehind.reachable)} more`}
          {withBehind.lost.contexts > 0 &&
            `, and ${amount(withBehind.lost)} lost or ${wordsFor("caller-dependent")}`}
          {withBehind.clonesAdded > 0 && `, for ${plural(withBehind.clonesAdded, "more clone")}`}.
        </p>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => assume([...view.peek().assume, obstacle.id])}>
          Explore that result
        </button>
      </div>
      {behind.length > 0 && (
        <>
          <h3>What then blocks these contexts</h3>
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
