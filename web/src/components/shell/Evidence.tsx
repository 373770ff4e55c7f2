import { overview } from "../../state/session";

/** Marks a result that is less certain than it looks. */
export function Evidence() {
  if (!overview.value?.prediction) return null;
  return (
    <span
      class="pill accent"
      title="From the profile alone. The compiler also sees inlining and indirect calls: open its IR or ThinLTO objects for what it really does."
    >
      Prediction
    </span>
  );
}
