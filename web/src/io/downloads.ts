import { TUNED_ARCHIVE } from "../api/tables";
import { drawRequest, subjectName } from "../state/drawings";
import { allocationCall } from "../state/selection";
import { comparison, perform, result } from "../state/session";
import { sourcesToSave } from "../state/sources";
import { type View, view } from "../state/view";
import { call } from "../workers/engine";
import { layOut } from "../workers/layout";
import { FaultError } from "../workers/queue";
import { demoPage } from "./demo";

const PNG_SCALE = 2;
/** Browsers refuse larger canvases. */
const PNG_LONGEST_SIDE = 8192;
const SVG_TYPE = "image/svg+xml";

const LONGEST_NAME_PART = 60;

/** Names a download after its input and its subject, such as `ninja-what-if-State-GetNode-after.svg`. */
function nameFor(extension: string, ...subject: (string | undefined)[]): string {
  const { inputs = [], assumed = [], fixed = [] } = result.peek()?.overview ?? {};
  const stems = inputs.map(({ name }) => name.split(".")[0]);
  // Every raw profile is called memprof.profraw, so its binary says more.
  const input = stems.find((stem) => stem && stem !== "memprof") ?? "memprof";
  const parts = [input, assumed.length + fixed.length > 0 ? "what-if" : undefined, ...subject];
  const words = parts.flatMap((part) => part?.slice(0, LONGEST_NAME_PART).match(/[\p{L}\p{N}_]+/gu) ?? []);
  return `${words.join("-")}.${extension}`;
}

function download(name: string, ...parts: BlobPart[]) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Nothing tells when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: SVG_TYPE }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, PNG_LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export type DrawingFormat = "svg" | "png" | "dot";

/** The drawing on screen, with a caption for what the page says around it. */
export function downloadDrawing(side: View["side"], format: DrawingFormat) {
  const request = drawRequest(side);
  const name = nameFor(format, subjectName.peek(), side);
  if (!request) return;
  void perform(Symbol(), "Writing the drawing", async () => {
    const { dot } = await call("exportDrawing", request);
    if (format === "dot") return download(name, dot);
    const svg = await layOut("download", dot);
    if (format === "svg") return download(name, svg);
    const png = await toPng(svg).catch((cause) => {
      const problem = `the browser could not make the picture (${cause})`;
      throw new FaultError({ problem, next: "Download it as SVG." });
    });
    download(name, png);
  });
}

export function downloadResults() {
  void perform("results", "Writing the results", async () => {
    if (comparison.peek()) return download(nameFor("json", "diff"), await call("comparisonJson", null));
    download(nameFor("json", "summary"), await call("summaryJson", null));
  });
}

/** The folder of ccgview tune, for some remedies. */
export function downloadTuned(remedies: string[], allocator: string) {
  void perform(TUNED_ARCHIVE, `Writing ${TUNED_ARCHIVE}`, async () => {
    const data = await call("tunedArchive", { remedies, allocator });
    download(
      TUNED_ARCHIVE,
      Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)),
    );
  });
}

async function layOutAll(dots: string[]): Promise<string[]> {
  const svgs: string[] = [];
  for (const dot of dots) svgs.push(await layOut("report", dot));
  return svgs;
}

export function saveReport() {
  void perform("report", "Writing the report", async () => {
    if (comparison.peek()) {
      const svgs = await layOutAll(await call("comparisonDrawings", null));
      return download(nameFor("html", "diff"), await call("comparisonReport", svgs));
    }
    const choice = { selected: view.peek().allocation ? allocationCall.peek() : undefined };
    const svgs = await layOutAll(await call("reportDrawings", choice));
    download(nameFor("html", "report"), await call("report", { ...choice, svgs }, sourcesToSave.peek()));
  });
}

export function saveDemo() {
  void perform("demo", "Writing the demo", async () => {
    const sources = await call("shownSources", null, sourcesToSave.peek());
    const other = comparison.peek() && (await call("extractOther", null));
    download(nameFor("html", "demo"), ...demoPage(await call("extract", null), other, sources, view.peek()));
  });
}
