// The long lists. The engine holds them, and the page only a window around what is on screen.

import { batch, computed, signal } from "@preact/signals";
import type { Answer, Fault, ListQuery, Page, Params, Window } from "../api/requests";
import { query, type Remote } from "./query";
import { allocationCall, obstacleId } from "./selection";
import { ask, comparison } from "./session";
import { type View, view } from "./view";

/** The window moves in steps of this many rows, and has at least one step to spare at each end. */
const WINDOW_STEP = 12;
/** Few enough that a search for a row keeps no other request waiting. */
const ROWS_SEARCHED_AT_ONCE = 250;

export interface List<Row> {
  /** Changes when the list becomes another one, which starts at its top. */
  readonly identity: string;
  /** Undefined until the first answer. */
  readonly total: number | undefined;
  readonly pending: boolean;
  readonly error: Fault | undefined;
  /** The row, if it is in the window. */
  at(index: number): Row | undefined;
  /** Where a row is, if it is in the window. */
  indexOf(matches: (row: Row) => boolean): number | undefined;
  /** The row, wherever it is. */
  fetch(index: number): Promise<Row | undefined>;
  /** Where a row is in the whole list. The search ends once it is no longer wanted. */
  find(matches: (row: Row) => boolean, wanted: () => boolean): Promise<number | undefined>;
  /** Moves the window to the rows on screen. */
  show(first: number, count: number): void;
}

type ListName = "allocations" | "owners" | "obstacles" | "functions" | "contexts";

function list<Name extends ListName>(name: Name, choose: () => Omit<Params<Name>, keyof Window> | undefined) {
  type Row = Answer<Name>["rows"][number];
  const offset = signal(0);
  const limit = signal(3 * WINDOW_STEP);
  const identity = computed(() => JSON.stringify(choose()) ?? "");
  const params = (window: Window) => {
    const chosen = choose();
    return chosen && ({ ...chosen, ...window } as Params<Name>);
  };
  const remote = query(name, () => params({ offset: offset.value, limit: limit.value }));
  const page = () => remote.value as Remote<Page<Row>, Window>;
  const first = () => page().asked?.offset ?? 0;
  const rowsIn = async (window: Window): Promise<Row[]> => {
    const asked = params(window);
    // A lost worker is reported by the session, and a cancelled request needs no report.
    const answer = asked && (await ask(Symbol(), name, asked).catch(() => undefined));
    return answer?.rows ?? [];
  };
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
      return held ?? (await rowsIn({ offset: index, limit: 1 }))[0];
    },
    async find(matches, wanted) {
      const held = self.pending ? undefined : self.indexOf(matches);
      if (held !== undefined) return held;
      for (let offset = 0; ; offset += ROWS_SEARCHED_AT_ONCE) {
        const rows = await rowsIn({ offset, limit: ROWS_SEARCHED_AT_ONCE });
        if (!wanted()) return undefined;
        const found = rows.findIndex(matches);
        if (found >= 0) return offset + found;
        if (rows.length < ROWS_SEARCHED_AT_ONCE) return undefined;
      }
    },
    show(first, count) {
      batch(() => {
        offset.value = Math.max(0, Math.floor(first / WINDOW_STEP) - 1) * WINDOW_STEP;
        limit.value = (Math.ceil(count / WINDOW_STEP) + 3) * WINDOW_STEP;
      });
    },
  };
  return self;
}

function onTab(wanted: View["tab"]): Omit<ListQuery, keyof Window> | undefined {
  const { tab, search, filter, sort } = view.value;
  // A comparison's own order takes the place of the ranking, which then needs a name.
  const order = sort === "rank" ? undefined : sort || (comparison.value && "change");
  return tab === wanted ? { search, filter, sort: order } : undefined;
}

export const allocations = list("allocations", () => onTab("allocations"));
export const owners = list("owners", () => onTab("owners"));
export const obstacles = list("obstacles", () => onTab("obstacles"));
export const functions = list("functions", () => onTab("functions"));

export const contexts = list("contexts", () => {
  const { panel, copy } = view.value;
  const allocation = allocationCall.value;
  return panel === "contexts" && allocation !== undefined
    ? { allocation, copy, obstacle: obstacleId.value }
    : undefined;
});
