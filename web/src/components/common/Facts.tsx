import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Field } from "../../api/drawings";
import { withWholeFlags } from "./FaultText";
import { IconButton } from "./Icon";

const CONFIRMATION_MS = 1500;

/** A fact with a button that copies it. Use it within a dl. */
function Copyable({ label, value }: Field) {
  const copied = useSignal(false);
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      // The browser refuses, or the origin has no clipboard. The user can still copy what is selected.
      getSelection()?.selectAllChildren(code.current as HTMLElement);
      return;
    }
    copied.value = true;
    setTimeout(() => {
      copied.value = false;
    }, CONFIRMATION_MS);
  };
  return (
    <div class="fact">
      <dt>{label}</dt>
      <dd>
        <code ref={code}>{withWholeFlags(value)}</code>
        <IconButton icon={copied.value ? "check" : "copy"} label={`Copy: ${label}`} onClick={copy} />
      </dd>
    </div>
  );
}

/** Lists the facts that have a value. */
export function Facts({ fields }: { fields: Field[] }) {
  return (
    <dl class="facts">{fields.map((field) => field.value && <Copyable key={field.label} {...field} />)}</dl>
  );
}
