import type { Comparison as Compared } from "../../api/views";
import { pickFiles } from "../../io/files";
import { stopComparing, swapSides } from "../../state/comparing";
import { hasOther } from "../../state/others";
import { comparison } from "../../state/session";
import { view } from "../../state/view";
import { withCode } from "../common/FaultText";
import { IconButton } from "../common/Icon";
import { Menu, MenuItem } from "../common/Menu";

const compare = (folder: boolean) => () => pickFiles({ compare: true, folder });

export function CompareMenu() {
  return (
    <Menu label="Compare with…">
      <MenuItem onChoose={compare(false)}>Other files…</MenuItem>
      <MenuItem onChoose={compare(true)}>Another folder…</MenuItem>
      <p class="note">They become the old side. A build without a profile shares the open one.</p>
    </Menu>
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
  const { against } = view.value;
  if (against === undefined || hasOther(against)) return null;
  return (
    <div class="banner" role="status">
      <p>
        <b>This link compares with other files.</b> Links hold no files.
      </p>
      <button type="button" class="primary" onClick={compare(false)}>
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
  const { headline, caveats, notes, old } = compared;
  return (
    <section class="comparison" aria-label="Comparison">
      <p>
        <b>{headline}</b>{" "}
        <span class="muted">
          Old: {old.title} ({old.claim.label}). New: {compared.new.title} ({compared.new.claim.label}).{" "}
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
