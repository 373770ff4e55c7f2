// The list of owners: the user's own functions that decide whether memory is cold.

import type { Ref } from "preact";
import type { Owner } from "../../api/views";
import { amount, bytes, dotted, place, plural } from "../../format";
import { owners } from "../../state/lists";
import { selectOwner, showOwned } from "../../state/selection";
import { view } from "../../state/view";
import { tallyOf } from "../../totals";
import { Name } from "../common/Name";
import { OutcomeBar } from "../common/OutcomeBar";
import { type Cursor, VirtualList } from "./VirtualList";

const ROW_HEIGHT = 63;

function OwnerRow({ owner }: { owner: Owner }) {
  const { totals, liveBytes, obstacle, distinction = "" } = owner;
  const of = (part: "hinted" | "missed") => `${amount(tallyOf(totals, part))} ${part}`;
  return (
    <>
      <div class="line">
        <Name of={{ ...owner, name: owner.name + distinction }} />
        <span class="figure">
          {liveBytes === undefined ? amount(tallyOf(totals, "cold")) : bytes(liveBytes)}{" "}
          <span class="small">{liveBytes === undefined ? "cold" : "live"}</span>
        </span>
      </div>
      <div class="line small">
        <span class="name">{dotted(of("hinted"), of("missed"))}</span>
        <OutcomeBar totals={totals} />
      </div>
      <div class="line small">
        <span class="name" title={obstacle?.what}>
          {dotted(place(owner), obstacle && `${obstacle.title}: ${obstacle.name}`)}
        </span>
      </div>
    </>
  );
}

export function Owners({ cursor, empty }: { cursor: Ref<Cursor>; empty: string }) {
  const { owner: key } = view.value;
  const selected = owners.at(owners.indexOf((row) => row.key === key) ?? -1);
  return (
    <>
      <VirtualList
        list={owners}
        label="Owners"
        rowHeight={ROW_HEIGHT}
        cursor={cursor}
        empty={empty}
        selected={key}
        keyOf={(row) => row.key}
        onSelect={selectOwner}
      >
        {(row) => <OwnerRow owner={row} />}
      </VirtualList>
      {selected && (
        <div class="list-tools">
          <button type="button" class="name" onClick={() => showOwned(selected)}>
            List the {plural(selected.allocationCount, "allocation")} of {selected.name}
          </button>
        </div>
      )}
    </>
  );
}
