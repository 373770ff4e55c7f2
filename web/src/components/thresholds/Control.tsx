import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Setting } from "../../api/requests";
import { capitalized } from "../../format";
import { effectiveOptions, setOptions } from "../../state/options";
import { sourceId } from "../../state/source";
import { view } from "../../state/view";

/** What is being typed belongs to the field, so that a finishing analysis leaves it alone. */
function NumberField({ setting: { name, type } }: { setting: Setting }) {
  const typed = useSignal<string | undefined>(undefined);
  const refused = useSignal(false);
  const files = useRef(sourceId(view.peek()));
  const forget = () => {
    typed.value = undefined;
    refused.value = false;
  };
  const commit = () => {
    // The field also loses the focus when other files take the place of those that it was typed for.
    if (typed.value === undefined || files.current !== sourceId(view.peek())) return;
    const text = typed.value.trim();
    const number = Number(text);
    refused.value = !text || !(type === "uint" ? Number.isInteger : Number.isFinite)(number) || number < 0;
    if (refused.value) return;
    setOptions({ [name]: number });
    forget();
  };
  return (
    <>
      <input
        name={name}
        type="text"
        inputMode={type === "uint" ? "numeric" : "decimal"}
        autocomplete="off"
        aria-invalid={refused.value}
        value={typed.value ?? String(effectiveOptions.value[name])}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          files.current = sourceId(view.peek());
        }}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter") commit();
          if (event.key !== "Escape" || typed.value === undefined) return;
          event.preventDefault();
          forget();
        }}
      />
      {refused.value && (
        <span class="refusal harm" role="alert">
          Enter a {type === "uint" && "whole "}number that is 0 or more.
        </span>
      )}
    </>
  );
}

export function Control({ setting }: { setting: Setting }) {
  const { name, help, type } = setting;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: NumberField is an input
    <label class={name in view.value.options ? "control changed" : "control"}>
      <span class="about">
        <code>{name}</code>
        <span class="muted">{capitalized(help)}</span>
      </span>
      {type === "bool" ? (
        <input
          name={name}
          type="checkbox"
          checked={effectiveOptions.value[name] === true}
          onChange={({ currentTarget }) => setOptions({ [name]: currentTarget.checked })}
        />
      ) : (
        <NumberField setting={setting} />
      )}
    </label>
  );
}
