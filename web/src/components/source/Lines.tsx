import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Excerpt, Site } from "../../api/views";
import { ask } from "../../state/session";
import { candidatesFor, sources } from "../../state/sources";
import { highlight, type Piece, slice } from "./highlight";

export function hasLines({ file, line, relativeLine }: Site): boolean {
  return sources.value.length > 0 && Boolean(file && line && !relativeLine);
}

function Pieces({ of }: { of: Piece[] }) {
  return <>{of.map(({ text, type }) => (type ? <span class={`token-${type}`}>{text}</span> : text))}</>;
}

interface LinesProps {
  site: Site;
  /** How many lines to show on each side of the call, if not all that the engine gives. */
  around?: number;
  /** The figures beside the call. */
  children?: ComponentChildren;
}

function Code({
  excerpt,
  site: { line = 0 },
  around = Infinity,
  children,
}: LinesProps & { excerpt: Excerpt }) {
  const { first, lines, before, call } = excerpt;
  const rows = highlight(lines)
    .map((pieces, index) => ({ pieces, number: first + index, indent: lines[index]?.search(/\S/) ?? -1 }))
    .filter(({ number }) => Math.abs(number - line) <= around);
  const indent = Math.min(...rows.map((row) => row.indent).filter((column) => column >= 0));
  const [start, end] = [before.length, before.length + call.length];
  return (
    <div class="source-lines">
      {rows.map(({ pieces, number }) => (
        <div key={number} class={number === line ? "source-line call" : "source-line"} data-number={number}>
          <code>
            <Pieces of={slice(pieces, indent, number === line ? start : undefined)} />
            {number === line && call && (
              <>
                <mark>
                  <Pieces of={slice(pieces, start, end)} />
                </mark>
                <Pieces of={slice(pieces, end)} />
              </>
            )}
          </code>
          {number === line && <span class="source-figures">{children}</span>}
        </div>
      ))}
    </div>
  );
}

function Found(props: LinesProps) {
  const excerpt = useSignal<Excerpt | undefined>(undefined);
  const files = candidatesFor(props.site.file ?? "");
  useEffect(() => {
    let current = true;
    ask(excerpt, "excerpt", props.site, files).then(
      (answer) => {
        if (current) excerpt.value = answer;
      },
      // A lost worker is reported by the session, and a cancelled request needs no report.
      () => {},
    );
    return () => {
      current = false;
    };
  }, [sources.value]);
  if (!excerpt.value) return null;
  const { warning, lines } = excerpt.value;
  return (
    <div class="excerpt">
      {warning && <p class={lines.length > 0 ? "source-warning" : "muted"}>{warning}</p>}
      {lines.length > 0 && <Code {...props} excerpt={excerpt.value} />}
    </div>
  );
}

/** The source around a site, or why it is missing. It is nothing until there are sources. */
export function Lines(props: LinesProps) {
  const { file, line, column } = props.site;
  return hasLines(props.site) ? <Found key={`${file}:${line}:${column}`} {...props} /> : null;
}
