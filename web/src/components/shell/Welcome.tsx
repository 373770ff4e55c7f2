import { FIRST_STEPS, PROFILING_FLAGS } from "../../api/tables";
import { examples } from "../../io/builtin";
import { pickFiles } from "../../io/files";
import { showDialog } from "../../state/dialog";
import { openExample } from "../../state/opening";
import { Facts } from "../common/Facts";

export function Welcome() {
  return (
    <div class="welcome">
      <section class="intro">
        <h2>See which cold memory gets a hint</h2>
        <p>
          Cold memory lives long and is rarely used. LLVM’s MemProf can tell the allocator about it with a
          hint, so that it is kept apart from busy memory. ccgview reads your heap profile and shows which
          cold allocations get that hint, which do not, and why. It all happens in this tab, so your files
          stay on your machine.
        </p>
        <div class="drop-target">
          <b>Drop files or a folder anywhere</b>
          <p class="muted">
            You can open a raw profile with the program that wrote it, an indexed or YAML profile, LLVM IR, or
            ThinLTO object files. Add the optimized program to see which hints it really has.
          </p>
          <div class="buttons">
            <button type="button" class="primary" onClick={() => pickFiles()}>
              Choose files
            </button>
            <button type="button" onClick={() => pickFiles({ folder: true })}>
              Choose a folder
            </button>
            <button type="button" onClick={() => showDialog("paste")}>
              Paste IR or YAML
            </button>
          </div>
        </div>
        <h3>To get a profile</h3>
        <Facts fields={[...FIRST_STEPS]} />
        <p>
          Then drop the folder <code>runs</code> and the program <code>app</code> here.
        </p>
        <details>
          <summary>If you do not have the ccgview command</summary>
          <Facts fields={[{ label: "Flags for compiling and linking", value: PROFILING_FLAGS }]} />
        </details>
      </section>
      <section class="examples">
        <h3>Or start with an example</h3>
        {examples.map((example) => (
          <button type="button" key={example.id} onClick={() => openExample(example)}>
            <b>{example.title}</b>
            <span class="muted">{example.about}</span>
          </button>
        ))}
      </section>
    </div>
  );
}
