// Runs Graphviz: DOT in, SVG out.

import { instance } from "@viz-js/viz";
import type { Reply } from "./protocol";

const graphviz = instance();

async function layOut(dot: string): Promise<Reply> {
  try {
    return { value: (await graphviz).renderString(dot, { format: "svg" }) };
  } catch (cause) {
    const problem = `Graphviz could not lay out this drawing (${cause})`;
    return { crash: { problem, next: "Show fewer calls, or download it as DOT." } };
  }
}

addEventListener("message", async ({ data }: MessageEvent<string>) => postMessage(await layOut(data)));
