import { block } from "../io/builtin";
import { fromSevenBits } from "./packed";
import { WorkerQueue } from "./queue";

/** Starting Graphviz again costs about this much, so shorter layouts are left to finish. */
const WORTH_INTERRUPTING_MS = 400;

const queue = new WorkerQueue(() => {
  const gzipped = new Blob([fromSevenBits(block("layout-worker"))]).stream();
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).blob();
});

/** Turns DOT into SVG. A newer drawing in the same lane replaces this one. */
export function layOut(lane: unknown, dot: string): Promise<string> {
  if (queue.runningFor(lane) > WORTH_INTERRUPTING_MS) queue.stop();
  return queue.enqueue(lane, () => queue.send(dot) as Promise<string>);
}

export function cancelLayouts() {
  queue.cancelAll();
}

/** The browser compiles each function at its first call, so this uses what ccg/draw uses. */
function sampleDrawing(): string {
  const label = (text: string) =>
    `label=<<table border="0" cellpadding="0" cellspacing="0"><tr><td align="left" width="80" height="14">` +
    `<font point-size="12" color="#1b2028">${text} &amp;</font></td></tr></table>>`;
  return `digraph {
    graph [fontname=Helvetica ratio=compress size="4,1000"]
    node [id=n class=n shape=box style="filled,rounded" color="#5a6472" fillcolor="#eceef2" ${label("node")}]
    edge [id=e class=e color="#5a6472" penwidth=2 weight=2]
    {rank=same c -> d [style=invis]}
    {a b} -> {c d} -> e [${label("edge")}]
    a -> e [arrowhead=empty]
    b -> e [dir=back style=dashed]
    f [shape=box3d style=filled peripheries=2]
  }`;
}

/** Has Graphviz compiled and its code warm by the time of the first real drawing. */
export function warmUpLayout() {
  layOut("warm-up", sampleDrawing()).catch(() => {
    // The first real drawing meets the same failure, and shows it.
  });
}
