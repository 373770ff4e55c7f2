import type { RowChange } from "../../api/views";

/** What a comparison says of one thing. */
export function Change({ of: { text, worse } }: { of: Pick<RowChange, "text" | "worse"> }) {
  return (
    <b class={worse ? "change harm" : "change cold"} title={text}>
      {text}
    </b>
  );
}

const ALONE = { came: "new side only", went: "old side only", stayed: undefined };

export function alone(change: RowChange | undefined): string | undefined {
  return change && ALONE[change.status];
}
