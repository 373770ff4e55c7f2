import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { droppedFiles } from "../../io/files";
import { compareWith } from "../../state/comparing";
import { openFiles } from "../../state/opening";
import { overview, problem, waiting } from "../../state/session";

type Intent = "open" | "add" | "compare";

function intentOf({ target }: DragEvent): Intent {
  if (!(target instanceof Element)) return "open";
  return target.closest(".drop-add") ? "add" : target.closest(".drop-compare") ? "compare" : "open";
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
        if (meant === "compare") compareWith(files);
        else openFiles(files, meant === "add");
      } catch (cause) {
        problem.value = {
          problem: `the browser could not read the folder (${cause})`,
          next: "Use Open instead.",
        };
      }
    };
  }, []);
  if (!intent.value) return null;
  return (
    <div class="drop-zone" data-intent={intent.value}>
      <div class="drop-open">Drop to open</div>
      {overview.value && <div class="drop-compare">Drop to compare with</div>}
      {(overview.value || waiting.value) && <div class="drop-add">Drop to add to the open files</div>}
    </div>
  );
}
