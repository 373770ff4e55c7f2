import type { PictureSource } from "../state/drawings";
import { perform, problem } from "../state/session";
import { call } from "../workers/engine";
import { layOut } from "../workers/layout";

const PNG_SCALE = 2;
/** Browsers refuse larger canvases. */
const PNG_LONGEST_SIDE = 8192;
const SVG_TYPE = "image/svg+xml";

function download(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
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

/** What can be downloaded of a drawing now. DOT needs no layout. */
export function contentOf({ drawing, picture }: PictureSource, format: DrawingFormat): string | undefined {
  return format === "dot" ? drawing.value.value?.dot : picture.value.value?.svg;
}

export async function downloadDrawing(name: string, format: DrawingFormat, content: string) {
  try {
    download(`ccgview-${name}.${format}`, format === "png" ? await toPng(content) : content);
  } catch (cause) {
    problem.value = {
      problem: `the browser could not make the picture (${cause})`,
      next: "Download it as SVG.",
    };
  }
}

export function downloadResults() {
  void perform("results", "Writing the results", async () => {
    download("ccgview-summary.json", await call("summaryJson", null));
  });
}

export function saveReport() {
  void perform("report", "Writing the report", async () => {
    const svgs: string[] = [];
    for (const dot of await call("reportDrawings", null)) svgs.push(await layOut("report", dot));
    download("ccgview-report.html", await call("report", svgs));
  });
}
