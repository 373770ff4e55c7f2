import { query } from "./query";
import { hasProfile, source } from "./session";
import { view } from "./view";

const whileShown = () => (view.value.thresholds && hasProfile.value ? null : undefined);

/** The data of the thresholds' plots. They follow the files alone, since thresholds move nothing in them. */
export const scatter = query("scatter", whileShown, source);
export const curve = query("curve", whileShown, source);
