import { signal } from "@preact/signals";

/** The modal dialog that is open. */
export const dialog = signal<"help" | "paste" | undefined>(undefined);

export function showDialog(name: typeof dialog.value) {
  dialog.value = name;
}
