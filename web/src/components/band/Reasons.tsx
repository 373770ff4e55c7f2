import { useLayoutEffect, useRef } from "preact/hooks";
import type { Allocation, Obstacle, Split } from "../../api/views";
import { amount, cost, costAmount, costInParts, costWords, obstacleQualifier, plural } from "../../format";
import { marksOnHover } from "../../state/marks";
import { askWhatIf, selectObstacle } from "../../state/selection";
import { go, view } from "../../state/view";
import { costs } from "../../totals";
import { withWholeFlags } from "../common/FaultText";
import { Name, Place } from "../common/Name";
import { Some } from "../common/Some";
import { Lines } from "../source/Lines";

function Reason({ obstacle, open }: { obstacle: Obstacle; open: boolean }) {
  const { id, title, what, advice, resolvable, whole, allocations, wrong } = obstacle;
  const selected = view.value.obstacle === id;
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (selected) element.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    <li ref={element} class={selected ? "reason selected" : "reason"}>
      <button
        type="button"
        class="line"
        aria-expanded={open}
        onClick={() => selectObstacle(id)}
        {...marksOnHover({ obstacle: id })}
      >
        <b>{title}</b>
        <span class="name">
          <Name of={obstacle} /> <Place of={obstacle} />
          <span class="muted">{obstacleQualifier(obstacle)}</span>
        </span>
        <span class={wrong.contexts > 0 ? "figure harm" : "figure"}>
          {costAmount(obstacle)}{" "}
          <span class="muted">
            {costWords(obstacle)}
            {whole && `, of ${amount(whole)} in all`}
          </span>
        </span>
      </button>
      {open && (
        <div class="reason-text">
          <Lines site={obstacle} around={0}>
            {cost(obstacle)} at this obstacle
          </Lines>
          {obstacle.near && (
            <>
              <p>
                The nearest line of your own code is in <Name of={obstacle.near} />{" "}
                <Place of={obstacle.near} />.
              </p>
              <Lines site={obstacle.near} around={0}>
                {cost(obstacle)}
              </Lines>
            </>
          )}
          {(whole || costs(obstacle).length > 1) && (
            <p>
              {costs(obstacle).length > 1 && <b>{costInParts(obstacle)}.</b>}
              {whole &&
                ` This is one of ${plural(allocations, "allocation")} that it affects, with ${amount(whole)} in all.`}
            </p>
          )}
          <p>
            {what} <span class="muted">{withWholeFlags(advice)}</span>
          </p>
          {obstacle.noWhatIf && <p class="muted">{obstacle.noWhatIf}</p>}
          <div class="buttons">
            {resolvable && (
              <button type="button" class="accent" onClick={() => askWhatIf(obstacle)}>
                What if this were resolved?
              </button>
            )}
            <button type="button" onClick={() => go({ obstacle: id, copy: undefined, panel: "contexts" })}>
              Show its contexts
            </button>
          </div>
        </div>
      )}
    </li>
  );
}

function allClear({ totals, hintedAtMatching }: Allocation): string {
  if (totals.coldContexts === 0) return "No context of this allocation is cold, so there is nothing to hint.";
  if (hintedAtMatching === "cold")
    return "The compiler gives this allocation a cold hint as soon as it reads the profile, so it needs no clone.";
  return "Nothing blocks it. Every cold context of this allocation gets a cold hint.";
}

/** Why the allocation's contexts miss their hint, or get a wrong one. The selected reason is open, or else the first. */
export function Reasons({ split: { allocation, obstacles } }: { split: Split }) {
  const open = obstacles.find(({ id }) => id === view.value.obstacle) ?? obstacles[0];
  return (
    <ul class="reasons" aria-label="Reasons">
      {obstacles.length === 0 && <li class="empty">{allClear(allocation)}</li>}
      <Some of={obstacles} always={open}>
        {(obstacle) => <Reason key={obstacle.id} obstacle={obstacle} open={obstacle === open} />}
      </Some>
    </ul>
  );
}
