import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { List } from "../../state/lists";
import { useSize } from "../common/useSize";

export interface Selectable<Row> {
  list: List<Row>;
  rowHeight: number;
  /** The key of the selected row, which the list need not have. */
  selected: string | undefined;
  keyOf(row: Row): string;
  onSelect(row: Row): void;
}

/** Keeps a list's scrolling, its window of rows and its selection in step. */
export function useListPosition<Row>({ list, rowHeight, selected, keyOf, onSelect }: Selectable<Row>) {
  const box = useRef<HTMLDivElement>(null);
  const firstVisible = useSignal(0);
  const visibleRows = useSignal(0);
  // Where the selection was last seen, for when it has been scrolled out of the window.
  const lastSelected = useRef(-1);
  const chosenHere = useRef<string | undefined>(undefined);
  const isSelected = (row: Row) => keyOf(row) === selected;

  const follow = () => {
    firstVisible.value = Math.floor((box.current?.scrollTop ?? 0) / rowHeight);
    list.show(firstVisible.peek(), visibleRows.peek());
  };
  useSize(box, (_, height) => {
    visibleRows.value = Math.ceil(height / rowHeight);
    follow();
  });
  useLayoutEffect(() => {
    lastSelected.current = -1;
    box.current?.scrollTo(0, 0);
    follow();
  }, [list.identity]);

  /** The nearest scroll position at which a row is in view. */
  const scrollTopFor = (index: number) => {
    const { scrollTop, clientHeight } = box.current as HTMLElement;
    return Math.min(index * rowHeight, Math.max(scrollTop, (index + 1) * rowHeight - clientHeight));
  };

  // A selection from a link, from Back or from another part of the page may be anywhere in the list.
  const onScreen = list.total !== undefined && visibleRows.value > 0;
  useLayoutEffect(() => {
    const inView = selected === chosenHere.current;
    chosenHere.current = undefined;
    if (!onScreen || selected === undefined || inView) return;
    const element = box.current as HTMLElement;
    const [{ scrollTop }, { identity }] = [element, list];
    let current = true;
    const wanted = () => current && element.scrollTop === scrollTop && list.identity === identity;
    void list.find(isSelected, wanted).then((index) => {
      if (index === undefined || !current) return;
      lastSelected.current = index;
      // Near the top, it stays in view when the inspector takes the list's lower part.
      if (scrollTopFor(index) !== scrollTop) element.scrollTop = (index - 1) * rowHeight;
    });
    return () => {
      current = false;
    };
  }, [selected, onScreen]);

  const moveTo = async (wanted: number) => {
    const index = Math.max(0, Math.min(wanted, (list.total ?? 0) - 1));
    box.current?.scrollTo(0, scrollTopFor(index));
    lastSelected.current = index;
    const row = await list.fetch(index);
    if (!row || lastSelected.current !== index) return;
    if (!isSelected(row)) chosenHere.current = keyOf(row);
    onSelect(row);
  };
  const move = (rows: number) => moveTo((list.indexOf(isSelected) ?? lastSelected.current) + rows);

  return { box, firstVisible, visibleRows, follow, isSelected, move, moveTo };
}
