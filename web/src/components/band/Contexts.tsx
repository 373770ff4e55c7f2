import type { Context } from "../../api/views";
import { amount, copyName, plural } from "../../format";
import { contexts } from "../../state/lists";
import { marks } from "../../state/marks";
import { clearSelection, selectContext, selectedObstacle } from "../../state/selection";
import { view } from "../../state/view";
import { Icon } from "../common/Icon";
import { Call } from "../common/Name";
import { OutcomeTag } from "../common/Tags";
import { VirtualList } from "../lists/VirtualList";

const ROW_HEIGHT = 24;

function isMarked({ id }: Context): boolean {
  return marks.value?.contexts.some(([first, last]) => first <= id && id <= last) ?? false;
}

function Narrowing() {
  const { copy } = view.value;
  const words = copy === undefined ? selectedObstacle.value?.title : copyName(copy);
  if (!words) return <span>Copy that it reaches, and why</span>;
  return (
    <button type="button" class="pill accent" title="Show all contexts" onClick={clearSelection}>
      <span class="name">Only: {words}</span>
      <Icon name="close" />
    </button>
  );
}

export function Contexts() {
  return (
    <div class="contexts">
      <div class="columns">
        <span>Outcome</span>
        <span class="figure">Size</span>
        <span>Called from</span>
        <Narrowing />
      </div>
      <VirtualList
        list={contexts}
        label="Contexts"
        empty="There are no contexts to show."
        rowHeight={ROW_HEIGHT}
        selected={view.value.context}
        keyOf={({ key }) => key}
        isMarked={isMarked}
        subjectOf={({ id }) => ({ context: id })}
        onSelect={(context) => selectContext(context)}
      >
        {(context) => (
          <>
            <OutcomeTag outcome={context.outcome} />
            <span class="figure">{amount(context)}</span>
            <Call at={context.from} />
            <span class="name muted">
              {context.contexts > 1 && `${plural(context.contexts, "context")} · `}
              {copyName(context.copy, context.hint)}
              {context.title && ` · ${context.title} in ${context.place}`}
            </span>
          </>
        )}
      </VirtualList>
    </div>
  );
}
