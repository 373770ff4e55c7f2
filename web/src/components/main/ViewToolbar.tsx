import type { ComponentChildren } from "preact";
import { toggleWholeWindow } from "../../state/layout";
import { view } from "../../state/view";
import { Icon } from "../common/Icon";
import { Evidence } from "../shell/Evidence";

/** A view's own tools, and the button that gives it the window. */
export function ViewToolbar({ children }: { children?: ComponentChildren }) {
  const { whole } = view.value;
  return (
    <div class="toolbar">
      {children}
      {whole && <Evidence />}
      <button
        type="button"
        class="quiet whole-window"
        title="Whole window (w)"
        aria-label="Whole window"
        aria-pressed={whole}
        onClick={toggleWholeWindow}
      >
        <Icon name={whole ? "shrink" : "grow"} />
        <span>Whole window</span>
      </button>
    </div>
  );
}
