import type { Item, Marked, Step } from "../api/drawings";
import type { Picture } from "../state/drawings";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** A laid-out drawing as live SVG. Marks and steps change it in place, without another layout. */
export class Scene {
  readonly svg: SVGSVGElement;
  private readonly groups = new Map<string, SVGGElement>();
  private readonly items = new Map<Element, Item>();

  constructor({ svg, drawing }: Picture) {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    this.svg = parsed.querySelector("svg") as SVGSVGElement;
    const { width, height } = this.svg.viewBox.baseVal;
    this.svg.setAttribute("width", String(width));
    this.svg.setAttribute("height", String(height));
    this.svg.setAttribute("class", "drawing");
    for (const title of this.svg.querySelectorAll("title")) title.remove();

    // The same ids are in both drawings, so none stays in the document.
    const byId = new Map(drawing.items.map((item) => [item.id, item]));
    for (const group of this.svg.querySelectorAll<SVGGElement>("g[id]")) {
      const item = byId.get(group.id);
      group.removeAttribute("id");
      if (item) this.adopt(group, item);
    }
  }

  private adopt(group: SVGGElement, item: Item) {
    this.groups.set(item.id, group);
    this.items.set(group, item);
    group.dataset.id = item.id;
    group.setAttribute("role", "button");
    group.setAttribute("tabindex", "-1");
    const title = document.createElementNS(SVG_NAMESPACE, "title");
    title.textContent = item.title;
    group.prepend(title);

    // A thin arrow is hard to hit, so an unseen wide line lies along it.
    const line = item.type === "edge" && group.querySelector("path")?.getAttribute("d");
    if (line) {
      const target = document.createElementNS(SVG_NAMESPACE, "path");
      target.setAttribute("class", "target");
      target.setAttribute("d", line);
      group.append(target);
    }
  }

  itemAt(target: EventTarget | null): Item | undefined {
    const group = target instanceof Element && target.closest("[data-id]");
    return group ? this.items.get(group) : undefined;
  }

  group(id: string | undefined): SVGGElement | undefined {
    return id === undefined ? undefined : this.groups.get(id);
  }

  /** The box of a node or one of its clones. */
  boxOf(node: number | undefined): SVGGElement | undefined {
    return this.group([...this.items.values()].find((item) => node && item.original === node)?.id);
  }

  /** What the keyboard visits, in reading order: the boxes, and the arrows that hide calls. */
  stops(): SVGGElement[] {
    return [...this.groups.values()]
      .filter((group) => this.items.get(group)?.type !== "edge" || this.items.get(group)?.expand)
      .filter((group) => !group.classList.contains("absent"))
      .map((group) => ({ group, box: group.getBBox() }))
      .sort(
        (a, b) => Math.round(a.box.y + a.box.height / 2 - b.box.y - b.box.height / 2) || a.box.x - b.box.x,
      )
      .map(({ group }) => group);
  }

  /** Shows the graph as it is after the given steps. */
  replay(steps: Step[]) {
    const looks = new Map<string, Step["changes"][number]>();
    for (const step of steps) {
      for (const change of step.changes) looks.set(change.id, { ...looks.get(change.id), ...change });
    }
    for (const [id, look] of looks) {
      const group = this.groups.get(id);
      group?.setAttribute("class", look.class);
      if (look.width) group?.querySelector("path")?.setAttribute("stroke-width", String(look.width));
      group?.querySelectorAll("text").forEach((text, index) => {
        if (look.lines) text.textContent = look.lines[index] ?? "";
      });
    }
  }

  /** Marks items. What is related to a subject stands out because the rest is dimmed. */
  mark({ same, related }: Marked, selected: string | undefined) {
    const [sameIds, relatedIds] = [new Set(same), new Set(related)];
    this.svg.classList.toggle("marking", related.length > 0);
    for (const [id, { classList }] of this.groups) {
      classList.toggle("same", sameIds.has(id) || id === selected);
      classList.toggle("related", relatedIds.has(id));
    }
  }
}
