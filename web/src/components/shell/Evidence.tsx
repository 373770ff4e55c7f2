import { overview } from "../../state/session";

/** Names what the result goes by. */
export function Evidence() {
  if (!overview.value) return null;
  const { claim, prediction } = overview.value;
  return (
    <span class={prediction ? "pill accent" : "pill"} title={claim.caveat}>
      {claim.label}
    </span>
  );
}
