import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PARTS } from "../../api/tables";
import { capitalized } from "../../format";
import { openText } from "../../io/files";
import { shortcuts } from "../../keys";
import { dialog, showDialog } from "../../state/dialog";
import { IconButton } from "../common/Icon";
import { Legend } from "../common/Legend";

function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-label={title} onClose={() => showDialog(undefined)}>
      <div class="panel-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => element.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

function KeyRow({ keys, help }: { keys: string[]; help: string }) {
  return (
    <div>
      <dt>
        {keys.map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </dt>
      <dd>{help}</dd>
    </div>
  );
}

function Help() {
  return (
    <Dialog title="Help">
      <div class="help">
        <section>
          <h3>What a hint does</h3>
          <p>
            A hint is one more argument to <code>operator new</code>. An allocator that takes it, such as
            Google’s TCMalloc, keeps cold memory on pages of its own. The memory in use then lies closer
            together, and the system can move the cold pages to swap or to slower memory. The program must be
            linked with such an allocator. A wrong hint puts busy memory on those pages, which can slow the
            program down.
          </p>
          <h3>Words</h3>
          <p>
            A <b>context</b> is one call stack that leads to an allocation. It is <b>cold</b> if its memory
            lives long and has a low <b>density</b>, which is the number of accesses per byte and second.
          </p>
          <p>
            One <code>new</code> often serves both cold and busy memory. LLVM then <b>clones</b> the functions
            on the way to it, so that the cold contexts reach their own <b>copy</b> of the <code>new</code>,
            which passes a cold <b>hint</b>. An <b>obstacle</b> is a place in the code where that fails. An{" "}
            <b>owner</b> is a function of yours that decides whether some memory is cold.
          </p>
          <h3>Outcomes</h3>
          <ul>
            {PARTS.map(({ name, words, about }) => (
              <li key={name}>
                <b>{capitalized(words)}.</b> {about}.
              </li>
            ))}
            <li>
              <b>At stake.</b> For an allocation, this is the memory whose hint depends on cloning. For an
              obstacle, it is all the memory that loses its hint or gets a wrong one there.
            </li>
          </ul>
          <h3>Keys</h3>
          <dl class="keys">
            {shortcuts.map(({ keys, help }) => (
              <KeyRow key={help} keys={Object.keys(keys)} help={help} />
            ))}
            <KeyRow keys={["←", "→"]} help="In a drawing, go from box to box" />
            <KeyRow keys={["Enter"]} help="In a drawing, select a box or show the calls that it hides" />
          </dl>
        </section>
        <section>
          <h3>Fixes</h3>
          <p>
            A <b>remedy</b> is a compiler flag or a repair of the profile that wins hints back. It needs no
            change to the compiler. When you tick remedies under Fixes, the whole page shows the build as if
            it had them. You can then download the files that apply them to your build.
          </p>
          <h3>Compare</h3>
          <p>
            <b>Compare with…</b> opens a second build or profile. The older of the two is called the old side,
            and the other the new side. The lists then start with the largest change, and <b>Old and new</b>{" "}
            shows an allocation on both sides. The rest of the page is about the new side.
          </p>
          <h3>Drawings</h3>
          <Legend />
        </section>
      </div>
    </Dialog>
  );
}

function Paste() {
  const text = useRef<HTMLTextAreaElement>(null);
  return (
    <Dialog title="Paste IR or YAML">
      <form method="dialog" class="paste" onSubmit={() => openText(text.current?.value ?? "")}>
        <textarea ref={text} aria-label="LLVM IR or a YAML profile" spellcheck={false} autofocus required />
        <p class="muted">You can also paste anywhere on the page.</p>
        <button type="submit" class="primary">
          Open the text
        </button>
      </form>
    </Dialog>
  );
}

export function Dialogs() {
  return dialog.value === "help" ? <Help /> : dialog.value === "paste" ? <Paste /> : null;
}
