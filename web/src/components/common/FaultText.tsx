import type { ComponentChildren } from "preact";
import type { Fault } from "../../api/requests";
import { sentence } from "../../format";

/** Keeps lines from breaking at the hyphens of a flag. */
export function withWholeFlags(text: string): ComponentChildren {
  return text.split(/(?<=^|\s)(-\S+)/).map((part, index) =>
    index % 2 ? (
      <span key={index} class="flag">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

/** Sets what stands between backquotes as code. */
export function withCode(text: string): ComponentChildren {
  return text
    .split("`")
    .map((part, index) =>
      index % 2 ? <code key={index}>{withWholeFlags(part)}</code> : withWholeFlags(part),
    );
}

/** What is wrong, and the next step. */
export function FaultText({ fault }: { fault: Fault }) {
  return (
    <>
      <b>{sentence(fault)}</b> {withCode(fault.next ?? "")}
    </>
  );
}
