import type { Rung } from "../../api/views";
import { go } from "../../state/view";
import { withWholeFlags } from "../common/FaultText";

export function RungDetails({ rung: { what, price = "", build, command } }: { rung: Rung }) {
  return (
    <>
      <p>{what}</p>
      <p>
        <b>Price:</b> {withWholeFlags(price)}
      </p>
      {command && (
        <>
          <p>
            {build} <code>{withWholeFlags(command)}</code>
          </p>
          <div class="buttons">
            <button type="button" class="primary" onClick={() => go({ main: "fixes" })}>
              Get the files under Fixes
            </button>
          </div>
        </>
      )}
    </>
  );
}
