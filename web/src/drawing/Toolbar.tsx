import { Choice } from "../components/common/Choice";
import { Icon, IconButton } from "../components/common/Icon";
import { Legend } from "../components/common/Legend";
import { Menu, MenuItem } from "../components/common/Menu";
import { ViewToolbar } from "../components/main/ViewToolbar";
import { capitalized } from "../format";
import { downloadDrawing } from "../io/downloads";
import { after, before, stepping, subjectName, toggleStepping, whyNoSteps } from "../state/drawings";
import { selectScope } from "../state/selection";
import { go, view } from "../state/view";
import { fitAll, zoomAll } from "./camera";

function Downloads() {
  const items = (["before", "after"] as const).flatMap((side) =>
    (["svg", "png", "dot"] as const).map((format) => (
      <MenuItem
        key={side + format}
        // DOT needs no layout, so it is there when that fails.
        disabled={!{ before, after }[side][format === "dot" ? "drawing" : "picture"].value.value}
        onChoose={() => downloadDrawing(side, format)}
      >
        {capitalized(side)} as {format.toUpperCase()}
      </MenuItem>
    )),
  );
  return (
    <Menu label={<Icon name="download" />} name="Download a drawing">
      {items}
    </Menu>
  );
}

export function ZoomTools() {
  const { unlinked } = view.value;
  return (
    <>
      <Menu label="Legend">
        <Legend />
      </Menu>
      <IconButton icon="minus" label="Zoom out" onClick={() => zoomAll(-1)} />
      <IconButton icon="plus" label="Zoom in" onClick={() => zoomAll(1)} />
      <IconButton icon="fit" label="Fit" onClick={fitAll} />
      <IconButton
        icon="link"
        label="Link pan and zoom"
        pressed={!unlinked}
        onClick={() => go({ unlinked: !unlinked })}
      />
    </>
  );
}

export function Toolbar() {
  const { scope, context, func, whole } = view.value;
  return (
    <ViewToolbar>
      <Choice
        label="Draw"
        look="segments"
        alternatives={[
          { value: "allocation", label: "Allocation" },
          {
            value: "context",
            label: "Context",
            disabled: context === undefined,
            title: "The selected context",
          },
          {
            value: "function",
            label: "Function",
            disabled: func === undefined,
            title: "The selected function",
          },
          { value: "program", label: "Whole program" },
        ]}
        chosen={scope}
        onChoose={selectScope}
      />
      <button
        type="button"
        class="quiet"
        aria-pressed={stepping.value}
        disabled={whyNoSteps.value !== undefined}
        title={whyNoSteps.value}
        onClick={toggleStepping}
      >
        <Icon name="play" />
        Step through
      </button>
      <span class="spacer name">{whole && <b>{subjectName.value}</b>}</span>
      <ZoomTools />
      {!stepping.value && <Downloads />}
    </ViewToolbar>
  );
}
