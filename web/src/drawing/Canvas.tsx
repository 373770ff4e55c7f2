import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSize } from "../components/common/useSize";
import { type Picture, room, stepIndex, steps } from "../state/drawings";
import { hover, marks } from "../state/marks";
import { expand, selectedObstacle, selectItem } from "../state/selection";
import { go, type View, view } from "../state/view";
import { Camera } from "./camera";
import { Scene } from "./scene";

/** The old side of a comparison is only to look at: selections and marks are about the new one. */
export type Side = View["side"] | "timeline" | "old";

/** One drawing to pan, zoom, point at and walk through. */
export function Canvas({ picture, side }: { picture: Picture; side: Side }) {
  const viewport = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | undefined>(undefined);
  const scene = useMemo(() => new Scene(picture), [picture.svg]);
  const viewIndex = side === "after" ? 1 : 0;

  useLayoutEffect(() => {
    camera.current = new Camera(viewport.current as HTMLElement);
    return () => camera.current?.dispose();
  }, []);
  const asked = () => scene.group(view.peek().item) ?? scene.boxOf(view.peek().show.at(-1));
  const match = () => scene.svg.querySelector<SVGGElement>(".match") ?? undefined;
  const place = useRef(() => {});
  place.current = () => {
    const allocation = scene.svg.querySelector<SVGGElement>(".allocation") ?? undefined;
    camera.current?.show(
      scene.svg,
      asked() ?? scene.boxOf(selectedObstacle.peek()?.node) ?? match() ?? allocation,
    );
  };
  const placed = useRef<string | undefined>(undefined);
  const wasUnfolded = useRef(false);
  useLayoutEffect(() => {
    // The zoom that suited all the calls would leave the few as a thumbnail.
    const isUnfolded = Boolean(view.peek().all) || view.peek().show.length > 0;
    const foldedAgain = wasUnfolded.current && !isUnfolded;
    wasUnfolded.current = isUnfolded;
    if (placed.current === picture.subject && !foldedAgain) {
      camera.current?.replace(scene.svg, (box) => scene.group(box.dataset.id));
      const wanted = match() ?? scene.boxOf(selectedObstacle.peek()?.node);
      const news = view.peek().all ? match() : (asked() ?? wanted);
      if (news) camera.current?.reveal(news);
    } else {
      place.current();
    }
  }, [scene]);
  useLayoutEffect(() => {
    placed.current = picture.subject;
  }, [picture.subject]);
  useSize(viewport, () => place.current());

  const played = side === "timeline" ? steps.value.slice(0, stepIndex.value + 1) : [];
  const step = played.at(-1);
  useLayoutEffect(() => {
    scene.replay(played);
    const changed = scene.group(step?.marked[0]);
    if (changed) camera.current?.reveal(changed);
  }, [scene, step]);

  const views = marks.value?.views;
  const { item } = view.value;
  useLayoutEffect(() => {
    if (side === "old") return;
    const ofStep = step && { same: step.marked, related: views?.flatMap(({ related }) => related) ?? [] };
    scene.mark(ofStep ?? views?.[viewIndex] ?? { same: [], related: [] }, item);
  }, [scene, step, views, item]);

  const activate = ({ target }: Event) => {
    if (side === "old") return;
    const hit = scene.itemAt(target);
    if (!hit) go({ item: undefined });
    else if (hit.expand && hit.type !== "node") expand(hit.expand);
    else selectItem(hit.id, side === "before" ? "before" : "after", room.peek());
  };
  const point = (target: EventTarget | null) => {
    const id = side !== "old" && scene.itemAt(target)?.id;
    hover(id ? { item: id, view: viewIndex } : undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const direction = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (direction) {
      const stops = scene.stops();
      const from = stops.indexOf(event.target as SVGGElement);
      const next = stops.at(from < 0 ? Math.min(direction, 0) : (from + direction) % stops.length);
      next?.focus({ preventScroll: true });
      if (next) camera.current?.reveal(next);
    } else if (event.key === "Enter" || event.key === " ") {
      activate(event);
    } else {
      return;
    }
    event.preventDefault();
  };
  return (
    <div
      ref={viewport}
      class="viewport"
      role="application"
      aria-label={`${side} drawing. Arrow keys go from box to box.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it needs the focus
      tabIndex={0}
      onClick={activate}
      onKeyDown={onKeyDown}
      onPointerMove={({ target }) => point(target)}
      onPointerLeave={() => point(null)}
    />
  );
}
