// The panel under the list. It lies beside the drawings, so that opening it moves nothing in them.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Detail } from "../../api/drawings";
import { useFocusWhileOpen } from "../../focus";
import { stepping } from "../../state/drawings";
import { explainsRung, shownRung } from "../../state/ladder";
import { itemDetail, selectedItem } from "../../state/marks";
import {
  clearSelection,
  contextDetail,
  expand,
  selectAllocation,
  selectFunction,
  selectObstacle,
  whatIf,
} from "../../state/selection";
import { go, view } from "../../state/view";
import { Answered } from "../common/Answered";
import { Facts } from "../common/Facts";
import { IconButton } from "../common/Icon";
import { KindTag } from "../common/Tags";
import { ContextDetails } from "./ContextDetails";
import { RungDetails } from "./RungDetails";
import { WhatIfDetails } from "./WhatIfDetails";

interface PanelProps {
  title: string;
  /** For a panel that a button opens. A selection leaves the focus where the user goes on selecting. */
  takesFocus?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

function Panel({ title, takesFocus = false, onClose, children }: PanelProps) {
  const body = useRef<HTMLDivElement>(null);
  useFocusWhileOpen(body, takesFocus);
  return (
    <section class="inspector" aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={body} class="panel-body" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}

function ItemDetails({
  detail: { title, kind, fields, function: func, allocation, obstacle },
}: {
  detail: Detail;
}) {
  const stacked = selectedItem.value?.expand;
  return (
    <>
      <div class="line">
        <b class="name">{title}</b>
        <KindTag kind={kind} />
      </div>
      <div class="buttons">
        {stacked && (
          <button type="button" onClick={() => expand(stacked)}>
            Draw each copy
          </button>
        )}
        {func !== undefined && (
          <button type="button" onClick={() => selectFunction(func)}>
            Show its function
          </button>
        )}
        {allocation !== undefined && (
          <button type="button" onClick={() => selectAllocation(allocation)}>
            Show its allocation
          </button>
        )}
        {obstacle && (
          <button type="button" onClick={() => selectObstacle(obstacle, allocation)}>
            Show its obstacle
          </button>
        )}
      </div>
      <Facts fields={fields} />
    </>
  );
}

function RungPanel() {
  const rung = shownRung.value;
  if (!explainsRung.value || !rung?.what) return null;
  const close = () => {
    explainsRung.value = false;
  };
  return (
    <Panel title="How to build it" onClose={close}>
      <RungDetails rung={rung} />
    </Panel>
  );
}

export function Inspector() {
  const { item, context, whatIf: asked } = view.value;
  if (asked) {
    // The answer for another obstacle must not stand in while this one is computed.
    const remote = whatIf.value.pending ? { pending: true } : whatIf.value;
    return (
      <Panel title="What if" takesFocus onClose={() => go({ whatIf: undefined })}>
        <Answered remote={remote}>{(value) => <WhatIfDetails whatIf={value} />}</Answered>
      </Panel>
    );
  }
  if (item) {
    return (
      <Panel title="Details" onClose={() => go({ item: undefined })}>
        {itemDetail.value.error ? (
          <p class="muted">
            {stepping.value
              ? "The selected item is not in the graph at the end of this stage."
              : "The selected item is no longer in the drawing."}
          </p>
        ) : (
          <Answered remote={itemDetail.value}>{(detail) => <ItemDetails detail={detail} />}</Answered>
        )}
      </Panel>
    );
  }
  if (context === undefined) return <RungPanel />;
  return (
    <Panel title="Context" onClose={clearSelection}>
      <Answered remote={contextDetail.value}>{(detail) => <ContextDetails detail={detail} />}</Answered>
    </Panel>
  );
}
