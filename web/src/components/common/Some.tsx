import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { More } from "./More";

const AT_A_TIME = 50;

interface SomeProps<Row> {
  of: Row[];
  /** A row to show wherever it ranks. */
  always?: Row;
  children(row: Row): ComponentChildren;
}

/** The first items of a list whose rows differ in height, and an item that shows more. */
export function Some<Row>({ of, always, children }: SomeProps<Row>) {
  const limit = useSignal(AT_A_TIME);
  const shown = of.filter((row, index) => index < limit.value || row === always);
  const showMore = () => {
    limit.value += AT_A_TIME;
  };
  return (
    <>
      {shown.map(children)}
      <More shown={shown.length} all={of.length} onOpen={showMore} class="empty" />
    </>
  );
}
