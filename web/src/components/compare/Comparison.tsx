import type { Comparison as Compared } from "../../api/views";
import { pickFiles } from "../../io/files";
import { type OtherSide, stopComparing, swapSides } from "../../state/comparing";
import { awaitsOther, nameOfOther } from "../../state/others";
import { comparison, result } from "../../state/session";
import { view } from "../../state/view";
import { withCode } from "../common/FaultText";
import { IconButton } from "../common/Icon";
import { Menu, MenuItem } from "../common/Menu";

const compare =
  (side: OtherSide, folder = false) =>
  () =>
    pickFiles({ compare: side, folder });

export function CompareMenu() {
  return (
    <Menu label="Compare with…">
      <p class="menu-heading">The open files are the old side</p>
      <MenuItem onChoose={compare("new")}>Newer files…</MenuItem>
      <MenuItem onChoose={compare("new", true)}>A newer folder…</MenuItem>
      <p class="menu-heading">The open files are the new side</p>
      <MenuItem onChoose={compare("old")}>Older files…</MenuItem>
      <MenuItem onChoose={compare("old", true)}>An older folder…</MenuItem>
      <p class="note">
        If the files that you choose include no profile, the open profile is used for both sides.
      </p>
    </Menu>
  );
}

/** Two builds often have one name, so each side also says how it came here. */
function SideName({ of, side }: { of: Compared; side: "old" | "new" }) {
  const { against, swapped } = result.value?.request ?? {};
  const isOther = (side === "new") === Boolean(swapped);
  const { title, claim } = of[side];
  return (
    <>
      <span class="side-name">
        {side === "old" ? "Old" : "New"}: {title}
      </span>{" "}
      ({claim.label}){nameOfOther(against) && (isOther ? ", opened for the comparison" : ", opened first")}.{" "}
    </>
  );
}

function Totals({ of: { figures, old } }: { of: Compared }) {
  return (
    <Menu label="Totals">
      <table class="both-totals">
        <thead>
          <tr>
            <td />
            <th>Old</th>
            <th>New</th>
            <th>Change</th>
          </tr>
        </thead>
        <tbody>
          {figures.map((figure) => (
            <tr key={figure.label}>
              <th scope="row">{figure.label}</th>
              <td>{figure.old}</td>
              <td>{figure.new}</td>
              <td>{figure.change}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {[old.claim.caveat, ...old.notes].map(
        (note) =>
          note && (
            <p key={note} class="note">
              Old side: {withCode(note)}
            </p>
          ),
      )}
    </Menu>
  );
}

function AwaitedOther() {
  if (!awaitsOther.value) return null;
  return (
    <div class="banner" role="status">
      <p>
        <b>This link compares with {nameOfOther(view.value.against) || "other files"}.</b> A link does not
        hold the files themselves.
      </p>
      <button type="button" onClick={compare("linked", true)}>
        Choose a folder…
      </button>
      <button type="button" class="primary" onClick={compare("linked")}>
        Choose the other files…
      </button>
      <IconButton icon="close" label="Forget the comparison" onClick={stopComparing} />
    </div>
  );
}

/** The strip that says what has changed in all. The rest of the page is about the new side. */
export function Comparison() {
  const compared = comparison.value;
  if (!compared) return <AwaitedOther />;
  const { headline, caveats, notes } = compared;
  return (
    <section class="comparison" aria-label="Comparison">
      <p>
        <b>{headline}</b>{" "}
        <span class="muted">
          <SideName of={compared} side="old" />
          <SideName of={compared} side="new" />
          {notes.join(" ")}
        </span>{" "}
        <span class="harm">{caveats.join(" ")}</span>
      </p>
      <div class="buttons">
        <Totals of={compared} />
        <button type="button" onClick={swapSides}>
          Swap sides
        </button>
        <IconButton icon="close" label="Stop comparing" onClick={stopComparing} />
      </div>
    </section>
  );
}
