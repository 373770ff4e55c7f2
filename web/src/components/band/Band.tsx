// The band above the drawings, which tells about the selected allocation or function.

import type { FunctionDetail, Split } from "../../api/views";
import { count, dotted, place, plural, qualifier } from "../../format";
import { finding, functionDetail, split } from "../../state/selection";
import { go, view } from "../../state/view";
import { Answered } from "../common/Answered";
import { Choice } from "../common/Choice";
import { IconButton } from "../common/Icon";
import { Name, Place } from "../common/Name";
import { ClonesOfAllocation, CopiesOfFunction } from "./Clones";
import { Contexts } from "./Contexts";
import { Flow } from "./Flow";
import { Reasons } from "./Reasons";

function HeightButton() {
  const { tall } = view.value;
  const label = tall ? "Give the drawings more room" : "Give the tables more room";
  return <IconButton icon={tall ? "up" : "down"} label={label} onClick={() => go({ tall: !tall })} />;
}

function AllocationBand({ split }: { split: Split }) {
  const { allocation, obstacles, cloneCount } = split;
  const { panel } = view.value;
  // A trimmed context is one row, however many it stands for.
  const rows =
    split.contextRows === allocation.totals.contexts
      ? count(split.contextRows)
      : plural(split.contextRows, "row");
  return (
    <>
      <div class="band-part">
        <div class="band-head">
          <h2>
            <Name of={allocation} />
          </h2>
          <span class="name muted">
            <Place of={allocation} />
            {qualifier(allocation)}
          </span>
        </div>
        <Flow key={allocation.call} split={split} />
      </div>
      <div class="band-part">
        <div class="band-head flush">
          <Choice
            label="About this allocation"
            look="tabs"
            alternatives={[
              { value: "reasons", label: "What blocks it", badge: count(obstacles.length) },
              { value: "contexts", label: "Contexts", badge: rows },
              { value: "clones", label: "Clones", badge: count(cloneCount) },
            ]}
            chosen={panel}
            onChoose={(chosen) => go({ panel: chosen })}
          />
          <HeightButton />
        </div>
        {panel === "reasons" && <Reasons key={allocation.call} split={split} />}
        {panel === "contexts" && <Contexts />}
        {panel === "clones" && <ClonesOfAllocation key={allocation.call} split={split} />}
      </div>
    </>
  );
}

function FunctionBand({ detail }: { detail: FunctionDetail }) {
  return (
    <div class="band-part wide">
      <div class="band-head">
        <h2>
          <Name of={detail} />
        </h2>
        <span class="name muted">{dotted(place(detail), plural(detail.clones, "clone"))}</span>
        <HeightButton />
      </div>
      <CopiesOfFunction key={detail.func} copies={detail.copies} />
    </div>
  );
}

export function Band() {
  const { scope, tall } = view.value;
  const remote = scope === "function" ? functionDetail.value : split.value;
  return (
    <section
      class={tall ? "band tall" : "band"}
      aria-label="Selection"
      aria-busy={remote.pending || finding.value}
    >
      {scope === "function" ? (
        <Answered remote={functionDetail.value}>{(detail) => <FunctionBand detail={detail} />}</Answered>
      ) : (
        <Answered remote={split.value}>{(value) => <AllocationBand split={value} />}</Answered>
      )}
    </section>
  );
}
