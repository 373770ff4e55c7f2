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

/** Has Graphviz compiled and its code warm by the time of the first real drawing. */
export function warmUpLayout() {
  layOut("warm-up", 'digraph { node [shape=box fontname=Helvetica]; a -> b [label="c"] }').catch(() => {
    // The first real drawing meets the same failure, and shows it.
  });
}
