import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { view } from "../state/view";

const MARGIN = 10;
const LARGEST_FIT = 1.15;
/** Below this, labels can't be read, so a new drawing is cropped instead. */
const LEGIBLE = 0.8;
const ZOOM_STEP = 1.3;

const cameras = new Set<Camera>();

export function fitAll() {
  for (const camera of cameras) camera.fit();
}

export function zoomAll(steps: number) {
  for (const camera of cameras) camera.zoomBy(ZOOM_STEP ** steps);
}

/**
 * Pans and zooms one drawing. The user's movement is kept apart from the drawing's first
 * placement, so that linked cameras can share it although their drawings differ in size.
 */
export class Camera {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.02, 50]).clickDistance(4);
  private readonly surface: Selection<HTMLElement, unknown, null, undefined>;
  private svg?: SVGSVGElement;
  private home = zoomIdentity;
  private moved = zoomIdentity;

  constructor(private readonly viewport: HTMLElement) {
    this.behaviour.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.moved = transform;
      this.apply();
      if (!sourceEvent || view.peek().unlinked) return;
      for (const other of cameras) if (other !== this) other.moveTo(transform);
    });
    this.surface = select(viewport).call(this.behaviour).on("dblclick.zoom", null);
    cameras.add(this);
  }

  dispose() {
    cameras.delete(this);
  }

  /** Places a new drawing at a legible size, around the focus if it doesn't fit. */
  show(svg: SVGSVGElement, focus: SVGGraphicsElement | undefined) {
    this.mount(svg);
    this.place(Math.max(LEGIBLE, this.fittingScale()), focus);
  }

  /**
   * Changes to another drawing of the same subject. The zoom stays, and so does the place on
   * screen of the box nearest to the middle. `counterpart` finds a box in the new drawing.
   */
  replace(svg: SVGSVGElement, counterpart: (box: SVGGElement) => SVGGElement | undefined) {
    const frame = this.viewport.getBoundingClientRect();
    const offCenter = (box: Element) => {
      const { x, y } = box.getBoundingClientRect();
      return Math.hypot(x - frame.x - frame.width / 2, y - frame.y - frame.height / 2);
    };
    const [anchor] = [...(this.svg?.querySelectorAll<SVGGElement>(".node:not(.absent)") ?? [])]
      .filter(counterpart)
      .map((box) => ({ box, distance: offCenter(box), was: centerOf(box) }))
      .sort((a, b) => a.distance - b.distance);
    this.mount(svg);
    if (anchor) {
      const now = centerOf(counterpart(anchor.box) as SVGGElement);
      this.home = this.home.translate(anchor.was.x - now.x, anchor.was.y - now.y);
    }
    this.apply();
  }

  fit() {
    this.place(this.fittingScale());
  }

  zoomBy(factor: number) {
    this.behaviour.scaleBy(this.surface, factor);
  }

  /** Pans just far enough for an element to be seen. */
  reveal(element: Element) {
    const frame = this.viewport.getBoundingClientRect();
    const box = element.getBoundingClientRect();
    const shift = (before: number, after: number) =>
      before > 0 ? before + MARGIN : after < 0 ? after - MARGIN : 0;
    const dx = shift(frame.left - box.left, frame.right - box.right);
    const dy = shift(frame.top - box.top, frame.bottom - box.bottom);
    this.moveTo(this.moved.translate(dx / this.moved.k, dy / this.moved.k));
  }

  private mount(svg: SVGSVGElement) {
    if (svg === this.svg) return;
    const hadFocus = this.viewport.contains(document.activeElement);
    this.svg = svg;
    this.viewport.replaceChildren(svg);
    if (hadFocus) this.viewport.focus({ preventScroll: true });
  }

  private moveTo(transform: ZoomTransform) {
    this.behaviour.transform(this.surface, transform);
  }

  private fittingScale(): number {
    const { width = 1, height = 1 } = this.svg?.viewBox.baseVal ?? {};
    const { clientWidth, clientHeight } = this.viewport;
    return Math.min(LARGEST_FIT, (clientWidth - MARGIN) / width, (clientHeight - MARGIN) / height);
  }

  private place(scale: number, focus?: SVGGraphicsElement) {
    if (!this.svg) return;
    const { width, height } = this.svg.viewBox.baseVal;
    const center = (focus && centerOf(focus)) ?? { x: width / 2, y: height / 2 };
    const offset = (room: number, size: number, wanted: number) => {
      const spare = room - size * scale;
      return spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, room / 2 - wanted * scale));
    };
    const x = offset(this.viewport.clientWidth, width, center.x);
    const y = offset(this.viewport.clientHeight, height, center.y);
    this.home = zoomIdentity.translate(x, y).scale(scale);
    this.moveTo(zoomIdentity);
  }

  private apply() {
    const { x, y, k } = this.moved.translate(this.home.x, this.home.y).scale(this.home.k);
    this.svg?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
  }
}

/** The middle of an element, in the pixels of its unscaled drawing. */
function centerOf(element: SVGGraphicsElement): DOMPoint {
  const { x, y, width, height } = element.getBBox();
  return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(element.getCTM() ?? undefined);
}
