// The long lists. The engine holds them, and the page only a window around what is on screen.

import { computed, signal } from "@preact/signals";
import type { Answer, Fault, ListQuery, Page, Params, Window } from "../api/requests";
import { query, type Remote } from "./query";
import { allocationCall } from "./selection";
import { ask } from "./session";
import { type View, view } from "./view";

const WINDOW_STEP = 40;
const WINDOW_ROWS = 4 * WINDOW_STEP;

export interface List<Row> {
  /** Changes when the list becomes another one, which starts at its top. */
  readonly identity: string;
  /** Undefined until the first answer. */
  readonly total: number | undefined;
  readonly pending: boolean;
  readonly error: Fault | undefined;
  /** The row, if it is in the window. */
  at(index: number): Row | undefined;
  indexOf(matches: (row: Row) => boolean): number | undefined;
  fetch(index: number): Promise<Row | undefined>;
  scrolledTo(index: number): void;
}

type ListName = "allocations" | "obstacles" | "functions" | "contexts";

function list<Name extends ListName>(name: Name, choose: () => Omit<Params<Name>, keyof Window> | undefined) {
  type Row = Answer<Name>["rows"][number];
  const offset = signal(0);
  const identity = computed(() => JSON.stringify(choose()) ?? "");
  const params = (window: Window) => {
    const chosen = choose();
    return chosen && ({ ...chosen, ...window } as Params<Name>);
  };
  const remote = query(name, () => params({ offset: offset.value, limit: WINDOW_ROWS }));
  const page = () => remote.value as Remote<Page<Row>, Window>;
  const first = () => page().asked?.offset ?? 0;
  const self: List<Row> = {
    get identity() {
      return identity.value;
    },
    get total() {
      return page().value?.total;
    },
    get pending() {
      return page().pending ?? false;
    },
    get error() {
      return page().error;
    },
    at: (index) => page().value?.rows[index - first()],
    indexOf(matches) {
      const found = page().value?.rows.findIndex(matches) ?? -1;
      return found < 0 ? undefined : first() + found;
    },
    async fetch(index) {
      const held = self.pending ? undefined : self.at(index);
      const one = params({ offset: index, limit: 1 });
      if (held || !one) return held;
      // A lost worker is reported by the session, and a cancelled request needs no report.
      return (await ask(Symbol(), name, one).catch(() => undefined))?.rows[0];
    },
    scrolledTo(index) {
      offset.value = Math.max(0, Math.floor(index / WINDOW_STEP) - 1) * WINDOW_STEP;
    },
  };
  return self;
}

function onTab(wanted: View["tab"]): Omit<ListQuery, keyof Window> | undefined {
  const { tab, search, filter, sort } = view.value;
  return tab === wanted ? { search, filter, sort } : undefined;
}

export const allocations = list("allocations", () => onTab("allocations"));
export const obstacles = list("obstacles", () => onTab("obstacles"));
export const functions = list("functions", () => onTab("functions"));

export const contexts = list("contexts", () => {
  const { panel, copy, obstacle } = view.value;
  const allocation = allocationCall.value;
  return panel === "contexts" && allocation !== undefined ? { allocation, copy, obstacle } : undefined;
});
