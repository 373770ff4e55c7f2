import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { droppedFiles } from "../../io/files";
import { compareWith } from "../../state/comparing";
import { openFiles } from "../../state/opening";
import { overview, problem, waiting } from "../../state/session";

type Intent = "open" | "add" | "old" | "new";

function intentOf({ target }: DragEvent): Intent {
  const zone = target instanceof Element ? target.closest<HTMLElement>(".drop-zone [data-means]") : null;
  return (zone?.dataset.means as Intent | undefined) ?? "open";
}

/** Takes files that are dropped anywhere. Over a result, it also offers to add them. */
export function DropZone() {
  const intent = useSignal<Intent | undefined>(undefined);
  useLayoutEffect(() => {
    document.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      intent.value = intentOf(event);
    };
    document.ondragleave = ({ relatedTarget }) => {
      if (!relatedTarget) intent.value = undefined;
    };
    document.ondrop = async (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      intent.value = undefined;
      const meant = intentOf(event);
      try {
        const files = await droppedFiles(event.dataTransfer);
        if (meant === "old" || meant === "new") compareWith(files, meant);
        else openFiles(files, meant === "add");
      } catch (cause) {
        problem.value = {
          problem: `the browser could not read the folder (${cause})`,
          next: "Choose the folder with a button instead of dropping it.",
        };
      }
    };
  }, []);
  if (!intent.value) return null;
  const zone = (means: Intent, text: string) => (
    <div data-means={means} class={intent.value === means ? "meant" : undefined}>
      {text}
    </div>
  );
  return (
    <div class="drop-zone">
      {zone("open", "Drop to open")}
      {overview.value && (
        <div class="drop-compare">
          {zone("old", "Drop to compare, as the old side")}
          {zone("new", "Drop to compare, as the new side")}
        </div>
      )}
      {(overview.value || waiting.value) && zone("add", "Drop to add to the open files")}
    </div>
  );
}
