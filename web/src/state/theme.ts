import { effect, signal } from "@preact/signals";

const system = matchMedia("(prefers-color-scheme: dark)");

/** Follows the system until the user chooses. */
export const dark = signal(system.matches);

system.addEventListener("change", () => {
  dark.value = system.matches;
});

effect(() => {
  document.documentElement.style.colorScheme = dark.value ? "dark" : "light";
});

export function toggleTheme() {
  dark.value = !dark.value;
}
