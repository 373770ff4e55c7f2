import { hasThresholds } from "./options";
import { query } from "./query";
import { source } from "./session";
import { view } from "./view";

/** The data of the thresholds' plot. It follows the files alone, since thresholds move no context in it. */
export const scatter = query(
  "scatter",
  () => (view.value.thresholds && hasThresholds.value ? null : undefined),
  source,
);
