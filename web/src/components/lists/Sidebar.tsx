import { createRef } from "preact";
import { PARTS } from "../../api/tables";
import { focusList } from "../../focus";
import { capitalized, count } from "../../format";
import { allocations, functions, obstacles, owners } from "../../state/lists";
import {
  allocationKey,
  OWNER_FILTER,
  selectAllocation,
  selectFunction,
  selectObstacle,
  showList,
} from "../../state/selection";
import { comparison, isAudit } from "../../state/session";
import { amend, go, type View, view } from "../../state/view";
import { Choice } from "../common/Choice";
import { stageFilters } from "../shell/Losses";
import { Owners } from "./Owners";
import { AllocationRow, FunctionListRow, ObstacleRow } from "./rows";
import { type Cursor, VirtualList } from "./VirtualList";

const ROW_HEIGHT = 46;

/** Each tab's filters and orders, by the engine's names for them. */
const TABS = {
  allocations: {
    list: allocations,
    filter: {
      "": "All",
      split: "With several copies",
      ...Object.fromEntries(PARTS.map(({ name, words }) => [name, capitalized(words)])),
      "no-clone": "Needs no clone",
    },
    sort: {
      "": "Most at stake",
      cold: "Most cold",
      ...Object.fromEntries(PARTS.map(({ name, words }) => [name, `Most ${words}`])),
      copies: "Most copies",
      name: "By name",
    },
  },
  owners: {
    list: owners,
    filter: { "": "All", missed: "Missed" },
    sort: { "": "Most memory", missed: "Most missed", name: "By name" },
  },
  obstacles: {
    list: obstacles,
    get filter() {
      return stageFilters();
    },
    sort: { "": "Most at stake", name: "By name" },
  },
  functions: {
    list: functions,
    filter: { "": "All", cloned: "Cloned" },
    sort: { "": "Most clones", name: "By name" },
  },
};

export const sidebarCursor = createRef<Cursor>();

/** Whoever asks for an outcome wants the most of it first. That order goes again with its filter. */
function filterBy(filter: string) {
  const { tab, sort, filter: earlier } = view.peek();
  const isOutcome = tab === "allocations" && PARTS.some(({ name }) => name === filter);
  const followsFilter = sort === earlier || (!sort && !comparison.peek());
  go(followsFilter ? { filter, sort: isOutcome ? filter : undefined } : { filter });
}

function Picker({ field, label }: { field: "filter" | "sort"; label: string }) {
  const own = TABS[view.value.tab][field];
  const { "": ranking, ...others } = own;
  const choices =
    field === "sort" && comparison.value ? { "": "Most changed", rank: ranking, ...others } : own;
  return (
    <select
      aria-label={label}
      value={view.value[field] ?? ""}
      onChange={({ currentTarget }) =>
        field === "filter" ? filterBy(currentTarget.value) : go({ sort: currentTarget.value })
      }
    >
      {field === "filter" && view.value.filter?.startsWith(OWNER_FILTER) && (
        <option value={view.value.filter}>Of one owner</option>
      )}
      {Object.entries(choices)
        .filter(([value]) => value !== "unknown" || isAudit.value)
        .map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
    </select>
  );
}

function Search() {
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    if (event.key === "Escape" && !event.currentTarget.value) focusList();
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    sidebarCursor.current?.moveTo(0);
    focusList();
  };
  return (
    <input
      id="search"
      type="search"
      aria-label="Search names and files"
      placeholder="Search names and files  /"
      spellcheck={false}
      value={view.value.search ?? ""}
      // One history entry for a search, not one for each letter.
      onInput={({ currentTarget }) => (view.peek().search ? amend : go)({ search: currentTarget.value })}
      onKeyDown={onKeyDown}
    />
  );
}

function Rows({ tab }: { tab: View["tab"] }) {
  const { search, filter, scope, obstacle, func } = view.value;
  const shared = {
    rowHeight: ROW_HEIGHT,
    cursor: sidebarCursor,
    empty: search || filter ? "Nothing matches." : `There are no ${tab}.`,
  };
  switch (tab) {
    case "allocations":
      return (
        <VirtualList
          {...shared}
          list={allocations}
          label="Allocations"
          selected={scope === "function" ? undefined : allocationKey.value}
          keyOf={({ key }) => key}
          onSelect={({ key }) => selectAllocation(key)}
        >
          {(row) => <AllocationRow allocation={row} />}
        </VirtualList>
      );
    case "owners":
      return <Owners cursor={sidebarCursor} empty={shared.empty} />;
    case "obstacles":
      return (
        <VirtualList
          {...shared}
          list={obstacles}
          label="Obstacles"
          selected={obstacle}
          keyOf={({ id }) => id}
          onSelect={({ id, allocationKey }) => selectObstacle(id, allocationKey)}
        >
          {(row) => <ObstacleRow obstacle={row} />}
        </VirtualList>
      );
    case "functions":
      return (
        <VirtualList
          {...shared}
          list={functions}
          label="Functions"
          selected={scope === "function" ? func : undefined}
          keyOf={({ key }) => key}
          onSelect={({ key }) => selectFunction(key)}
        >
          {(row) => <FunctionListRow func={row} />}
        </VirtualList>
      );
  }
}

export function Sidebar() {
  const { tab } = view.value;
  const { total } = TABS[tab].list;
  return (
    <section class="sidebar" aria-label="Lists">
      <Choice
        label="List"
        look="tabs"
        alternatives={[
          { value: "allocations", label: "Allocations", title: "The places in the code that allocate" },
          {
            value: "owners",
            label: "Owners",
            title: "Your own functions that decide whether memory is cold",
          },
          {
            value: "obstacles",
            label: "Obstacles",
            title: "The places where a hint is lost or wrongly given",
          },
          {
            value: "functions",
            label: "Functions",
            title: "The functions on the way to allocations, and their clones",
          },
        ]}
        chosen={tab}
        onChoose={showList}
      />
      <div class="list-tools">
        <Search />
        <Picker field="filter" label="Filter" />
        <Picker field="sort" label="Order" />
        <output aria-label="Rows">{total === undefined ? "" : `${count(total)} listed`}</output>
      </div>
      <Rows key={tab} tab={tab} />
    </section>
  );
}
