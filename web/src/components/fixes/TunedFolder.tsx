// The folder of ccgview tune as one download, and the commands that build with it.

import { signal } from "@preact/signals";
import { ALLOCATORS, HINTED_STEPS, TUNED_ARCHIVE } from "../../api/tables";
import { downloadTuned } from "../../io/downloads";
import { Choice } from "../common/Choice";
import { Facts } from "../common/Facts";

const allocator = signal<string>("jemalloc");

interface TunedFolderProps {
  ticked: string[];
  recommended: string[];
  caveat?: string;
}

/** Until a remedy is ticked, the folder is the one that the command writes. */
export function TunedFolder({ ticked, recommended, caveat }: TunedFolderProps) {
  const remedies = ticked.length > 0 ? ticked : recommended;
  return (
    <>
      <h2>Build with the {ticked.length > 0 ? "ticked" : "recommended"} remedies</h2>
      <div class="buttons">
        <Choice
          label="Allocator"
          look="segments"
          alternatives={ALLOCATORS.map(({ name }) => ({ value: name, label: name || "own allocator" }))}
          chosen={allocator.value}
          onChoose={(name) => {
            allocator.value = name;
          }}
        />
        <button type="button" class="primary" onClick={() => downloadTuned(remedies, allocator.value)}>
          Download {TUNED_ARCHIVE}
        </button>
      </div>
      <p class="muted">
        {ALLOCATORS.find(({ name }) => name === allocator.value)?.about} {caveat}
      </p>
      <Facts fields={[...HINTED_STEPS]} />
    </>
  );
}
