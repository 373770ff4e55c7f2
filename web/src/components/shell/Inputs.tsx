import type { Input, Overview } from "../../api/views";
import { bytes, count, plural } from "../../format";
import { pickFiles } from "../../io/files";
import { closeFiles, removeFiles } from "../../state/opening";
import { result } from "../../state/session";
import { filesOf } from "../../state/source";
import { withCode } from "../common/FaultText";
import { IconButton } from "../common/Icon";
import { Menu, MenuItem } from "../common/Menu";
import { Some } from "../common/Some";

function InputRow({ input, shortName }: { input: Input; shortName: string }) {
  const { format, size } = input;
  // A path tells a file from its namesakes, but the browser gives one only for the files of a folder.
  const name = input.name.includes("/") ? input.name : shortName;
  const shown = result.value;
  const files = shown ? filesOf(shown.source, input, shown.overview.inputs) : [];
  return (
    <li class="line">
      <span class="name">{name}</span>
      <span class="muted">{`${format}, ${bytes(size)}`}</span>
      {files.length > 0 && (
        <IconButton icon="close" label={`Remove ${name}`} onClick={() => removeFiles(files)} />
      )}
    </li>
  );
}

/** The menu of the open files. */
export function Inputs({ overview: { inputs, inputNames, notes, quietNotes } }: { overview: Overview }) {
  const names = inputNames.slice(0, 2);
  if (inputs.length > 2) names.push(`${count(inputs.length - 2)} more`);
  const label = (
    <>
      <span class="name">{names.join(" + ")}</span>
      {notes.length > 0 && <span class="pill">{plural(notes.length, "note")}</span>}
    </>
  );
  return (
    <Menu label={label} class="inputs">
      <MenuItem onChoose={() => pickFiles({ add: true })}>Add names, a binary or more files…</MenuItem>
      <MenuItem onChoose={closeFiles}>Close all</MenuItem>
      <ul class="input-list">
        <Some of={inputs}>
          {(input) => (
            <InputRow
              key={`${input.name} ${input.size}`}
              input={input}
              shortName={inputNames[inputs.indexOf(input)] ?? input.name}
            />
          )}
        </Some>
      </ul>
      {[...notes, ...quietNotes].map((note) => (
        <p key={note} class="note">
          {withCode(note)}
        </p>
      ))}
    </Menu>
  );
}
