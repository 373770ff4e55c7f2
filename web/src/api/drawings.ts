// Mirrors ccg/draw/drawing.go and ccg/engine/drawrequests.go, which document the fields.

import type { Kind } from "./views";

export interface DrawRequest {
  context?: number;
  function?: number;
  allocation?: number;
  stage?: string;
  show?: number[];
  search?: string;
  width?: number;
  height?: number;
}

export interface Drawing {
  dot: string;
  items: Item[];
  hidden: { nodes: number; total: number; text: string; expand?: number[] };
  matches: number;
}

export interface Item {
  id: string;
  type: "node" | "more" | "edge";
  kind: Kind;
  title: string;
  node?: number;
  original?: number;
  expand?: number[];
}

export interface Timeline extends Drawing {
  steps: Step[];
}

export interface Step {
  stage: string;
  move: number;
  moves: number;
  sentence: string;
  changes: { id: string; class: string; width?: number; lines?: string[] }[];
  marked: string[];
}

export interface Detail {
  title: string;
  kind: Kind;
  fields: Field[];
  function?: number;
  allocation?: number;
  obstacle?: string;
}

export interface Field {
  label: string;
  value: string;
}

/** The one thing whose relations are marked. */
export interface MarkSubject {
  item?: string;
  view?: number;
  context?: number;
  copy?: number;
  obstacle?: string;
}

export interface Marks {
  views: Marked[];
  copies: number[];
  contexts: [number, number][];
}

export interface Marked {
  same: string[];
  related: string[];
}
